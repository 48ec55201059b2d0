/* The answer as text for people. */
#include <string.h>

#include "go/writers.h"

enum {
    LINE_WIDTH = 96
};

static void add_edge_line(text_builder *text, const smx_go_board_info *info, smx_go_edge side,
                          int step) {
    if (has_edge(info, side)) {
        text_add(text, "    %s", has_edge(info, SMX_GO_LEFT) ? "+" : "");
        for (int i = 0; i <= step * info->width; i++) {
            text_add(text, "-");
        }
        text_add(text, "%s\n", has_edge(info, SMX_GO_RIGHT) ? "+" : "");
    }
}

static const char ESTIMATE_KEY[] =
    "Territory: + Black's, - White's. Dead stones: # black, @ white. Unsure: ?\n";

static bool shows_territory(const smx_go_answer *answer) {
    return answer->final_count != NULL || smx_go_is_estimated(answer->analysis);
}

static char estimate_symbol(const smx_go_answer *answer, int point) {
    smx_go_colour stone = smx_go_stone(answer->board, point);
    smx_go_colour owner = answer_owner_shown(answer, point);
    if (stone == SMX_GO_EMPTY) {
        return (char)(smx_go_is_unsure(answer->analysis, point) ? '?' : ".+-"[owner]);
    }
    return (owner != SMX_GO_EMPTY ? ".#@" : ".XO")[stone];
}

/* A region's name stands on its empty points. */
static char symbol_at(const smx_go_answer *answer, int point) {
    smx_go_colour stone = smx_go_stone(answer->board, point);
    const smx_go_region *region = smx_go_region_of(answer->analysis, point);
    for (size_t i = 0; stone == SMX_GO_EMPTY && i < answer->region_count && i < 26; i++) {
        if (answer->regions[i].region == region) {
            return answer->regions[i].name[0];
        }
    }
    if (shows_territory(answer)) {
        return estimate_symbol(answer, point);
    }
    return stone_symbol(stone);
}

static void add_board(text_builder *text, const smx_go_answer *answer) {
    const smx_go_board_info *info = &answer->board->info;
    int step = 1 + (int)strlen(board_column_name(answer->board, info->width - 1).text);
    const char *left = has_edge(info, SMX_GO_LEFT) ? "|" : "";
    text_add(text, "    %*s", (int)strlen(left), "");
    for (int x = 0; x < info->width; x++) {
        text_add(text, "%*s", step, board_column_name(answer->board, x).text);
    }
    text_add(text, "\n");
    add_edge_line(text, info, SMX_GO_TOP, step);
    for (int row = 0; row < info->height; row++) {
        text_add(text, "%3d %s", info->rows_below + info->height - row, left);
        for (int x = 0; x < info->width; x++) {
            text_add(text, "%*c", step, symbol_at(answer, row * info->width + x));
        }
        text_add(text, "%s\n", has_edge(info, SMX_GO_RIGHT) ? " |" : "");
    }
    add_edge_line(text, info, SMX_GO_BOTTOM, step);
    text_add(text, "%s", shows_territory(answer) ? ESTIMATE_KEY : "");
}

static void add_regions(text_builder *text, const smx_go_answer *answer) {
    if (answer->region_count == 0) {
        text_add(text, "No region is left to play in%s.\n",
                 answer->open_count > 0 ? ", but for the open areas, which are left out" : "");
        return;
    }
    add_region_table(text, answer);
    for (size_t i = 0; i < answer->region_count; i++) {
        const named_region *named = &answer->regions[i];
        if (is_unsolved(named)) {
            text_add(text, "Region %s is ", named->name);
            add_region_line(text, named);
            text_add(text, ".\nHint: %s.\n", TOO_LARGE_HINT);
        }
    }
}

