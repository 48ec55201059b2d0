#include "calc/functions/board_objects.h"

#include <stdlib.h>

#include "calc/loopy_values.h"
#include "calc/misere_values.h"

/* After a failed statement the calculator starts a new solver, but the variables still need the
 * rulesets of the old. So a solver lasts until nothing refers to it. */
typedef struct shared_solver {
    smx_solver *solver;
    size_t references;
} shared_solver;

typedef struct board_object {
    shared_solver *home;
    smx_board *board;   /* of a position */
    smx_ruleset *rules; /* of a ruleset */
} board_object;

static void let_go(shared_solver *home) {
    if (--home->references == 0) {
        smx_solver_free(home->solver);
        free(home);
    }
}

void calc_forget_solver(void *state) {
    shared_solver *home = state;
    if (home != NULL) {
        smx_solver_forget(home->solver);
        let_go(home);
    }
}

static shared_solver *present_home(smx_calc *calc) {
    void **state = calc_area_state(calc, &BOARD_AREA);
    if (*state == NULL) {
        shared_solver *home = malloc(sizeof *home);
        smx_solver *solver = smx_solver_new(calc_work(calc)->store);
        if (home == NULL || solver == NULL) {
            free(home);
            smx_solver_free(solver);
            work_out_of_memory(calc_work(calc));
            return NULL;
        }
        *home = (shared_solver){solver, 1};
        *state = home;
    }
    return *state;
}

smx_solver *calc_solver(smx_calc *calc) {
    shared_solver *home = present_home(calc);
    return home != NULL && calc_work(calc)->status == SMX_OK ? home->solver : NULL;
}

static calc_value new_object(smx_calc *calc, const calc_kind *kind, board_object contents) {
    contents.home = present_home(calc);
    calc_value made =
        contents.home != NULL ? calc_new_object(calc, kind, sizeof contents) : NO_VALUE;
    if (made.kind == NULL) {
        smx_board_free(contents.board);
        return NO_VALUE;
    }
    contents.home->references++;
    *(board_object *)made.object = contents;
    return made;
}

static void release(void *object) {
    board_object *contents = object;
    smx_board_free(contents->board);
    let_go(contents->home);
}

/* ---- Positions ---- */

calc_value calc_position(smx_calc *calc, smx_status status, smx_board *board) {
    if (!work_absorb(calc_work(calc), status) || board == NULL) {
        smx_board_free(board);
        return NO_VALUE;
    }
    if (board->count == 0) {
        smx_game game = board->value;
        smx_board_free(board);
        return calc_game(game);
    }
    return new_object(calc, &POSITION_KIND, (board_object){.board = board});
}

calc_value calc_copy_position(smx_calc *calc, const smx_board *board) {
    if (board->solver->store != calc->store) {
        return calc_refuse(calc, "the solver and the calculator have different stores");
    }
    smx_solver *solver = calc_solver(calc);
    if (solver == NULL) {
        return NO_VALUE;
    }
    smx_board *copy = NULL;
    smx_status status = board_copy_to(calc_work(calc)->context, solver, board, &copy);
    return calc_position(calc, status, copy);
}

smx_board *calc_board_of(smx_calc *calc, calc_value value) {
    smx_board alone = {0};
    const smx_board *board = &alone;
    if (value.kind == &POSITION_KIND) {
        board = ((const board_object *)value.object)->board;
    } else {
        alone.value = calc_to_game(calc, value);
    }
    smx_solver *solver = calc_solver(calc);
    smx_board *copy = NULL;
    if (solver != NULL) {
        work_absorb(calc_work(calc), board_copy_to(calc_work(calc)->context, solver, board, &copy));
    }
    return copy;
}

