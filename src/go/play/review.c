/* A move's loss is the fall in its player's result under best play.
 *
 * The result after a move is found twice: within the analysis of the position before it, and from
 * the analysis of the next position. Without an estimate the two agree. With one, the first can
 * miss a threat inside settled territory, and the second can shift where the board is cut
 * differently. So a move is blamed only for what both find, and only for what it loses whoever wins
 * the kos. Where only the second finds a loss, that is given as a doubt. Where the second finds a
 * gain, the earlier estimate was wrong, since no move beats the best, and it gives way. */
#include "go/play/review.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "go/play/analysis.h"
#include "go/regions/effort.h"

typedef struct reviewer {
    smx_go_review *review;
    smx_store *store;
    uint64_t effort;
    double next_results[2]; /* of the position after the move, by who wins the kos; or NAN */
    smx_go_colour next_player;
} reviewer;

static bool is_solved(const smx_go_analysis *analysis) {
    bool has_closed_region = smx_go_region_count(analysis) == 0;
    for (size_t i = 0; i < smx_go_region_count(analysis); i++) {
        smx_go_region_kind kind = smx_go_region_at(analysis, i)->kind;
        if (kind == SMX_GO_TOO_LARGE) {
            return false;
        }
        has_closed_region = has_closed_region || kind != SMX_GO_OPEN;
    }
    return has_closed_region;
}

static smx_status keep_better_moves(smx_go_review *review, smx_go_analysis *analysis,
                                    smx_go_reviewed_move *move) {
    smx_player player = player_of_colour(move->player);
    const smx_go_solution *solution = NULL;
    TRY(smx_go_solve(analysis, player, other_player(player), &solution));
    int *points = arena_take(&review->pool, solution->moves.count, sizeof *points);
    TRY(arena_commit(&review->pool));
    memcpy(points, solution->moves.points, solution->moves.count * sizeof *points);
    move->better = (smx_go_points){points, solution->moves.count};
    return SMX_OK;
}

/* fmin() passes over a NAN, which stands for a result that is not known. */
static smx_status judge_move(const reviewer *work, smx_go_analysis *analysis,
                             smx_go_reviewed_move *move) {
    smx_player player = player_of_colour(move->player);
    double loss = NAN;
    double by_next = NAN;
    for (smx_player winner = SMX_LEFT; winner <= SMX_RIGHT; winner++) {
        double after = 0;
        TRY(analysis_result(analysis, player, move->point, winner, &after));
        loss = fmin(loss, player_sign(player) * (move->results[winner] - after));
        if (work->next_player != move->player) {
            after = work->next_results[winner];
            double fall = player_sign(player) * (move->results[winner] - after);
            by_next = fmin(by_next, fall);
            move->results[winner] = fall < 0 && move->is_estimated ? after : move->results[winner];
        }
    }
    loss = fmin(loss, by_next);
    move->loss = loss > 0 ? loss : 0;
    move->most_loss =
        work->review->is_estimated || move->is_estimated ? fmax(move->loss, by_next) : move->loss;
    work->review->losses[player] += move->loss;
    return move->loss > 0 ? keep_better_moves(work->review, analysis, move) : SMX_OK;
}

/* Judges the move, unless its point is SMX_GO_NO_POINT, and leaves the results for the one before.
 */
static smx_status examine(reviewer *work, smx_go_analysis *analysis, smx_go_reviewed_move *move) {
    move->is_solved = is_solved(analysis);
    move->is_estimated = move->is_solved && smx_go_is_estimated(analysis);
    for (smx_player winner = SMX_LEFT; move->is_solved && winner <= SMX_RIGHT; winner++) {
        TRY(analysis_result(analysis, player_of_colour(move->player), SMX_GO_NO_POINT, winner,
                            &move->results[winner]));
    }
    if (move->is_solved && move->point != SMX_GO_NO_POINT) {
        TRY(judge_move(work, analysis, move));
    }
    for (int winner = SMX_LEFT; winner <= SMX_RIGHT; winner++) {
        work->next_results[winner] = move->is_solved ? move->results[winner] : (double)NAN;
    }
    work->next_player = move->player;
    work->review->is_estimated = work->review->is_estimated || move->is_estimated;
    work->review->is_whole_game =
        board_is_whole(analysis->board) && !analysis->parts.has_marked_region;
    return SMX_OK;
}

