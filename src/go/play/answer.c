#include "go/play/answer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "go/play/analysis.h"

const char ALL_OPEN_HINT[] =
    "Nothing was solved: no area is walled in. Extend each player's stones to the board's edge or "
    "the diagram's side, around the points that are in play.";

const char TOO_LARGE_HINT[] =
    "a search is limited to 64 points, and by --effort, --timeout and --memory; raise those, or "
    "mark stones with --alive or --dead, finished areas with --territory, or the part to solve "
    "with --region";

const char *answer_print(smx_go_answer *answer, const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    size_t size = (size_t)vsnprintf(NULL, 0, pattern, arguments) + 1;
    va_end(arguments);
    char *text = arena_take(&answer->pool, size, 1);
    if (text == NULL) {
        return "";
    }
    va_start(arguments, pattern);
    vsnprintf(text, size, pattern, arguments);
    va_end(arguments);
    return text;
}

static smx_status print_game(smx_go_answer *answer, smx_game game, const char **kept) {
    char *text = NULL;
    TRY(smx_game_text(answer->context, answer->store, game, SMX_NOTATION_TEXT, &text));
    *kept = answer_print(answer, "%s", text);
    smx_text_free(text);
    return SMX_OK;
}

static smx_status print_figures(smx_go_answer *answer, const smx_go_figures *figures,
                                figures_text *text) {
    text->play = initiative_name(figures->initiative);
    TRY(print_game(answer, figures->value, &text->value));
    TRY(print_game(answer, figures->chilled, &text->chilled));
    TRY(print_game(answer, figures->count, &text->count));
    return print_game(answer, figures->miai, &text->miai);
}

/* a to z, then aa, ab and so on. */
static void spell_name(size_t index, char *name) {
    size_t length = 0;
    for (size_t rest = index + 1; rest > 0; rest = (rest - 1) / 26) {
        memmove(name + 1, name, length++);
        name[0] = (char)('a' + (rest - 1) % 26);
    }
}

static int label_point(const smx_go_board *board, const smx_go_region *region) {
    smx_go_points best = region->figures[SMX_RIGHT].best[SMX_LEFT];
    smx_go_points list = best.count > 0 && region->kind != SMX_GO_KO ? best : region->points;
    size_t index = 0;
    while (index + 1 < list.count && smx_go_stone(board, list.points[index]) != SMX_GO_EMPTY) {
        index++;
    }
    return list.points[index];
}

static smx_status name_region(smx_go_answer *answer, size_t index) {
    const smx_go_region *region = smx_go_region_at(answer->analysis, index);
    named_region *named = &answer->regions[answer->region_count];
    *named = (named_region){region, index, .label_point = label_point(answer->board, region)};
    spell_name(answer->region_count++, named->name);
    named->needs_thermograph = region->kind == SMX_GO_KO || region->kind == SMX_GO_TOO_LARGE;
    named->ko = smx_go_region_ko(answer->analysis, index);
    for (smx_go_komaster komaster = 0; komaster <= SMX_GO_NO_THREATS; komaster++) {
        named->thermographs[komaster] = print_thermograph(answer, index, komaster);
    }
    answer->lacks_values =
        answer->lacks_values || (region->kind == SMX_GO_TOO_LARGE && !is_unsolved(named));
    for (int winner = SMX_LEFT; winner <= SMX_RIGHT; winner++) {
        named->figures[winner] = (figures_text){"", "", "", "", ""};
        if (region->kind != SMX_GO_TOO_LARGE) {
            TRY(print_figures(answer, &region->figures[winner], &named->figures[winner]));
        }
    }
    return SMX_OK;
}

/* A marked region that comes to nothing through its gaps is as open as an area that is left out. */
static bool is_open(const smx_go_region *region) {
    return region->kind == SMX_GO_OPEN ||
           (region->kind == SMX_GO_SETTLED && region->gap_count > 0 &&
            region->figures[SMX_LEFT].value == SMX_ZERO);
}

