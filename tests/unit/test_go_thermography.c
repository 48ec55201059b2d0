/* Go thermographs against play beside a stack of switches, against values, and against minimax. */
#include <math.h>
#include <string.h>

#include "go/play/region_efforts.h"
#include "support/go_switches.h"

#define MUST(call) assert_int_equal((call), SMX_OK)

enum {
    STEPS = 48,
    THREATS = 3
};

typedef struct solved_grid {
    go_grid grid;
    smx_context *context;
    smx_store *store;
    smx_go_board *board;
    smx_go_analysis *analysis; /* NULL if the grid is illegal or large */
} solved_grid;

static solved_grid solve(go_grid grid, int most_loose, uint64_t effort, int threads) {
    solved_grid work = {grid, smx_context_new(), smx_store_new()};
    smx_context_set_threads(work.context, threads);
    work.context->tiny_thresholds = threads > 1; /* so that they share even a brief search */
    work.board = go_loose_count(&grid) <= most_loose ? go_board_of(work.context, &grid) : NULL;
    if (work.board != NULL) {
        MUST(smx_go_analyse(work.context, work.store, work.board, effort, &work.analysis));
    }
    return work;
}

static void release(solved_grid *work) {
    smx_go_analysis_free(work->analysis);
    smx_go_board_free(work->board);
    smx_store_free(work->store);
    smx_context_free(work->context);
}

static size_t region_count(const solved_grid *work) {
    return work->analysis != NULL ? smx_go_region_count(work->analysis) : 0;
}

static double decimal(smx_go_fraction fraction) {
    return (double)fraction.numerator / (double)fraction.denominator;
}

static double number_of(const solved_grid *work, smx_game game) {
    double number = 0;
    MUST(smx_game_to_double(work->context, work->store, game, &number));
    return number;
}

static double wall_score(const smx_go_thermograph *figures, smx_player player, double temperature) {
    const smx_go_corner *below = smx_go_corner_at(figures, player, 0);
    assert_non_null(below);
    for (size_t i = 1; smx_go_corner_at(figures, player, i) != NULL; i++) {
        const smx_go_corner *above = smx_go_corner_at(figures, player, i);
        if (decimal(above->temperature) > temperature) {
            double part = (temperature - decimal(below->temperature)) /
                          (decimal(above->temperature) - decimal(below->temperature));
            return decimal(below->score) + part * (decimal(above->score) - decimal(below->score));
        }
        below = above;
    }
    return decimal(below->score);
}

/* A threat also lets its holder wait for two switches, which can save up to four steps. A double ko
 * gives the other player threats without end, so that no number of them makes a komaster. */
static void check_walls(const solved_grid *work, smx_go_komaster komaster) {
    const smx_go_thermograph *figures = smx_go_region_thermograph(work->analysis, 0, komaster);
    assert_true(figures->is_solved);
    switch_game game = {STEPS, (int)decimal(figures->temperature.most) + 2, (int)komaster,
                        komaster == SMX_GO_NO_THREATS ? 0 : THREATS};
    double margin = 2.01 + 4 * game.threats;
    bool has_double_ko = false;
    switch_scores *scores = go_beside_switches(&work->grid, game, &has_double_ko);
    bool is_comparable = game.threats == 0 || !has_double_ko;
    for (int step = 0; is_comparable && step <= game.highest_temperature * STEPS; step++) {
        for (smx_player player = SMX_LEFT; player <= SMX_RIGHT; player++) {
            double score = STEPS * wall_score(figures, player, (double)step / STEPS);
            score_range known = scores[step][player];
            go_require(known.lower - margin <= score && score <= known.upper + margin, &work->grid,
                       "a wall differs from play beside switches");
        }
    }
    test_free(scores);
}

/* Area counting gives points in a seki, and so is no judge of one. */
static bool has_seki(const solved_grid *work) {
    for (size_t i = 0; i < region_count(work); i++) {
        if (smx_go_region_at(work->analysis, i)->has_seki) {
            return true;
        }
    }
    return false;
}