static void add_line(text_builder *text, const smx_go_board *board,
                     const smx_go_solution *solution) {
    size_t line_start = text->length;
    text_add(text, "  Main line:");
    for (size_t i = 0; i < solution->line_length; i++) {
        const smx_go_move *move = smx_go_line_move(solution, i);
        if (text->length - line_start > LINE_WIDTH - 20) {
            line_start = text->length + 1;
            text_add(text, "\n   ");
        }
        text_add(text, " %c %s%s%s", colour_name(move->player)[0],
                 smx_go_point_name(board, move->point), move->is_last_point ? " (last point)" : "",
                 i + 1 < solution->line_length ? "," : "");
    }
    text_add(text, "\n");
}

static void add_play(text_builder *text, const smx_go_answer *answer, smx_player first,
                     const best_play *play, const char *condition) {
    text_add(text, "%s first%s: %s%s, by ", colour_name(colour_of_player(first)), condition,
             play->score, answer_scope(answer));
    add_point_names(text, answer->board, play->solution->moves, " or ", SIZE_MAX);
    text_add(text, "\n");
    if (play->solution->line_length > 0) {
        add_line(text, answer->board, play->solution);
    }
}

static void add_count(text_builder *text, const smx_go_answer *answer) {
    const smx_go_board_info *info = &answer->board->info;
    if (answer->is_partial) {
        smx_go_range all = smx_go_total_mast(answer->analysis, false);
        text_add(text, "All the regions together count from %s to %s.\n",
                 spell_fraction(all.least).text, spell_fraction(all.most).text);
        text_add(text, "What follows leaves out the regions that are too large.\n");
    }
    text_add(text, "Count: ");
    add_total_count(text, answer);
    text_add(text, "%s", answer->settled_count > 0 ? ", with the settled territory" : "");
    if (answer->board->rules.scores_area) {
        text_add(text, "; by area, with the stones on the board");
    } else if (info->taken_by_black + info->taken_by_white > 0) {
        text_add(text, "; prisoners: %d taken by Black, %d by White", info->taken_by_black,
                 info->taken_by_white);
    }
    if (info->komi != 0) {
        text_add(text, "; before komi of %g", info->komi);
    }
    text_add(text, "\n");
}

static void add_results(text_builder *text, const smx_go_answer *answer) {
    for (smx_player first = SMX_LEFT; first <= SMX_RIGHT; first++) {
        const best_play *plays = answer->plays[first];
        if (answer_is_orthodox(answer, first)) {
            add_play(text, answer, first, answer_play(answer, first), ", in orthodox play");
            if (!answer->lacks_values) {
                text_add(text, "  If White wins every ko, %s; if Black does, %s.\n",
                         plays[SMX_RIGHT].score, plays[SMX_LEFT].score);
            }
        } else if (answer_depends_on_kos(answer, first)) {
            add_play(text, answer, first, &plays[SMX_RIGHT], ", if White wins the kos");
            add_play(text, answer, first, &plays[SMX_LEFT], ", if Black wins the kos");
        } else {
            add_play(text, answer, first, answer_play(answer, first), "");
        }
    }
}

void write_summary(text_builder *text, const smx_go_answer *answer) {
    if (answer->is_all_open) {
        text_add(text, "%s\n\n", ALL_OPEN_HINT);
    }
    if (answer->board->title[0] != '\0') {
        text_add(text, "%s\n\n", answer->board->title);
    }
    add_board(text, answer);
    if (!answer->is_all_open) {
        text_add(text, "\n");
        add_regions(text, answer);
    }
    if (answer->has_count) {
        text_add(text, "\n");
        add_count(text, answer);
        (answer->has_result ? add_results : add_hottest_moves)(text, answer);
    }
    if (answer->is_finished) {
        text_add(text, "\nFinal score: %s\n", spell_score(answer->final_score).text);
    }
    for (size_t i = 0; i < answer->assumptions.count; i++) {
        text_add(text, "%s%s\n", i == 0 ? "\n" : "", smx_go_assumption_at(answer, i));
    }
}