static smx_status list_regions(smx_go_answer *answer) {
    size_t count = smx_go_region_count(answer->analysis);
    answer->regions = arena_take(&answer->pool, count, sizeof *answer->regions);
    TRY(arena_commit(&answer->pool));
    answer->is_all_open = count > 0;
    for (size_t i = 0; i < count; i++) {
        const smx_go_region *region = smx_go_region_at(answer->analysis, i);
        answer->is_all_open = answer->is_all_open && is_open(region);
        answer->settled_count += region->kind == SMX_GO_SETTLED;
        answer->open_count += region->kind == SMX_GO_OPEN;
        if (region->kind != SMX_GO_SETTLED && region->kind != SMX_GO_OPEN) {
            TRY(name_region(answer, i));
        }
    }
    return SMX_OK;
}

static void find_scope(smx_go_answer *answer) {
    size_t count = smx_go_region_count(answer->analysis);
    size_t unsolved = 0;
    for (size_t i = 0; i < answer->region_count; i++) {
        unsolved += is_unsolved(&answer->regions[i]);
    }
    answer->is_partial = answer->is_all_open || unsolved > 0;
    answer->has_count =
        !answer->is_all_open && (unsolved == 0 || unsolved + answer->open_count < count);
    answer->has_result = answer->has_count && answer->hottest == NULL;
}

static smx_status print_play(smx_go_answer *answer, best_play *play) {
    TRY(print_game(answer, play->solution->result, &play->result));
    TRY(smx_game_to_double(answer->context, answer->store, play->solution->result, &play->points));
    play->score = answer_print(answer, "%s", spell_score(play->points).text);
    play->miai = arena_take(&answer->pool, play->solution->line_length, sizeof *play->miai);
    TRY(arena_commit(&answer->pool));
    for (size_t i = 0; i < play->solution->line_length; i++) {
        TRY(print_game(answer, smx_go_line_move(play->solution, i)->miai, &play->miai[i]));
    }
    return SMX_OK;
}

static smx_status find_play(smx_go_answer *answer, smx_player first, smx_player ko_winner) {
    best_play *play = &answer->plays[first][ko_winner];
    TRY(smx_go_solve(answer->analysis, first, ko_winner, &play->solution));
    return print_play(answer, play);
}

static double miai_of(const named_region *named) {
    smx_go_fraction miai = named->thermographs[SMX_GO_NO_THREATS].figures->temperature.least;
    return (double)miai.numerator / (double)miai.denominator;
}

/* Best play that leaves out a solved region would mislead, so the hottest moves replace it. */
static smx_status fall_back_on_hottest_region(smx_go_answer *answer) {
    for (size_t i = 0; i < answer->region_count; i++) {
        const named_region *named = &answer->regions[i];
        if (!is_unsolved(named) &&
            (answer->hottest == NULL || miai_of(named) > miai_of(answer->hottest))) {
            answer->hottest = named;
        }
    }
    smx_go_solution *solutions = arena_take(&answer->pool, 2, sizeof *solutions);
    TRY(arena_commit(&answer->pool));
    for (smx_player first = SMX_LEFT; answer->hottest != NULL && first <= SMX_RIGHT; first++) {
        solutions[first].moves =
            answer->hottest->thermographs[SMX_GO_NO_THREATS].figures->best[first];
        answer->plays[first][SMX_LEFT] = answer->plays[first][SMX_RIGHT] =
            (best_play){.solution = &solutions[first]};
    }
    return SMX_OK;
}

/* If a line needs too much search or memory, the answer does without. */
static smx_status find_orthodox_plays(smx_go_answer *answer) {
    for (smx_player first = SMX_LEFT; first <= SMX_RIGHT; first++) {
        best_play *play = &answer->orthodox[first];
        if (!answer->lacks_values && !answer_depends_on_kos(answer, first)) {
            continue;
        }
        smx_status status = smx_go_play_orthodox(answer->analysis, first, &play->solution);
        if (status == SMX_TOO_LARGE || status == SMX_OUT_OF_MEMORY) {
            answer->orthodox[SMX_LEFT].solution = NULL;
            TRY(arena_commit(&answer->analysis->pool));
            return answer->lacks_values ? fall_back_on_hottest_region(answer) : SMX_OK;
        }
        TRY(status);
        TRY(print_play(answer, play));
        for (size_t i = 0; i < play->solution->line_length; i++) {
            play->miai[i] = answer_print(
                answer, "%s", spell_fraction(smx_go_orthodox_miai(play->solution, i)).text);
        }
    }
    return SMX_OK;
}

