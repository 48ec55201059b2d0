/* The rule sets, as far as they change a score or what a record may hold. */
#include <ctype.h>
#include <string.h>

#include "go/board.h"

typedef struct rule_set {
    const char *name;
    const char *words; /* by which files and users name it, in lower case and between blanks */
    bool scores_area;
    bool allows_suicide;
    int first_paid_stone; /* White gets a point for each handicap stone from this one on, or 0 */
} rule_set;

static const rule_set RULE_SETS[] = {
    {"Japanese", " japanese japan jp jpn nihon territory \u65E5\u672C ", false, false, 0},
    {"Korean", " korean korea kr ", false, false, 0},
    {"Chinese", " chinese china cn \u4E2D\u56FD \u4E2D\u570B ", true, false, 1},
    {"AGA", " aga american bga british french ", true, false, 2},
    {"NZ", " nz zealand newzealand ", true, true, 0},
    {"GOE", " goe ing sst ", true, true, 1},
    {"Tromp-Taylor", " tromp tromptaylor tt ", true, true, 0},
    {"Area", " area ", true, false, 0},
};

static bool has_setting(const char *text, size_t length, const char *setting) {
    for (size_t i = 0, size = strlen(setting); i + size <= length; i++) {
        if (memcmp(text + i, setting, size) == 0) {
            return true;
        }
    }
    return false;
}

/* The first word that names a rule set decides, so that "Chinese (KGS)" and "Ing's" are read. */
static const rule_set *rule_set_named(const char *text, size_t length) {
    char word[16] = " ";
    size_t used = 1;
    for (size_t i = 0; i <= length; i++) {
        unsigned char letter = i < length ? (unsigned char)text[i] : ' ';
        if (letter >= 0x80 || isalpha(letter)) {
            word[used] = (char)(letter < 0x80 ? tolower(letter) : letter);
            used += used + 2 < sizeof word;
            continue;
        }
        memcpy(word + used, " ", 2);
        for (size_t k = 0; k < COUNT_OF(RULE_SETS); k++) {
            if (strstr(RULE_SETS[k].words, word) != NULL) {
                return &RULE_SETS[k];
            }
        }
        used = 1;
    }
    return NULL;
}

/* KataGo lists settings, as in koPOSITIONALscoreAREAtaxNONEsui1whbN. The nearest rule set agrees
 * in its scoring, in what White gets for a handicap, and if it can in suicide. */
static const rule_set *rule_set_by_settings(const char *text, size_t length) {
    bool allows_suicide = has_setting(text, length, "sui1");
    const char *name = allows_suicide ? "tromp" : "area";
    if (!has_setting(text, length, "scoreAREA")) {
        name = has_setting(text, length, "scoreTERRITORY") ? "japanese" : "";
    } else if (has_setting(text, length, "whbN-1")) {
        name = "aga";
    } else if (has_setting(text, length, "whbN")) {
        name = allows_suicide ? "ing" : "chinese";
    }
    return rule_set_named(name, strlen(name));
}

bool rules_named(const char *text, size_t length, int handicap, smx_go_rules *rules) {
    const rule_set *found = rule_set_named(text, length);
    found = found != NULL ? found : rule_set_by_settings(text, length);
    const rule_set *set = found != NULL ? found : &RULE_SETS[0];
    bool is_paid = handicap >= 2 && set->first_paid_stone > 0;
    *rules = (smx_go_rules){set->name, set->scores_area, set->allows_suicide, handicap,
                            is_paid ? handicap - set->first_paid_stone + 1 : 0};
    return found != NULL;
}

const smx_go_rules *smx_go_board_rules(const smx_go_board *board) {
    return &board->rules;
}

int board_stone_balance(const smx_go_board *board) {
    int balance = 0;
    for (int point = 0; point < board->count; point++) {
        balance += colour_sign(board->points[point].stone);
    }
    return balance;
}

int board_score_offset(const smx_go_board *board) {
    return board->rules.scores_area ? board_stone_balance(board) - board->rules.compensation
                                    : board->info.taken_by_black - board->info.taken_by_white;
}
