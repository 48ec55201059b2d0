/* Thermographs by a search with cutoffs, which needs no canonical forms.
 *
 * A wall tells what a player gets when every move is taxed by the temperature t. The search only
 * ever asks whether a player who moves first at t gets some score. One good move shows that the
 * player does; the opposite needs an answer to every move, as in alpha-beta. If neither player
 * gains by moving at t, the question is decided by who first does as t falls.
 *
 * What a position keeps of each proof is a whole function of t: a lower bound on a scaffold, made
 * by the usual rules from the bounds of the options that were looked at. So one proof settles many
 * later questions, a search that is cut short still has true bounds, and where the two players'
 * bounds meet, the wall is exact. */
#ifndef SUPERMEX_GO_THERMOGRAPHY_WALL_SEARCH_H
#define SUPERMEX_GO_THERMOGRAPHY_WALL_SEARCH_H

#include "base/pacer.h"
#include "go/thermography/ko_rules.h"
#include "go/thermography/least_score.h"
#include "go/thermography/move_ranks.h"
#include "go/thermography/walls.h"

/* Each wall is the least that a player gets, from that player's side. Arrays are by smx_player. */
typedef struct wall_node {
    local_position position;
    _Atomic wall own_move[2];   /* the scaffold on which the player must move */
    _Atomic wall other_move[2]; /* and that on which the other must */
    _Atomic wall first[2];      /* when the player has the turn, and may play elsewhere */
    _Atomic wall second[2];
    _Atomic int8_t killer_move[2]; /* the point that last worked, or -1 */
    _Atomic uint16_t visitors;     /* the threads that are trying its moves, if they are a team */
    bool has_several_parts;
} wall_node;

/* A position less the parts that are plainly territory, and the points that Black has besides. */
typedef struct scored_position {
    local_position position;
    int points;
} scored_position;

typedef struct wall_search {
    const local_rules *rules;
    int komaster;
    pacer pace;
    uint64_t effort_left;  /* in positions whose moves are listed */
    double stop_time;      /* at which the effort counts as spent; 0 for none */
    double last_stop_time; /* the same, for narrowing the ranges of a search that has failed */
    int depth;
    bool has_met_ko;
    wall_store walls;
    shared_records *nodes;
    vector options; /* a stack of those of the positions being searched */
    move_ranks ranks;
    int last_point;  /* of the move that led to the position being searched */
    wall dame_taken; /* the loss from a dame, which is none above temperature 0 */

    _Atomic int *spare_threads;        /* that a long question may borrow; NULL for none */
    const _Atomic bool *round_is_over; /* NULL unless it is one of a team */
    bool was_long;                     /* so what its tables hold may depend on the threads */
} wall_search;

/* Free it even if this fails. */
smx_status wall_search_start(wall_search *search, smx_context *context, const local_rules *rules,
                             int komaster, uint64_t effort);
void wall_search_free(wall_search *search);

static inline wall_node *wall_node_at(const wall_search *search, uint32_t index) {
    return shared_record_at(search->nodes, index);
}

/* Some of its connected parts. */
local_position position_within(const local_position *position, point_set points);

scored_position without_territory(const local_rules *rules, const local_position *position,
                                  int points);

/* What the player gets without any search. */
wall least_wall(wall_search *search, const local_position *position, smx_player player,
                least_score least);

/* Adds the position if it is new. */
smx_status wall_search_find(wall_search *search, const local_position *position, uint32_t *index);

/* Whether the player, with the turn at this temperature, gets the score. This and the next fail
 * with SMX_TOO_LARGE when the effort is spent; the bounds stay true. */
smx_status wall_search_reaches(wall_search *search, uint32_t index, smx_player player,
                               int64_t temperature, int64_t score, bool *reaches);

/* What the player gets, with the turn at this temperature. */
smx_status wall_search_score(wall_search *search, uint32_t index, smx_player player,
                             int64_t temperature, int64_t *score);

#endif