static smx_status list_points(smx_go_answer *answer, bool (*belongs)(const smx_go_analysis *, int),
                              smx_go_points *list) {
    int *points = arena_take(&answer->pool, (size_t)answer->board->count, sizeof *points);
    TRY(arena_commit(&answer->pool));
    list->points = points;
    for (int point = 0; point < answer->board->count; point++) {
        if (belongs(answer->analysis, point)) {
            points[list->count++] = point;
        }
    }
    return SMX_OK;
}

static void find_total_mast(smx_go_answer *answer) {
    bool needs_thermographs = false;
    for (size_t i = 0; i < answer->region_count; i++) {
        const named_region *named = &answer->regions[i];
        needs_thermographs =
            needs_thermographs || (named->needs_thermograph && !is_unsolved(named));
    }
    answer->mast = needs_thermographs
                       ? print_range(answer, smx_go_total_mast(answer->analysis, true))
                       : answer->counts[SMX_LEFT];
}

static smx_status work_out(smx_go_answer *answer) {
    TRY(list_regions(answer));
    for (int winner = SMX_LEFT; winner <= SMX_RIGHT; winner++) {
        smx_game count = SMX_ZERO;
        TRY(smx_go_count(answer->analysis, (smx_player)winner, &count));
        TRY(print_game(answer, count, &answer->counts[winner]));
        TRY(find_play(answer, SMX_LEFT, (smx_player)winner));
        TRY(find_play(answer, SMX_RIGHT, (smx_player)winner));
    }
    TRY(find_orthodox_plays(answer));
    find_total_mast(answer);
    find_scope(answer);
    answer->is_whole_game =
        board_is_whole(answer->board) && !answer->analysis->parts.has_marked_region;
    TRY(answer_find_final_score(answer));
    TRY(list_points(answer, smx_go_is_estimated_dead, &answer->estimated_dead));
    TRY(list_points(answer, smx_go_is_unsure, &answer->unsure));
    TRY(answer_list_assumptions(answer));
    return arena_commit(&answer->pool);
}

smx_status smx_go_answer_new(smx_go_analysis *analysis, smx_go_answer **answer) {
    smx_context *context = analysis->cache.context;
    smx_go_answer *made = calloc(1, sizeof *made);
    *answer = NULL;
    if (made == NULL) {
        return OUT_OF_MEMORY(context);
    }
    *made = (smx_go_answer){.context = context,
                            .store = analysis->cache.store,
                            .board = analysis->board,
                            .analysis = analysis,
                            .pool = arena_start(context),
                            .assumptions = VECTOR_OF(const char *, context)};
    smx_status status = work_out(made);
    if (status != SMX_OK) {
        smx_go_answer_free(made);
        return status;
    }
    *answer = made;
    return SMX_OK;
}

void smx_go_answer_free(smx_go_answer *answer) {
    if (answer != NULL) {
        vector_free(&answer->assumptions);
        arena_free(&answer->pool);
        free(answer);
    }
}

smx_go_colour answer_owner_in_play(const smx_go_answer *answer, int point) {
    return smx_go_is_estimated_dead(answer->analysis, point)
               ? opponent_of(smx_go_stone(answer->board, point))
               : smx_go_territory_of(answer->analysis, point);
}

smx_go_colour answer_owner_shown(const smx_go_answer *answer, int point) {
    if (answer->final_count == NULL) {
        return answer_owner_in_play(answer, point);
    }
    counted_point counted = answer->final_count[point];
    return counted.is_dead ? opponent_of(smx_go_stone(answer->board, point)) : counted.territory;
}

