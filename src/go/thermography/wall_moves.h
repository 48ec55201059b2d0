/* The step of the search for walls that tries one player's moves in one position. */
#ifndef SUPERMEX_GO_THERMOGRAPHY_WALL_MOVES_H
#define SUPERMEX_GO_THERMOGRAPHY_WALL_MOVES_H

#include "go/thermography/wall_search.h"

typedef struct option {
    scored_position after;
    uint32_t node; /* NO_RECORD until it is needed */
    uint32_t hash;
    int point;
    int rank;
    least_score least[2]; /* of each player, for want of a node */
} option;

/* A question to the player who has the turn. */
typedef struct question {
    smx_player player;
    int64_t temperature;
    int64_t score;
} question;

/* The other player gets this score exactly if the first does not get the one asked for. */
static inline int64_t refuting(int64_t score) {
    return 1 - score;
}

static inline void raise_wall(wall_store *walls, _Atomic wall *bound, wall proved) {
    wall known = *bound;
    wall raised;
    do {
        raised = wall_max(walls, known, proved);
    } while (walls->status == SMX_OK && !is_same_wall(raised, known) &&
             !atomic_compare_exchange_weak(bound, &known, raised));
}

/* Whether the bounds on the player's scaffold leave the question to a search of the moves. */
static inline bool is_open(const wall_store *walls, const wall_node *node, question asked) {
    return wall_at(walls, node->own_move[asked.player], asked.temperature) < asked.score &&
           wall_at(walls, node->other_move[other_player(asked.player)], asked.temperature) <
               refuting(asked.score);
}

/* Raises the player's walls as far as the scaffolds allow. */
void update_walls(wall_store *walls, wall_node *node, smx_player player);

/* Raises one of the two bounds on the player's scaffold, so that they answer the question, unless
 * that takes more than `most_moves`. */
smx_status try_moves(wall_search *search, wall_node *node, question asked, int most_moves);

/* As wall_search_reaches(), on this thread. */
smx_status answer_question(wall_search *search, uint32_t index, question asked, bool *reaches);

#endif
