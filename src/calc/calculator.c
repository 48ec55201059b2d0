/* The public face of the calculator: lines in, answers out, and variables in between. */
#include "calc/calculator.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "calc/loopy_values.h"
#include "calc/programs.h"
#include "text/characters.h"
#include "values/short/calls.h"

const calc_area *const AREAS[AREA_COUNT] = {
    &POSITION_AREA,    &FUNCTION_RULESET_AREA,
    &BOARD_AREA,       &HEAP_PERIOD_AREA,
    &BOARD_MOVE_AREA,  &GO_AREA,
    &RULE_AREA,        &GRAPH_AREA,
    &GRID_AREA,        &STRING_AREA,
    &MAP_AREA,         &LIST_AREA,
    &COLLECTION_AREA,  &PROGRAM_AREA,
    &NUMBER_AREA,      &INTEGER_AREA,
    &THERMOGRAPH_AREA, &MISERE_AREA,
    &GAME_AREA,        &LEARNING_AREA,
    &LOOPY_BOARD_AREA, &LOOPY_AREA,
    &HELP_AREA,
};

static const word LAST_ANSWER = {"ans", 3};

value_work *calc_work(smx_calc *calc) {
    return &calc->work;
}

void **calc_area_state(smx_calc *calc, const calc_area *area) {
    size_t index = 0;
    while (index + 1 < AREA_COUNT && AREAS[index] != area) {
        index++;
    }
    return &calc->states[index];
}

const void *calc_function_data(const smx_calc *calc) {
    return calc->function->data;
}

bool calc_may_use_files(smx_calc *calc) {
    if (!calc->files_allowed) {
        calc_refuse(calc, "this calculator may not use files");
    }
    return calc->files_allowed;
}

void calc_remark(smx_calc *calc, const char *format, ...) {
    if (calc->note[0] == '\0') {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(calc->note, sizeof calc->note, format, arguments);
        va_end(arguments);
    }
}