/* However few the rounds, they go on until a hyperactive ko has been checked. */
static void test_kos_agree_with_play_beside_switches(void **state) {
    (void)state;
    dice random = {11};
    int hyperactive = 0;
    for (int kos = 0; kos < test_rounds(15) || hyperactive == 0;) {
        solved_grid work = solve(go_random_grid(&random, dice_between(&random, 3, 6)), 6, 0, 1);
        smx_go_ko_kind kind =
            region_count(&work) == 1 ? smx_go_region_ko(work.analysis, 0) : SMX_GO_NO_KO;
        bool is_wanted = kos < test_rounds(15) ? kind != SMX_GO_NO_KO : kind == SMX_GO_HYPERACTIVE;
        if (is_wanted && !has_seki(&work)) {
            kos++;
            hyperactive += kind == SMX_GO_HYPERACTIVE;
            for (smx_go_komaster komaster = 0; komaster <= SMX_GO_NO_THREATS; komaster++) {
                check_walls(&work, komaster);
            }
        }
        release(&work);
    }
}

/* The search's own figures, before those of the value take their place. */
static void check_against_value(const solved_grid *work, const region_state *region) {
    const thermograph *found = &region->thermographs.found[NO_KOMASTER];
    const smx_go_figures *figures = &region->region.figures[SMX_LEFT];
    double points = region->thermographs.points;
    bool agrees =
        found->is_solved &&
        points + (double)found->least_mast[SMX_LEFT] / ONE_POINT ==
            number_of(work, figures->count) &&
        fmax((double)found->temperature[0] / ONE_POINT, 0) == number_of(work, figures->miai);
    for (smx_player player = SMX_LEFT; player <= SMX_RIGHT; player++) {
        smx_game stop = SMX_ZERO;
        MUST(smx_game_stop(work->context, work->store, figures->value, player, &stop));
        agrees =
            agrees && points + player_sign(player) * (double)found->stops[player] / ONE_POINT ==
                          number_of(work, stop);
    }
    go_require(agrees, &work->grid, "the thermograph is not that of the value");
}

static void test_thermographs_agree_with_values(void **state) {
    (void)state;
    dice random = {12};
    int checked = 0;
    int rounds = test_rounds(150);
    for (int round = 0; round < rounds; round++) {
        solved_grid work = solve(go_random_grid(&random, dice_between(&random, 5, 11)), 11, 0, 1);
        for (size_t i = 0; i < region_count(&work); i++) {
            const region_state *region = &work.analysis->regions[i];
            if (region->has_values && region->region.kind != SMX_GO_KO &&
                !region->region.has_seki) {
                check_against_value(&work, region);
                checked++;
            }
        }
        release(&work);
    }
    assert_true(checked > rounds / 4);
}

static bool encloses(smx_go_range range, smx_go_range inner) {
    return decimal(range.least) <= decimal(inner.least) &&
           decimal(inner.most) <= decimal(range.most);
}

static void test_ranges_hold_the_figures_whatever_the_effort_and_threads(void **state) {
    (void)state;
    dice random = {13};
    int cut_short = 0;
    for (int round = 0; round < test_rounds(60); round++) {
        go_grid grid = go_random_grid(&random, 9);
        solved_grid full = solve(grid, 9, 0, 1);
        solved_grid other = solve(grid, 9, round % 4 == 0 ? 0 : (uint64_t)1 << round % 9, 3);
        for (size_t i = 0; i < 3 * region_count(&full); i++) {
            smx_go_komaster komaster = (smx_go_komaster)(i % 3);
            const smx_go_thermograph *a = smx_go_region_thermograph(full.analysis, i / 3, komaster);
            const smx_go_thermograph *b =
                smx_go_region_thermograph(other.analysis, i / 3, komaster);
            if (a != NULL) {
                cut_short += !b->is_solved;
                go_require(encloses(b->mast, a->mast) && encloses(b->temperature, a->temperature) &&
                               (round % 4 != 0 || b->is_solved),
                           &grid, "a range misses its figure");
            }
        }
        release(&full);
        release(&other);
    }
    assert_true(cut_short > 0);
}