const char *answer_scope(const smx_go_answer *answer) {
    if (answer->is_partial) {
        return " in the solved regions";
    }
    if (answer->analysis->parts.has_marked_region) {
        return " in the marked region";
    }
    return answer->is_whole_game ? "" : " in this part of the board";
}

const char *region_kind_name(const named_region *named) {
    static const char *const NAMES[] = {"unsettled", "ko", "seki", "settled", "too large", "open"};
    smx_go_region_kind kind = named->region->kind;
    if (kind == SMX_GO_TOO_LARGE && !is_unsolved(named)) {
        kind = has_ko(named) ? SMX_GO_KO : SMX_GO_UNSETTLED;
    }
    return NAMES[kind];
}

void add_total_count(text_builder *text, const smx_go_answer *answer) {
    text_add(text, "%s", answer->mast);
}

void add_score(text_builder *text, const smx_go_answer *answer, smx_player first) {
    const best_play *plays = answer->plays[first];
    if (answer_is_orthodox(answer, first)) {
        text_add(text, "%s in orthodox play", answer->orthodox[first].score);
    } else if (answer_depends_on_kos(answer, first)) {
        text_add(text, "%s or %s, by who wins the kos", plays[SMX_RIGHT].score,
                 plays[SMX_LEFT].score);
    } else {
        text_add(text, "%s", plays[SMX_LEFT].score);
    }
}

void add_region_line(text_builder *text, const named_region *named) {
    const smx_go_region *region = named->region;
    const figures_text *figures = &named->figures[SMX_RIGHT];
    const thermograph_text *no_threats = &named->thermographs[SMX_GO_NO_THREATS];
    if (is_unsolved(named)) {
        text_add(text, "too large to solve, with %zu points of which %zu are empty",
                 region->points.count, region->empty_count);
    } else if (named->needs_thermograph) {
        text_add(text, "count %s, miai %s, %s%s", no_threats->mast, no_threats->temperature,
                 has_ko(named) ? ko_kind_name(named->ko) : no_threats->play,
                 has_ko(named) ? " ko" : "");
    } else if (region->kind == SMX_GO_UNSETTLED) {
        text_add(text, "count %s, miai %s, %s", figures->count, figures->miai, figures->play);
    } else {
        text_add(text, "count %s, %s", figures->count, region_kind_name(named));
    }
}

void add_hottest_moves(text_builder *text, const smx_go_answer *answer) {
    text_add(text, "No result: the search for a line of play reached its limit.\n");
    for (smx_player first = SMX_LEFT; first <= SMX_RIGHT; first++) {
        smx_go_points moves = answer_play(answer, first)->solution->moves;
        if (moves.count > 0) {
            text_add(text, "%s first: ", colour_name(colour_of_player(first)));
            add_point_names(text, answer->board, moves, " or ", SIZE_MAX);
            text_add(text, ", in the hottest region, %s.\n", answer->hottest->name);
        }
    }
}

void add_conclusion(text_builder *text, const smx_go_answer *answer, smx_player first) {
    if (answer->is_finished) {
        text_add(text, "Final score: %s.\n", spell_score(answer->final_score).text);
    }
    if (answer->has_result) {
        text_add(text, "%s first: ", colour_name(colour_of_player(first)));
        add_score(text, answer, first);
        text_add(text, "%s.\n", answer_scope(answer));
    } else if (answer->has_count) {
        add_hottest_moves(text, answer);
    } else {
        text_add(text, "%s\n", answer->is_all_open ? ALL_OPEN_HINT : "Nothing was solved.");
    }
    for (size_t i = 0; i < answer->assumptions.count; i++) {
        text_add(text, "%s\n", smx_go_assumption_at(answer, i));
    }
}

void add_point_names(text_builder *text, const smx_go_board *board, smx_go_points list,
                     const char *separator, size_t most) {
    for (size_t i = 0; i < list.count && i < most; i++) {
        text_add(text, "%s%s", i > 0 ? separator : "", smx_go_point_name(board, list.points[i]));
    }
    text_add(text, "%s", list.count > most ? " ..." : "");
}
