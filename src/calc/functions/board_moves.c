/* The calculator's methods for who wins a position, and by which moves. */
#include "calc/functions/board_objects.h"

static calc_value outcome_class(smx_calc *calc, const calc_value *arguments, size_t count) {
    (void)count;
    smx_board *board = calc_board_of(calc, arguments[0]);
    smx_outcome_class outcome = SMX_CLASS_P;
    if (board != NULL) {
        work_absorb(calc_work(calc), smx_board_outcome(calc_work(calc)->context, board, &outcome));
    }
    smx_board_free(board);
    return calc_outcome(outcome);
}

static calc_value wins_first(smx_calc *calc, const calc_value *arguments, size_t count) {
    (void)count;
    smx_board *board = calc_board_of(calc, arguments[0]);
    bool wins = false;
    if (board != NULL) {
        smx_player player = (smx_player)arguments[1].integer;
        work_absorb(calc_work(calc),
                    smx_board_wins(calc_work(calc)->context, board, player, &wins));
    }
    smx_board_free(board);
    return calc_boolean(wins);
}

typedef struct move_request {
    smx_move_choice choice;
    smx_player player; /* unless an argument says */
    bool must_name_player;
} move_request;

static calc_value list_moves(smx_calc *calc, const calc_value *arguments, size_t count) {
    const move_request *request = calc_function_data(calc);
    smx_board *board = calc_board_of(calc, arguments[0]);
    smx_moves *moves = NULL;
    if (board != NULL && count == 1 && request->must_name_player &&
        !board_is_impartial(calc_work(calc), board)) {
        calc_refuse(calc, "this game is partisan, so say whose moves: Left or Right");
    } else if (board != NULL) {
        smx_player player = count > 1 ? (smx_player)arguments[1].integer : request->player;
        work_absorb(calc_work(calc), smx_board_moves(calc_work(calc)->context, board, player,
                                                     request->choice, &moves));
    }
    vector results = VECTOR_OF(calc_value, calc_work(calc)->context);
    for (size_t i = 0;
         moves != NULL && i < smx_moves_count(moves) && work_tick(calc_work(calc), 16); i++) {
        smx_board *after = NULL;
        smx_status status = smx_moves_board(calc_work(calc)->context, moves, i, &after);
        calc_collect(calc, &results, calc_position(calc, status, after));
    }
    calc_value list = calc_list(calc, results.items, results.count);
    vector_free(&results);
    smx_moves_free(moves);
    smx_board_free(board);
    return list;
}

static calc_value diagram(smx_calc *calc, const calc_value *arguments, size_t count) {
    (void)count;
    smx_board *board = calc_board_of(calc, arguments[0]);
    page text = page_start(calc_work(calc), SMX_NOTATION_TEXT);
    if (board != NULL) {
        board_draw(board, &text);
    }
    smx_board_free(board);
    return calc_prose(calc, &text);
}

static const move_request WINNING = {SMX_WINNING_MOVES, SMX_LEFT, true};
static const move_request ANYONES = {SMX_ALL_MOVES, SMX_LEFT, true};
static const move_request LEFTS = {SMX_ALL_MOVES, SMX_LEFT};
static const move_request RIGHTS = {SMX_ALL_MOVES, SMX_RIGHT};

static const calc_function FUNCTIONS[] = {
    {"OutcomeClass(X)", "o", "who wins a position, by searching it", outcome_class, &POSITION_KIND},
    {"WinsFirst(X, player)", "ap", "whether that player wins moving first", wins_first},
    {"WinningMoves(X, player)", "a|p", "the positions that the player's winning moves lead to",
     list_moves, .data = &WINNING},
    {"Options(X, player)", "o|p", "the positions that the player can move to", list_moves,
     &POSITION_KIND, &ANYONES},
    {"LeftOptions(X)", "o", "those of Left", list_moves, &POSITION_KIND, &LEFTS},
    {"RightOptions(X)", "o", "those of Right", list_moves, &POSITION_KIND, &RIGHTS},
    {"Diagram(X)", "o", "a position, laid out in rows", diagram, &POSITION_KIND},
    {NULL},
};

const calc_area BOARD_MOVE_AREA = {"Outcomes and moves on boards", FUNCTIONS};