static void test_threads_that_share_a_search_find_the_same_walls(void **state) {
    (void)state;
    dice random = {15};
    int shared = 0;
    for (int round = 0; round < test_rounds(40) || shared == 0; round++) {
        go_grid grid = go_random_grid(&random, 10);
        solved_grid alone = solve(grid, 10, 0, 1);
        solved_grid together = solve(grid, 10, 0, 3);
        for (size_t i = 0; i < region_count(&together); i++) {
            const smx_go_thermograph *a =
                smx_go_region_thermograph(alone.analysis, i, SMX_GO_NO_THREATS);
            const smx_go_thermograph *b =
                smx_go_region_thermograph(together.analysis, i, SMX_GO_NO_THREATS);
            shared += together.analysis->regions[i].thermographs.searches[NO_KOMASTER].was_long;
            for (int step = 0; a != NULL && smx_go_corner_at(a, SMX_LEFT, 0) != NULL && step < 64;
                 step++) {
                smx_player player = (smx_player)(step % 2);
                go_require(wall_score(a, player, step / 8.0) == wall_score(b, player, step / 8.0) &&
                               a->best[player].count == b->best[player].count,
                           &grid, "the threads changed a wall or the best moves");
            }
        }
        release(&alone);
        release(&together);
    }
}

/* The line is legal under the rule of ko, and ends in a finished game with the stated result. */
static void check_line(const solved_grid *work, const smx_go_solution *solution) {
    smx_go_board *board = go_board_of(work->context, &work->grid);
    for (size_t i = 0; i < solution->line_length; i++) {
        const smx_go_move *move = smx_go_line_move(solution, i);
        go_require(board_play(board, move->player, move->point) == NULL, &work->grid,
                   "an illegal move");
    }
    smx_go_analysis *after = NULL;
    MUST(smx_go_analyse(work->context, work->store, board, 0, &after));
    go_require(decimal(smx_go_total_mast(after, false).least) == number_of(work, solution->result),
               &work->grid, "the orthodox line ends elsewhere");
    smx_go_analysis_free(after);
    smx_go_board_free(board);
}

/* Whole boards with a ko, against minimax under the rule of ko. Switches of less than a point by
 * area stand for the dame that scoring by territory leaves free. */
static void test_whole_boards_with_kos_agree_with_minimax(void **state) {
    (void)state;
    dice random = {14};
    int lines = 0;
    int best_lines = 0;
    while (lines < 2 * test_rounds(40)) {
        solved_grid work = solve(go_random_grid(&random, dice_between(&random, 4, 7)), 7, 0, 1);
        bool has_ko = false;
        bool has_double_ko = false;
        for (size_t i = 0; i < region_count(&work); i++) {
            has_ko = has_ko || smx_go_region_ko(work.analysis, i) != SMX_GO_NO_KO;
        }
        switch_scores *scores =
            has_ko && !has_seki(&work)
                ? go_beside_switches(&work.grid, (switch_game){STEPS}, &has_double_ko)
                : NULL;
        for (smx_player first = SMX_LEFT; scores != NULL && first <= SMX_RIGHT; first++) {
            const smx_go_solution *solutions[3] = {NULL};
            MUST(smx_go_solve(work.analysis, first, SMX_LEFT, &solutions[0]));
            MUST(smx_go_solve(work.analysis, first, SMX_RIGHT, &solutions[1]));
            MUST(smx_go_play_orthodox(work.analysis, first, &solutions[2]));
            double lower = round((double)scores[0][first].lower / STEPS);
            double upper = round((double)scores[0][first].upper / STEPS);
            double result = number_of(&work, solutions[2]->result);
            go_require(number_of(&work, solutions[1]->result) <= upper &&
                           lower <= number_of(&work, solutions[0]->result),
                       &work.grid, "winning every ko is worth less than real play");
            go_require(lower - 1 <= result && result <= upper + 1, &work.grid,
                       "orthodox play is far from the best");
            check_line(&work, solutions[2]);
            lines++;
            best_lines += lower <= result && result <= upper;
        }
        test_free(scores);
        release(&work);
    }
    assert_true(best_lines >= 0.95 * lines);
}

