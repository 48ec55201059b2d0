/* The calculator's constructors of rulesets and of their positions. */
#include "boards/cycles.h"
#include "boards/grid.h"
#include "boards/rulesets/lattice_games.h"
#include "calc/functions/board_objects.h"
#include "calc/functions/loopy_board_functions.h"
#include "calc/loopy_values.h"
#include "calc/misere_values.h"
#include "calc/programs.h"

static smx_context *context_of(smx_calc *calc) {
    return calc_work(calc)->context;
}

/* ---- Positions ---- */

/* Heaps, or the coordinates of a point. */
static calc_value position_of_numbers(smx_calc *calc, smx_ruleset *rules, const calc_value *sizes,
                                      size_t count) {
    smx_board *board = NULL;
    vector numbers = VECTOR_OF(int64_t, context_of(calc));
    smx_status status = SMX_OK;
    for (size_t i = 0; i < count && status == SMX_OK; i++) {
        status = vector_append(&numbers, &sizes[i].integer, 1) ? SMX_OK
                                                               : OUT_OF_MEMORY(context_of(calc));
    }
    if (status == SMX_OK) {
        status = (rules->is_on_heaps ? smx_board_heaps : board_at_point)(
            context_of(calc), rules, numbers.items, count, &board);
    }
    vector_free(&numbers);
    calc_value made = calc_position(calc, status, board);
    return misere_rules_of(rules) != NULL ? calc_misere_position(calc, made) : made;
}

/* A position from which play can go round a cycle stands for its value. */
static calc_value loopy_position(smx_calc *calc, const smx_ruleset *rules,
                                 const calc_value *arguments) {
    value_work *work = calc_work(calc);
    calc_remark(calc, "%s", smx_context_error(work->context));
    position_list start = positions_start(work->context);
    smx_status status =
        arguments[0].kind == &STRING_KIND
            ? rules->read(rules, calc_string_of(arguments[0]), &start)
            : rules->rectangle(rules, (int)arguments[0].integer, (int)arguments[1].integer, &start);
    smx_game value = work_absorb(work, status)
                         ? value_with_cycles(work, rules, positions_at(&start, 0))
                         : SMX_ZERO;
    positions_free(&start);
    return calc_any_game(calc, value);
}

/* In CGSuite's grids 0 is an empty cell, then come the pieces, and last a wall. */
static calc_value text_of_grid(smx_calc *calc, const smx_ruleset *rules, calc_value cells) {
    if (rules->style == NULL) {
        return calc_refuse(calc, "%s is not played on a grid", rules->name);
    }
    page letters = page_start(calc_work(calc), SMX_NOTATION_TEXT);
    page_put(&letters, ".");
    for (const char *symbol = rules->style->symbols; *symbol != '\0'; symbol++) {
        page_add(&letters, "%.*s", strchr(".#", *symbol) == NULL, symbol);
    }
    page_put(&letters, "#");
    calc_value arguments[] = {cells, calc_string_from_page(calc, &letters)};
    return calc_call(calc, WORD("ToString"), arguments, NULL, COUNT_OF(arguments));
}

/* From a string, from a grid, from rows and columns, or from numbers; without arguments, the
 * ruleset itself. */
static calc_value apply(smx_calc *calc, smx_status status, smx_ruleset *rules,
                        const calc_value *arguments, size_t count) {
    smx_board *board = NULL;
    if (!work_absorb(calc_work(calc), status) || count == 0) {
        return calc_ruleset(calc, status, rules);
    }
    if (arguments[0].kind == &GRID_KIND || arguments[0].kind == &STRIP_KIND) {
        calc_value text = text_of_grid(calc, rules, arguments[0]);
        return apply(calc, calc_work(calc)->status, rules, &text, 1);
    }
    if (arguments[0].kind == &STRING_KIND) {
        status = smx_board_read(context_of(calc), rules, calc_string_of(arguments[0]), &board);
    } else if (rules->is_on_heaps || rules->is_on_lattice) {
        return position_of_numbers(calc, rules, arguments, count);
    } else if (count == 1 && ruleset_turns_coins(rules)) {
        return calc_single_head(calc, rules, arguments[0].integer);
    } else if (count == 2) {
        status = smx_board_rectangle(context_of(calc), rules, arguments[0].integer,
                                     arguments[1].integer, &board);
    } else {
        return calc_refuse(calc, "%s takes a board in quotes, or its rows and columns",
                           rules->name);
    }
    if (status == SMX_UNDEFINED && rules->may_cycle) {
        return loopy_position(calc, rules, arguments);
    }
    return calc_position(calc, status, board);
}

