/* The order in which the search for walls tries moves. It changes the time taken, never a result.
 *
 * A move ranks high if it secures points, leaves little to search and none of its stones in atari,
 * and has often worked before: on its point, after the same last move, and among the same
 * neighbours. */
#ifndef SUPERMEX_GO_THERMOGRAPHY_MOVE_RANKS_H
#define SUPERMEX_GO_THERMOGRAPHY_MOVE_RANKS_H

#include "go/regions/move_order.h"

enum {
    KEPT_REPLIES = 3
};

typedef struct move_ranks {
    move_history history[2];
    struct success_count *counts; /* by a hash of the circumstance */
    int count_bits;

    /* By player and point: the points that last refuted a move there, the latest first. */
    int8_t replies[2][SMX_GO_MAX_REGION][KEPT_REPLIES];
} move_ranks;

/* A move that is being ranked. */
typedef struct move_case {
    const local_position *before;
    smx_player player;
    int point;
    int last_point; /* of the move that led here */
} move_case;

smx_status ranks_start(move_ranks *ranks, smx_context *context, bool is_large);

/* Gives a copy of the structure counts of its own. Free it even if this fails. */
smx_status ranks_copy(move_ranks *copy, smx_context *context);
void ranks_free(move_ranks *ranks, smx_context *context);

/* `gain` is what the move has settled for the player, who is also sure of `least` in `after`. */
int rank_move(const move_ranks *ranks, const local_rules *rules, move_case move,
              const local_position *after, int gain, int least);

void note_trial(move_ranks *ranks, const local_rules *rules, move_case move, bool worked);
void note_reply(move_ranks *ranks, move_case move, int reply);

#endif
