/* The calculator's methods for the nim values of heap games, and their periods. */
#include <inttypes.h>

#include <supermex/heaps.h>

#include "calc/functions/board_objects.h"

/* For the caller to free; NULL on failure. */
static smx_heap_game *open_heap_game(smx_calc *calc, calc_value ruleset) {
    const smx_ruleset *rules = calc_ruleset_of(calc, ruleset);
    smx_heap_game *game = NULL;
    if (rules != NULL && !rules->is_on_heaps) {
        calc_refuse(calc, "%s is not a heap game", rules->name);
    } else if (rules != NULL) {
        work_absorb(calc_work(calc),
                    smx_heap_game_new(calc_work(calc)->context, heap_code(rules), &game));
    }
    return game;
}

static calc_value nim_values(smx_calc *calc, const calc_value *arguments, size_t count) {
    (void)count;
    int64_t last = arguments[1].integer;
    if (last > SMX_MAX_LIST_LENGTH) {
        work_fail(calc_work(calc), SMX_TOO_LARGE, "a list may have at most %d items",
                  SMX_MAX_LIST_LENGTH);
    }
    smx_ruleset *rules = calc_ruleset_of(calc, arguments[0]);
    bool turns_coins = rules != NULL && ruleset_turns_coins(rules);
    smx_heap_game *game = turns_coins ? NULL : open_heap_game(calc, arguments[0]);
    vector values = VECTOR_OF(calc_value, calc_work(calc)->context);
    for (int64_t heap = 1; heap <= last && work_tick(calc_work(calc), 8); heap++) {
        int64_t value = 0;
        if (turns_coins) {
            calc_value row = calc_single_head(calc, rules, heap);
            smx_game nimber = row.kind != NULL ? calc_to_game(calc, row) : SMX_ZERO;
            value = (int64_t)up_star_of(calc_work(calc), nimber).star;
        } else {
            work_absorb(calc_work(calc), smx_heap_value(game, heap, &value));
        }
        calc_collect(calc, &values, calc_integer(calc, value));
    }
    calc_value list = calc_list(calc, values.items, values.count);
    vector_free(&values);
    smx_heap_game_free(game);
    return list;
}

static calc_value period_in_words(smx_calc *calc, int64_t period, int64_t preperiod,
                                  int64_t saltus) {
    page text = page_start(calc_work(calc), SMX_NOTATION_TEXT);
    page_add(&text,
             "Periodicity(Period => %" PRId64 ", Preperiod => %" PRId64 ", Saltus => %" PRId64 ")",
             period, preperiod, saltus);
    return calc_prose(calc, &text);
}

static calc_value stated_period(smx_calc *calc, const calc_value *arguments, size_t count) {
    (void)count;
    if (arguments[0].integer < 1 || arguments[1].integer < 0 || arguments[2].integer < 0) {
        return calc_refuse(calc, "a period is at least 1, and a preperiod or a saltus at least 0");
    }
    return period_in_words(calc, arguments[0].integer, arguments[1].integer, arguments[2].integer);
}

static calc_value periodicity(smx_calc *calc, const calc_value *arguments, size_t count) {
    (void)count;
    if (arguments[1].integer < 0) {
        return calc_refuse(calc, "the last heap to look at cannot be negative");
    }
    smx_heap_game *game = open_heap_game(calc, arguments[0]);
    const smx_heap_period *found = NULL;
    calc_value answer = calc_word("Nothing");
    if (game != NULL &&
        work_absorb(calc_work(calc), smx_heap_find_period(game, arguments[1].integer, &found)) &&
        found->proved) {
        answer = period_in_words(calc, found->period, found->preperiod, found->saltus);
    }
    smx_heap_game_free(game);
    return answer;
}

static const calc_function FUNCTIONS[] = {
    {"NimValueSequence(R, n)", "oi", "the nim values of the heaps 1 to n", nim_values,
     &RULESET_KIND},
    {"CheckPeriodicity(R, n)", "oi", "the period that the heaps up to n prove, or Nothing",
     periodicity, &RULESET_KIND},
    {"Periodicity(Period, Preperiod, Saltus)", "iii", "such a period, as printed", stated_period},
    {NULL},
};

const calc_area HEAP_PERIOD_AREA = {"Periods of heap games", FUNCTIONS};