static calc_value apply_named(smx_calc *calc, const char *name, const calc_value *arguments,
                              size_t count) {
    smx_solver *solver = calc_solver(calc);
    if (solver == NULL) {
        return NO_VALUE;
    }
    smx_ruleset *rules = NULL;
    smx_status status = smx_ruleset_find(context_of(calc), solver, name, &rules);
    return apply(calc, status, rules, arguments, count);
}

static calc_value builtin(smx_calc *calc, const calc_value *arguments, size_t count) {
    return apply_named(calc, calc_function_data(calc), arguments, count);
}

/* CGSuite writes a cake as Cutcake((rows, columns)). */
static calc_value cake(smx_calc *calc, const calc_value *arguments, size_t count) {
    const calc_value *sides = calc_items(arguments[0], &count);
    page text = page_start(calc_work(calc), SMX_NOTATION_TEXT);
    for (size_t i = 0; i < count; i++) {
        page_put(&text, i > 0 ? "x" : "");
        calc_write(calc, sides[i], &text);
    }
    calc_value written = {&STRING_KIND, .object = (char *)page_text(&text)};
    calc_value made = apply_named(calc, calc_function_data(calc), &written, 1);
    page_free(&text);
    return made;
}

static calc_value evaluate(smx_calc *calc, const calc_value *arguments, size_t count) {
    smx_ruleset *rules = calc_ruleset_of(calc, arguments[0]);
    return rules != NULL ? apply(calc, SMX_OK, rules, arguments + 1, count - 1) : NO_VALUE;
}

/* CGSuite writes a point as R((m, n)). */
static calc_value evaluate_at_point(smx_calc *calc, const calc_value *arguments, size_t count) {
    const calc_value *coordinates = calc_items(arguments[1], &count);
    return count > 1 && calc_is_tuple(arguments[1])
               ? calc_apply(calc, arguments[0], coordinates, count)
               : calc_refuse(calc, "a point has its coordinates in parentheses, as in R((3, 5))");
}

/* ---- Rulesets ---- */

static calc_value pattern_file(smx_calc *calc, const calc_value *arguments, size_t count) {
    smx_solver *solver = calc_may_use_files(calc) ? calc_solver(calc) : NULL;
    if (solver == NULL) {
        return NO_VALUE;
    }
    smx_ruleset *rules = NULL;
    smx_status status =
        smx_ruleset_load(context_of(calc), solver, calc_string_of(arguments[0]), &rules);
    return apply(calc, status, rules, arguments + 1, count - 1);
}

static calc_value turning(smx_calc *calc, const calc_value *arguments, size_t count) {
    (void)count;
    if (arguments[0].kind == &RULESET_KIND) {
        const smx_ruleset *given = calc_ruleset_of(calc, arguments[0]);
        return given != NULL && ruleset_turns_coins(given)
                   ? arguments[0]
                   : calc_refuse(calc, "Turning takes a turning code, or Spawning of one");
    }
    smx_solver *solver = calc_solver(calc);
    if (solver == NULL) {
        return NO_VALUE;
    }
    smx_ruleset *rules = NULL;
    smx_status status =
        smx_ruleset_turning(context_of(calc), solver, calc_string_of(arguments[0]), &rules);
    return calc_ruleset(calc, status, rules);
}

static calc_value heap_game(smx_calc *calc, const char *game, const char *name,
                            const calc_value *arguments, size_t count) {
    smx_solver *solver = calc_solver(calc);
    if (solver == NULL) {
        return NO_VALUE;
    }
    smx_ruleset *rules = NULL;
    smx_status status = smx_ruleset_heap(context_of(calc), solver, game, name, &rules);
    return apply(calc, status, rules, arguments, count);
}

static calc_value named_heap_game(smx_calc *calc, const calc_value *arguments, size_t count) {
    return heap_game(calc, calc_function_data(calc), calc_function_data(calc), arguments, count);
}

static calc_value coded_heap_game(smx_calc *calc, const calc_value *arguments, size_t count) {
    return heap_game(calc, calc_string_of(arguments[0]), NULL, arguments + 1, count - 1);
}