calc_value calc_refuse(smx_calc *calc, const char *format, ...) {
    char message[ERROR_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    work_fail(&calc->work, SMX_BAD_INPUT, "%s", message);
    return NO_VALUE;
}

static bool ran_short(smx_status status) {
    return status == SMX_OUT_OF_MEMORY || status == SMX_TIMED_OUT || status == SMX_CANCELLED;
}

void calc_blame(smx_calc *calc, size_t column) {
    if (calc_failed(calc) && calc->error_column == 0 && !ran_short(calc->work.status) &&
        calc->leaving == JUMP_NONE && calc->tree == calc->line_tree) {
        calc->error_column = column;
    }
}

void calc_blame_within(smx_calc *calc, word name) {
    if (calc_failed(calc) && !calc->has_named_function && !ran_short(calc->work.status)) {
        smx_context *context = calc->work.context;
        calc->has_named_function = true;
        context_set_error(context, "in %.*s: %s", word_width(name), name.chars,
                          smx_context_error(context));
    }
}

void calc_too_deep(smx_calc *calc) {
    calc_refuse(calc, "this is nested past the limit of %d levels", SMX_MAX_NESTING);
}

/* ---- Calls ---- */

static void begin(smx_context *context, smx_calc *calc) {
    work_begin(&calc->work, context, calc->store);
    calc->locals = VECTOR_OF(variable, context);
    calc->objects_before = calc->objects_made;
    calc->has_named_function = false;
    atomic_fetch_add(&context->budget_holder->memory_used, calc->object_bytes);
}

static smx_status end(smx_calc *calc) {
    calc_settle_variables(calc);
    vector_free(&calc->locals);
    atomic_fetch_sub(&calc->work.context->budget_holder->memory_used, calc->object_bytes);
    smx_status status = work_end(&calc->work);
    calc->work.context = NULL;
    return status;
}

static void forget_states(smx_calc *calc) {
    for (size_t i = 0; i < AREA_COUNT; i++) {
        if (calc->states[i] != NULL && AREAS[i]->forget != NULL) {
            AREAS[i]->forget(calc->states[i]);
            calc->states[i] = NULL;
        }
    }
}

/* Gives back the memory of work that could not finish. */
static void recover(smx_calc *calc, store_mark mark) {
    calc_settle_variables(calc);
    if (ran_short(calc->work.status)) {
        calc->edition++;
        calc_collect_garbage(calc);
        forget_states(calc);
        store_roll_back(&calc->work, mark);
    }
}

static void run_statement(smx_calc *calc, node_id id) {
    store_mark mark = store_set_mark(&calc->work);
    calc->answer = NO_VALUE;
    calc->objects_before = calc->objects_made;
    calc->has_printed = false;
    bool is_loop = node_of(calc, id)->kind == NODE_LOOP;
    calc_value value = calc_evaluate(calc, id);
    bool has_answer = !is_loop && !(calc->has_printed && calc_is_word(value, "Nothing"));
    if (has_answer && value.kind != &PROSE_KIND) {
        calc_assign(calc, LAST_ANSWER, value);
    }
    calc->answer = has_answer && !calc_failed(calc) ? value : NO_VALUE;
    recover(calc, mark);
}

void calc_add_place_to_error(smx_calc *calc, const char *text) {
    smx_context *context = calc->work.context;
    size_t column = calc->error_column;
    if (column == 0) {
        return;
    }
    size_t line = 1;
    for (const char *end; (end = strchr(text, '\n')) != NULL && end[1] != '\0'; text = end + 1) {
        size_t length = utf8_count(text, (size_t)(end - text)) + 1;
        if (column <= length) {
            break;
        }
        column -= length;
        line++;
    }
    if (line > 1) {
        context_set_error(context, "line %zu, column %zu: %s", line, column,
                          smx_context_error(context));
    } else {
        context_set_error(context, "column %zu: %s", column, smx_context_error(context));
    }
}

/* One reading of a line; see syntax_parse(). */
typedef struct attempt {
    size_t infix_statements;
    size_t statements_done; /* which a later attempt skips */
    bool may_be_misread;
} attempt;

static smx_status run_line(smx_context *context, smx_calc *calc, const char *line, attempt *run) {
    calc->answer = NO_VALUE;
    calc->error_column = 0;
    calc->note[0] = '\0';
    begin(context, calc);
    syntax parsed = syntax_parse(calc, line, run->infix_statements);
    calc->reading = parsed.reading;
    calc->tree = calc->line_tree =
        parsed.has_functions ? calc_lasting_tree(calc, &parsed) : &parsed;
    node_id id = calc_failed(calc) ? 0 : node_of(calc, parsed.statements)->first;
    for (size_t index = 0; id != 0 && !calc_failed(calc); index++) {
        node_id next = node_of(calc, id)->next; /* a failure may free the tree */
        if (index == run->statements_done) {
            calc->is_on_trial = parsed.has_doubtful_infix && index < run->infix_statements;
            run_statement(calc, id);
            calc->is_on_trial = false;
            run->statements_done += !calc_failed(calc);
        }
        id = next;
    }
    run->may_be_misread =
        parsed.has_doubtful_infix && calc_failed(calc) && !ran_short(calc->work.status);
    if (parsed.is_silent) {
        calc->answer = NO_VALUE;
    }
    calc->tree = calc->line_tree = NULL;
    syntax_free(&parsed);
    if (calc->object_bytes > 2 * calc->bytes_after_sweep) {
        calc_collect_garbage(calc);
    }
    calc_add_place_to_error(calc, line);
    return end(calc);
}

/* A doubtful name is an infix call if that gives an answer. A statement that fails has changed
 * nothing, so the line can go on from there with the other reading. */
smx_status smx_calc_evaluate(smx_context *context, smx_calc *calc, const char *line) {
    attempt run = {.infix_statements = SIZE_MAX};
    smx_status status = run_line(context, calc, line, &run);
    if (run.may_be_misread) {
        run.infix_statements = run.statements_done;
        status = run_line(context, calc, line, &run);
    }
    return status;
}

smx_calc *smx_calc_new(smx_store *store) {
    smx_calc *calc = calloc(1, sizeof *calc);
    if (calc != NULL) {
        calc->store = store;
        calc->files_allowed = true;
        calc->variables = VECTOR_OF(variable, NULL);
        calc->picture = sketch_start();
    }
    return calc;
}

void smx_calc_free(smx_calc *calc) {
    if (calc == NULL) {
        return;
    }
    for (size_t i = 0; i < calc->variables.count; i++) {
        free((char *)((variable *)calc->variables.items)[i].name.chars);
    }
    vector_free(&calc->variables);
    calc->answer = NO_VALUE;
    calc_collect_garbage(calc);
    forget_states(calc);
    sketch_free(&calc->picture);
    free(calc->text);
    free(calc);
}

void smx_calc_allow_files(smx_calc *calc, bool allowed) {
    calc->files_allowed = allowed;
}

void smx_calc_on_print(smx_calc *calc, smx_print_fn print, void *user) {
    calc->print = print;
    calc->print_user = user;
}

smx_syntax smx_calc_syntax(const smx_calc *calc) {
    return calc->reading;
}

size_t smx_calc_error_column(const smx_calc *calc) {
    return calc->error_column;
}

const char *smx_calc_note(const smx_calc *calc) {
    return calc->note[0] != '\0' ? calc->note : NULL;
}

/* ---- Answers ---- */

const char *smx_calc_answer_type(const smx_calc *calc) {
    return calc->answer.kind != NULL ? calc->answer.kind->name : NULL;
}

static smx_status require_answer(smx_context *context, const smx_calc *calc) {
    return calc->answer.kind != NULL ? SMX_OK
                                     : FAIL(context, SMX_UNDEFINED, "the last line has no answer");
}

static smx_status hand_out(smx_context *context, smx_calc *calc, smx_notation notation,
                           void (*write)(smx_calc *, calc_value, page *), const char **text) {
    TRY(require_answer(context, calc));
    begin(context, calc);
    store_mark mark = store_set_mark(&calc->work);
    page out = page_start(&calc->work, notation);
    write(calc, calc->answer, &out);
    free(calc->text);
    calc->text = page_finish(&out);
    *text = calc->text;
    recover(calc, mark);
    return end(calc);
}

smx_status smx_calc_answer_text(smx_context *context, smx_calc *calc, smx_notation notation,
                                const char **text) {
    return hand_out(context, calc, notation, calc_write, text);
}

smx_status smx_calc_answer_json(smx_context *context, smx_calc *calc, const char **json) {
    return hand_out(context, calc, SMX_NOTATION_TEXT, calc_write_json, json);
}

smx_status smx_calc_answer_game(smx_context *context, smx_calc *calc, smx_game *game) {
    TRY(require_answer(context, calc));
    begin(context, calc);
    store_mark mark = store_set_mark(&calc->work);
    *game = calc_to_form(calc, calc->answer);
    recover(calc, mark);
    return end(calc);
}

smx_status smx_calc_answer_loopy(smx_context *context, smx_calc *calc, smx_loopy **value) {
    *value = NULL;
    TRY(require_answer(context, calc));
    begin(context, calc);
    store_mark mark = store_set_mark(&calc->work);
    calc_value answer = calc->answer;
    calc_value game = calc_call(calc, WORD("GameValue"), &answer, NULL, 1);
    loopy_hand_out(&calc->work, game.game, value);
    recover(calc, mark);
    return end(calc);
}

smx_status smx_calc_answer_picture(smx_context *context, smx_calc *calc,
                                   const smx_picture **picture) {
    TRY(require_answer(context, calc));
    begin(context, calc);
    sketch_free(&calc->picture);
    if (calc->answer.kind->draw != NULL) {
        calc->answer.kind->draw(calc, calc->answer, &calc->picture);
    } else {
        work_fail(&calc->work, SMX_UNDEFINED,
                  "%s has no picture; a game, a thermograph and a list of games have",
                  calc_describe(calc, calc->answer).text);
    }
    *picture = &calc->picture.view;
    return end(calc);
}

/* ---- Names ---- */

/* Ends the call. */
static smx_status set_variable(smx_calc *calc, const char *name, calc_value value) {
    word text = {name, strlen(name)};
    if (!word_is_name(text)) {
        calc_refuse(calc, "a variable's name is a letter and then letters or digits, but not a "
                          "keyword or downs such as v2");
    }
    calc_assign(calc, text, value);
    return end(calc);
}

smx_status smx_calc_set_game(smx_context *context, smx_calc *calc, const char *name,
                             smx_game game) {
    begin(context, calc);
    return set_variable(calc, name, calc_game_or_form(calc, checked_form(&calc->work, game)));
}

smx_status smx_calc_set_loopy(smx_context *context, smx_calc *calc, const char *name,
                              const smx_loopy *value) {
    begin(context, calc);
    return set_variable(calc, name, calc_any_game(calc, checked_loopy(&calc->work, value)));
}

smx_status smx_calc_set_board(smx_context *context, smx_calc *calc, const char *name,
                              const smx_board *board) {
    begin(context, calc);
    return set_variable(calc, name, calc_copy_position(calc, board));
}

const char *smx_calc_name_at(const smx_calc *calc, size_t index) {
    if (index < calc->variables.count) {
        return ((const variable *)calc->variables.items)[index].name.chars;
    }
    const calc_function *function = calc_function_at(index - calc->variables.count);
    return function != NULL ? function->usage : NULL;
}

const smx_picture_point *smx_picture_point_at(const smx_picture *picture, size_t index) {
    return index < picture->point_count ? &picture->points[index] : NULL;
}

const smx_picture_line *smx_picture_line_at(const smx_picture *picture, size_t index) {
    return index < picture->line_count ? &picture->lines[index] : NULL;
}
