/* Positions and rulesets as objects of the calculator. */
#ifndef SUPERMEX_CALC_FUNCTIONS_BOARD_OBJECTS_H
#define SUPERMEX_CALC_FUNCTIONS_BOARD_OBJECTS_H

#include "boards/board.h"
#include "calc/calc.h"

extern const calc_kind POSITION_KIND;
extern const calc_kind RULESET_KIND;

/* NULL after a failure. */
smx_solver *calc_solver(smx_calc *calc);

/* The `forget` of the area. */
void calc_forget_solver(void *state);

/* Each takes what a call on calc_solver() has given, with that call's status. A board of values
 * alone becomes a game. */
calc_value calc_position(smx_calc *calc, smx_status status, smx_board *board);
calc_value calc_ruleset(smx_calc *calc, smx_status status, smx_ruleset *rules);

/* A row of coins whose only head is the last. */
calc_value calc_single_head(smx_calc *calc, smx_ruleset *rules, int64_t place);

/* A position or any game, as a board of calc_solver() for the caller to free; NULL on failure. */
smx_board *calc_board_of(smx_calc *calc, calc_value value);

/* A ruleset of calc_solver(); NULL on failure. */
smx_ruleset *calc_ruleset_of(smx_calc *calc, calc_value value);

#endif