smx_status smx_calc_answer_board(smx_context *context, const smx_calc *calc, smx_solver *solver,
                                 smx_board **board) {
    *board = NULL;
    calc_value answer = calc->answer;
    if (solver->store != calc->store) {
        return FAIL(context, SMX_BAD_INPUT, "the solver and the calculator have different stores");
    }
    if (answer.kind == &POSITION_KIND) {
        return board_copy_to(context, solver, ((const board_object *)answer.object)->board, board);
    }
    if (answer.kind == &GAME_KIND || answer.kind == &FORM_KIND) {
        return smx_board_from_game(context, solver, answer.game, board);
    }
    if (calc_is_loopy(answer)) {
        return FAIL(context, SMX_UNDEFINED, "%s; only a game that ends can be played or searched",
                    calc->note[0] != '\0' ? calc->note : "this game is loopy");
    }
    if (answer.kind == &MISERE_POSITION_KIND) {
        return FAIL(context, SMX_UNDEFINED,
                    "a board needs rules for normal play; leave out `play misere`, and use "
                    "--misere to play it");
    }
    return FAIL(context, SMX_UNDEFINED,
                "this is not a game or a board; try one such as Domineering(5, 5) or Nim(3, 5, 7)");
}

static void write_position(smx_calc *calc, calc_value self, page *out) {
    (void)calc;
    board_write(((const board_object *)self.object)->board, out);
}

static smx_game value_of_position(smx_calc *calc, calc_value self) {
    smx_board *board = calc_board_of(calc, self);
    smx_game value = SMX_ZERO;
    if (board != NULL) {
        work_absorb(calc_work(calc), smx_board_value(calc_work(calc)->context, board, &value));
    }
    smx_board_free(board);
    return value;
}

static calc_value add_positions(smx_calc *calc, calc_value a, calc_value b) {
    smx_board *one = calc_board_of(calc, a);
    smx_board *other = calc_board_of(calc, b);
    smx_board *sum = NULL;
    smx_status status = calc_work(calc)->status;
    if (one != NULL && other != NULL) {
        status = smx_board_add(calc_work(calc)->context, one, other, &sum);
    }
    smx_board_free(one);
    smx_board_free(other);
    return calc_position(calc, status, sum);
}

static calc_value negate_position(smx_calc *calc, calc_value self) {
    smx_board *board = calc_board_of(calc, self);
    if (board == NULL) {
        return NO_VALUE;
    }
    smx_board *negative = NULL;
    smx_status status = smx_board_negate(calc_work(calc)->context, board, &negative);
    smx_board_free(board);
    return calc_position(calc, status, negative);
}

const calc_kind POSITION_KIND = {
    .name = "position",
    .write = write_position,
    .to_game = value_of_position,
    .add = add_positions,
    .negate = negate_position,
    .release = release,
};

/* ---- Rulesets ---- */

calc_value calc_ruleset(smx_calc *calc, smx_status status, smx_ruleset *rules) {
    if (!work_absorb(calc_work(calc), status)) {
        return NO_VALUE;
    }
    return new_object(calc, &RULESET_KIND, (board_object){.rules = rules});
}

smx_ruleset *calc_ruleset_of(smx_calc *calc, calc_value value) {
    smx_solver *solver = calc_solver(calc);
    smx_ruleset *rules = NULL;
    if (solver != NULL) {
        const smx_ruleset *model = ((const board_object *)value.object)->rules;
        work_absorb(calc_work(calc),
                    ruleset_adopt(calc_work(calc)->context, solver, model, &rules));
    }
    return rules;
}

static void write_ruleset(smx_calc *calc, calc_value self, page *out) {
    (void)calc;
    page_add_words(out, ((const board_object *)self.object)->rules->name);
}

const calc_kind RULESET_KIND = {.name = "ruleset", .write = write_ruleset, .release = release};

calc_value calc_single_head(smx_calc *calc, smx_ruleset *rules, int64_t place) {
    if (place < 0 || place > SMX_MAX_CELLS) {
        return calc_refuse(calc, "a row has from 0 to %d coins", SMX_MAX_CELLS);
    }
    char *row = memory_take(calc_work(calc)->context, (size_t)place + 1, 1);
    if (row == NULL) {
        work_out_of_memory(calc_work(calc));
        return NO_VALUE;
    }
    for (int64_t coin = 1; coin <= place; coin++) {
        row[coin - 1] = coin < place ? 't' : 'h';
    }
    smx_board *board = NULL;
    smx_status status = smx_board_read(calc_work(calc)->context, rules, row, &board);
    memory_release(calc_work(calc)->context, row);
    return calc_position(calc, status, board);
}