static smx_status review_position(reviewer *work, smx_go_board *board, smx_go_reviewed_move *move) {
    smx_go_analysis *analysis = NULL;
    TRY(analyse_around(work->review->context, work->store, board, work->effort, move->point,
                       &analysis));
    smx_status status = examine(work, analysis, move);
    smx_go_analysis_free(analysis);
    return status;
}

/* From the last move backwards, so that each knows the result after it. Near the time limit, the
 * earlier moves are left unsolved. */
static smx_status review_moves(reviewer *work, smx_go_board *board) {
    smx_go_review *review = work->review;
    review->moves = arena_take(&review->pool, review->count, sizeof *review->moves);
    TRY(arena_commit(&review->pool));
    smx_go_reviewed_move end = {.player = board->info.to_play, .point = SMX_GO_NO_POINT};
    double stop_time = time_after_share(review->context, 0.6);
    TRY(review_position(work, board, &end));
    for (size_t back = 1; back <= review->count; back++) {
        recorded_move played = board_move_at(board, board->moves.count - back);
        smx_go_reviewed_move *move = &review->moves[review->count - back];
        *move = (smx_go_reviewed_move){board->info.move_number + 1 - (int)back, played.player,
                                       played.point};
        if (stop_time > 0 && clock_seconds() > stop_time) {
            continue;
        }
        smx_go_board *before = NULL;
        smx_status status =
            board_before_move(review->context, board, board->moves.count - back, &before);
        if (status == SMX_OK) {
            status = review_position(work, before, move);
        }
        smx_go_board_free(before);
        TRY(status);
    }
    return SMX_OK;
}

smx_status smx_go_review_new(smx_context *context, smx_store *store, smx_go_board *board,
                             uint64_t count, uint64_t effort, smx_go_review **review) {
    *review = NULL;
    TRY(smx_go_check_komi(context, board));
    if (board->moves.count == 0 || count == 0) {
        return FAIL(context, SMX_BAD_INPUT, "there are no moves to review");
    }
    smx_go_review *made = calloc(1, sizeof *made);
    if (made == NULL) {
        return OUT_OF_MEMORY(context);
    }
    *made = (smx_go_review){context, board, arena_start(context),
                            .count = count < board->moves.count ? count : board->moves.count};
    smx_status status = review_moves(&(reviewer){made, store, effort}, board);
    if (status != SMX_OK) {
        smx_go_review_free(made);
        return status;
    }
    *review = made;
    return SMX_OK;
}

void smx_go_review_free(smx_go_review *review) {
    if (review != NULL) {
        arena_free(&review->pool);
        free(review);
    }
}

const smx_go_reviewed_move *smx_go_review_at(const smx_go_review *review, size_t index) {
    return index < review->count ? &review->moves[index] : NULL;
}

void add_result_before(text_builder *text, const smx_go_reviewed_move *move) {
    text_add(text, "%s", spell_score(move->results[SMX_RIGHT]).text);
    if (move->results[SMX_LEFT] != move->results[SMX_RIGHT]) {
        text_add(text, " to %s", spell_score(move->results[SMX_LEFT]).text);
    }
}

void add_review_conclusion(text_builder *text, const smx_go_review *review) {
    size_t solved = 0;
    for (size_t i = 0; i < review->count; i++) {
        solved += review->moves[i].is_solved;
    }
    text_add(text, "Points lost in %zu move%s: %g by Black, %g by White.\n", solved,
             solved == 1 ? "" : "s", review->losses[SMX_LEFT], review->losses[SMX_RIGHT]);
    if (solved < review->count) {
        text_add(text, "The other positions are too open to solve within the limits.\n");
    }
    if (!review->is_whole_game) {
        text_add(text, "The results are for a part of the board, not for the game.\n");
    }
    if (review->is_estimated) {
        text_add(text, "Life and territory were estimated for each position, and may be wrong.\n");
    }
}