/* Each search is cut short at once. */
static solved_grid barely_search(const char *rows, const char *region) {
    solved_grid work = {.context = smx_context_new(), .store = smx_store_new()};
    MUST(smx_go_load(work.context, rows, SMX_GO_LAST_MOVE, &work.board));
    if (region != NULL) {
        MUST(smx_go_assume(work.context, work.board, SMX_GO_REGION, region));
    }
    MUST(smx_go_analyse(work.context, work.store, work.board, 1, &work.analysis));
    return work;
}

/* The searches are too long to run here, so only their allowances are checked. The first five
 * values may be within reach after a thermograph of that effort, and the last two are not. */
static void test_values_keep_the_effort_that_users_rely_on(void **state) {
    (void)state;
    static const struct {
        const char *rows;
        uint64_t thermograph_effort;
        uint64_t effort;
    } CASES[] = {{"XXXXXXXXOO/X.......OO/X.......OO/-", 72000, 20000000},
                 {"XXXXXXXXXOO/X........OO/X........OO/-", 187000, 20000000},
                 {"XXXXXXXXXOOOO/X........OOOO/X..........OO/-", 450000, 20000000},
                 {"XXXXXXXXXXOO/X.........OO/X.........OO/-", 1, 5000000},
                 {"XXXXXXX/X.....X/X.....X/X.....X/X.....X/XXXXXXX", 5000000, 20000000},
                 {"XXXXXXXXXOOOO/X........O..O/X..........OO/-", 640000, 0},
                 {"XXXXXXXXXXXOO/X..........OO/X..........OO/-", 3400000, 0}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        solved_grid work = barely_search(CASES[i].rows, NULL);
        region_state *region = &work.analysis->regions[0];
        work.analysis->effort = 0;
        region->thermographs.found[NO_KOMASTER].effort = CASES[i].thermograph_effort;
        uint64_t effort = value_effort(work.analysis, region);
        assert_true(CASES[i].effort > 0 ? effort >= CASES[i].effort : effort == 0);
        release(&work);
    }
}

static bool play_at(const solved_grid *work, local_position *position, smx_player player,
                    const char *name) {
    const local_rules *rules = work->analysis->regions[0].rules;
    int bit = 0;
    while (strcmp(smx_go_point_name(work->board, rules->board_points[bit]), name) != 0) {
        bit++;
    }
    local_move move;
    bool is_allowed = ko_play(rules, position, player, NO_KOMASTER, (point_set)1 << bit, &move);
    *position = is_allowed ? move.after : *position;
    return is_allowed;
}

/* Black takes two stones by F2. They would come back to take E2 and F2, and so on for ever,
 * which they may only where the board really ends. */
static void test_no_cycle_of_captures_turns_on_a_gap(void **state) {
    (void)state;
    static const char *const BOARDS[] = {"OOOOOOOOO/O.OO...../OXXX...../-",
                                         "|OOOOOO|/|O.OO..|/|OXXX..|/-"};
    static const char *const MOVES[] = {"E1", "E2", "F1", "F2", "E1"};
    for (int has_edge = 0; has_edge <= 1; has_edge++) {
        solved_grid work = barely_search(BOARDS[has_edge], has_edge ? "B1:F2" : "B1:E2");
        local_position position = work.analysis->regions[0].start;
        for (size_t i = 0; i < COUNT_OF(MOVES); i++) {
            assert_true(play_at(&work, &position, i % 2 == 0 ? SMX_RIGHT : SMX_LEFT, MOVES[i]));
        }
        assert_int_equal(play_at(&work, &position, SMX_RIGHT, "F1"), has_edge);
        release(&work);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_kos_agree_with_play_beside_switches),
        cmocka_unit_test(test_values_keep_the_effort_that_users_rely_on),
        cmocka_unit_test(test_no_cycle_of_captures_turns_on_a_gap),
        cmocka_unit_test(test_thermographs_agree_with_values),
        cmocka_unit_test(test_ranges_hold_the_figures_whatever_the_effort_and_threads),
        cmocka_unit_test(test_threads_that_share_a_search_find_the_same_walls),
        cmocka_unit_test(test_whole_boards_with_kos_agree_with_minimax),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
