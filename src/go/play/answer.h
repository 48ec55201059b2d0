/* An analysis with its totals and best play worked out and put into words, for every writer.
 * Arrays of two are by who wins the kos, unless their comments say otherwise. */
#ifndef SUPERMEX_GO_PLAY_ANSWER_H
#define SUPERMEX_GO_PLAY_ANSWER_H

#include "base/text_builder.h"
#include "go/board.h"
#include "go/play/thermograph_text.h"

/* An smx_go_figures in the calculator's notation. */
typedef struct figures_text {
    const char *value;
    const char *chilled;
    const char *count;
    const char *miai;
    const char *play; /* such as "gote" */
} figures_text;

/* A region that is neither settled nor open. */
typedef struct named_region {
    const smx_go_region *region;
    size_t index; /* in the analysis */
    char name[8];
    figures_text figures[2]; /* empty strings if it has no values */
    int label_point;         /* where its name is shown: a best move, if it has one */

    bool needs_thermograph; /* it has no single value */
    smx_go_ko_kind ko;
    thermograph_text thermographs[3]; /* by smx_go_komaster */
} named_region;

static inline bool has_ko(const named_region *named) {
    return named->ko == SMX_GO_PLACID || named->ko == SMX_GO_HYPERACTIVE;
}

static inline bool is_unsolved(const named_region *named) {
    return named->region->kind == SMX_GO_TOO_LARGE &&
           !named->thermographs[SMX_GO_NO_THREATS].figures->is_solved;
}

typedef struct best_play {
    const smx_go_solution *solution;
    double points;
    const char *result;
    const char *score; /* such as "B+3.5" */
    const char **miai; /* of each move of the line */
} best_play;

typedef struct counted_point {
    smx_go_colour territory; /* SMX_GO_EMPTY if it is nobody's */
    bool is_dead;
} counted_point;

struct smx_go_answer {
    smx_context *context;
    smx_store *store;
    const smx_go_board *board;
    smx_go_analysis *analysis;
    arena pool;

    named_region *regions;
    size_t region_count;
    size_t settled_count;
    size_t open_count;

    bool is_all_open;   /* no area is walled in */
    bool is_partial;    /* that, or a region is too large */
    bool has_count;     /* false if nothing was solved, and so the totals say nothing */
    bool has_result;    /* that, and a line of play was found */
    bool is_whole_game; /* the board is whole, and no region is marked */
    bool is_finished;
    double final_score;
    counted_point *final_count; /* by point; NULL unless the final score was counted on the board */
    smx_go_points estimated_dead;
    smx_go_points unsure;
    const char *counts[2];
    best_play plays[2][2];       /* by who moves first, then by who wins the kos */
    bool lacks_values;           /* a region has only a thermograph, and `plays` leave it out */
    best_play orthodox[2];       /* by who moves first; without a solution where `plays` say all */
    const char *mast;            /* the total with no ko threats, of the regions that are solved */
    const named_region *hottest; /* only if no line was found; `plays` then have just its moves */
    vector assumptions;          /* of sentences */
};

extern const char ALL_OPEN_HINT[];
extern const char TOO_LARGE_HINT[];

/* A string that lasts as long as the answer. Without memory it is empty, and the pool has failed.
 */
const char *answer_print(smx_go_answer *answer, const char *pattern, ...) PRINTF_LIKE(2);

smx_status answer_find_final_score(smx_go_answer *answer);
smx_status answer_list_assumptions(smx_go_answer *answer);

static inline bool answer_is_orthodox(const smx_go_answer *answer, smx_player first) {
    return answer->orthodox[first].solution != NULL;
}

/* The orthodox play, or else the one that does best without winning a ko. */
static inline const best_play *answer_play(const smx_go_answer *answer, smx_player first) {
    return answer_is_orthodox(answer, first) ? &answer->orthodox[first]
                                             : &answer->plays[first][other_player(first)];
}

static inline bool answer_depends_on_kos(const smx_go_answer *answer, smx_player first) {
    const best_play *plays = answer->plays[first];
    return plays[SMX_LEFT].solution->result != plays[SMX_RIGHT].solution->result;
}

/* Whose territory the point is under best play, or who takes its stone as dead. */
smx_go_colour answer_owner_in_play(const smx_go_answer *answer, int point);

/* The same for the board that is shown. A finished game is shown as it was counted. */
smx_go_colour answer_owner_shown(const smx_go_answer *answer, int point);

/* Whether the game is over, with a score that best play gives for neither player. */
bool answer_final_differs(const smx_go_answer *answer);

/* What the totals cover, as words to follow them; empty for a whole board. */
const char *answer_scope(const smx_go_answer *answer);

/* A region with only a thermograph is not called too large. */
const char *region_kind_name(const named_region *named);

/* With no ko threats. */
void add_total_count(text_builder *text, const smx_go_answer *answer);
void add_score(text_builder *text, const smx_go_answer *answer, smx_player first);

/* One line about a region, without its name. */
void add_region_line(text_builder *text, const named_region *named);

/* Sentences for an answer that has a count but no result. */
void add_hottest_moves(text_builder *text, const smx_go_answer *answer);

/* A sentence with the result, and a line for each assumption. */
void add_conclusion(text_builder *text, const smx_go_answer *answer, smx_player first);

void add_point_names(text_builder *text, const smx_go_board *board, smx_go_points list,
                     const char *separator, size_t most);

#endif