/* It has data if the last argument is `allbut`. */
static calc_value subtraction(smx_calc *calc, const calc_value *arguments, size_t count) {
    bool is_all_but = calc_function_data(calc) != NULL && calc_to_truth(calc, arguments[--count]);
    size_t size = 0;
    const calc_value *amounts = calc_items(arguments[0], &size);
    page code = page_start(calc_work(calc), SMX_NOTATION_TEXT);
    page_put(&code, is_all_but ? "allbut:" : "subtraction:");
    for (size_t i = 0; i < size; i++) {
        page_put(&code, i > 0 ? "," : "");
        calc_write(calc, amounts[i], &code);
    }
    calc_value rules = heap_game(calc, page_text(&code), NULL, arguments + 1, count - 1);
    page_free(&code);
    return rules;
}

enum {
    MIN_SLIDE,
    MAX_SLIDE,
    MAX_JUMP,
    JUMPS_FRIENDS
};

/* Its data is the first parameter that the call names. */
static calc_value general_toads(smx_calc *calc, const calc_value *arguments, size_t count) {
    size_t first = *(const size_t *)calc_function_data(calc);
    calc_value given[] = {{.integer = 1}, {.integer = 1}, {.integer = 1}, calc_boolean(false)};
    for (size_t i = 0; i < count; i++) {
        given[first + i] = arguments[i];
    }
    if (given[JUMPS_FRIENDS].kind != &BOOLEAN_KIND) {
        return calc_refuse(calc, "allowFriendlyJump is true or false");
    }
    if (given[MIN_SLIDE].integer < 0) {
        return calc_backsliding_ruleset(
            calc, (backsliding_variant){given[MIN_SLIDE].integer, given[MAX_SLIDE].integer,
                                        given[MAX_JUMP].integer, given[JUMPS_FRIENDS].truth});
    }
    smx_solver *solver = calc_solver(calc);
    if (solver == NULL) {
        return NO_VALUE;
    }
    smx_ruleset *rules = NULL;
    smx_status status = smx_ruleset_toads(context_of(calc), solver, given[MIN_SLIDE].integer,
                                          given[MAX_SLIDE].integer, given[MAX_JUMP].integer,
                                          given[JUMPS_FRIENDS].truth, &rules);
    return calc_ruleset(calc, status, rules);
}

static calc_value steps_of(smx_calc *calc, calc_value directions) {
    vector steps = VECTOR_OF(calc_value, context_of(calc));
    for (int row = -1; row <= 1; row++) {
        for (int column = -1; column <= 1; column++) {
            const char *without =
                row != 0 && column != 0 ? "Coordinates.Orthogonal" : "Coordinates.Diagonal";
            calc_value step[] = {calc_integer(calc, row), calc_integer(calc, column)};
            if ((row != 0 || column != 0) && strcmp(directions.word, without) != 0) {
                calc_collect(calc, &steps, calc_tuple(calc, step, 2));
            }
        }
    }
    calc_value list = calc_list(calc, steps.items, steps.count);
    vector_free(&steps);
    return list;
}

static void write_directions(smx_calc *calc, calc_value self, page *out) {
    WORD_KIND.write(calc, self, out);
}

/* A word that a loop can run over. */
static const calc_kind DIRECTIONS_KIND = {"word", write_directions, .is_immediate = true,
                                          .items = steps_of};

static calc_value directions_named(smx_calc *calc, const calc_value *arguments, size_t count) {
    (void)arguments;
    (void)count;
    return (calc_value){&DIRECTIONS_KIND, .word = calc_function_data(calc)};
}

static calc_value general_clobber(smx_calc *calc, const calc_value *arguments, size_t count) {
    static const char *const RULESETS[][2] = {{"Coordinates.Orthogonal", "Clobber"},
                                              {"Coordinates.Diagonal", "DiagonalClobber"},
                                              {"Coordinates.Compass", "Kings"}};
    for (size_t i = 0; i < COUNT_OF(RULESETS); i++) {
        if (count == 0 || strcmp(arguments[0].word, RULESETS[i][0]) == 0) {
            return apply_named(calc, RULESETS[i][1], NULL, 0);
        }
    }
    return calc_refuse(calc, "the directions are Coordinates.Orthogonal, .Diagonal or .Compass");
}

static calc_value impartial_variant(smx_calc *calc, const calc_value *arguments, size_t count) {
    smx_ruleset *rules = calc_ruleset_of(calc, arguments[0]);
    if (rules == NULL) {
        return NO_VALUE;
    }
    smx_ruleset *variant = NULL;
    smx_status status = smx_ruleset_impartial(context_of(calc), rules, &variant);
    return apply(calc, status, variant, arguments + 1, count - 1);
}

#define RULESET(object, name, summary)                                                             \
    {name "(board)", "b", summary, builtin, .data = (name)},                                       \
        {name "(rows, columns)", "|ii", "the usual start, or the ruleset", builtin,                \
         .data = (name)},
#define PATTERNS(name, summary) RULESET(none, name, summary)
#define DIRECTIONS(name, summary)                                                                  \
    { name "(Coordinates)", "o", summary, directions_named, &WORD_KIND, "Coordinates." name }
#define CAKE(name)                                                                                 \
    { name "(size)", "l", "the same for a pair (rows, columns)", cake, .data = (name) }
#define HEAP_GAME(name, summary)                                                                   \
    { name "(heaps)", "|i*", summary, named_heap_game, .data = (name) }

static const calc_function FUNCTIONS[] = {
#include "boards/ruleset_list.h"
    CAKE("Cutcake"),
    CAKE("MaundyCake"),
    CAKE("Eatcake"),
    CAKE("TurnAndEatcake"),
    {"Turning(code)", "s", "the coin-turning ruleset of a code, such as \"1-3\"", turning},
    {"Spawning(code)", "s", "the same, whose heap R(n) is a row with one head, at n", turning},
    {"Turning(R)", "o", "the same again, from that", turning, &RULESET_KIND},
    {"Board(file, board)", "s|s", "a position of the ruleset in a file of patterns, or the ruleset",
     pattern_file},
    {"Board(file, rows, columns)", "sii", "its start on a rectangle", pattern_file},
    {"GenToadsAndFrogs(minSlide, maxSlide, maxJump, allowFriendlyJump)", "|iiia",
     "the ruleset of Toads and Frogs with longer slides or jumps", general_toads,
     .data = &(const size_t){MIN_SLIDE}},
    {"GenToadsAndFrogs(maxSlide, maxJump, allowFriendlyJump)", "i|ia",
     "the same, with maxSlide => n first", general_toads, .data = &(const size_t){MAX_SLIDE}},
    {"GenToadsAndFrogs(maxJump, allowFriendlyJump)", "i|a", "the same, with maxJump => n first",
     general_toads, .data = &(const size_t){MAX_JUMP}},
    {"GenToadsAndFrogs(allowFriendlyJump)", "a", "the same, with only that", general_toads,
     .data = &(const size_t){JUMPS_FRIENDS}},
    {"GenClobber(directions)", "|o", "the ruleset of Clobber in those directions", general_clobber,
     &DIRECTIONS_KIND},
    {"Coordinates", "", "what names the directions, as in Coordinates.Diagonal", calc_constant_word,
     .data = "Coordinates"},
    DIRECTIONS("Orthogonal", "the four sides"),
    DIRECTIONS("Diagonal", "the four corners"),
    DIRECTIONS("Compass", "the sides and the corners"),

    {"ImpartialVariant(R, board)", "o|s", "the ruleset in which either player may make any move",
     impartial_variant, &RULESET_KIND},
    {"ImpartialVariant(R, rows, columns)", "oii", "its usual start", impartial_variant,
     &RULESET_KIND},
    {"Eval(R, board)", "ob", "a position of a ruleset; also R(board)", evaluate, &RULESET_KIND},
    {"Eval(R, sizes)", "oi*", "heaps, coordinates, or rows and columns; also R(sizes)", evaluate,
     &RULESET_KIND},
    {"Eval(R, point)", "ol", "the same, written R((m, n))", evaluate_at_point, &RULESET_KIND},

    HEAP_GAME("Nim", "take any number from a heap"),
    HEAP_GAME("Kayles", "take one counter or two neighbours from a row"),
    HEAP_GAME("DawsonsKayles", "take two neighbours from a row"),
    HEAP_GAME("DawsonsChess", "take a counter and its neighbours from a row"),
    HEAP_GAME("GrundysGame", "split a heap into two unequal heaps"),
    HEAP_GAME("LaskersNim", "take any number, or split a heap in two"),
    {"HeapGame(name, heaps)", "s|i*", "any game that `supermex heap` knows", coded_heap_game},
    {"TakeAndBreak(code, heaps)", "s|i*", "the heap game of an octal code", coded_heap_game},
    {"Subtraction(amounts, heaps)", "l|i*", "take one of these amounts from a heap", subtraction},
    {"Subtraction(amounts, allbut)", "lo", "with allbut => true, take any other amount",
     subtraction, &BOOLEAN_KIND, "allbut"},
    {NULL},
};

const calc_area BOARD_AREA = {"Boards", FUNCTIONS, calc_forget_solver};
