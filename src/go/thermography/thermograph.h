/* The figures of a position, read from its walls with as little search as they need. */
#ifndef SUPERMEX_GO_THERMOGRAPHY_THERMOGRAPH_H
#define SUPERMEX_GO_THERMOGRAPHY_THERMOGRAPH_H

#include "go/thermography/wall_search.h"

/* Scores are in units of 1 / ONE_POINT. Arrays are by smx_player, and from that player's side. */
typedef struct thermograph {
    bool is_solved;
    int64_t least_mast[2];
    int64_t temperature[2]; /* the least and the most; negative for a number */
    int64_t stops[2];
    bool is_sente[2];
    point_set best[2];
    uint64_t effort; /* that these took, or that was not enough */
    bool has_walls;  /* the bounds of the search are exact from temperature 0 up */
} thermograph;

/* Black's mast, and the temperature at its foot, which is negative for a number. */
smx_status find_mast(wall_search *search, uint32_t index, int64_t *mast, int64_t *temperature);

/* The moves, or just one, by which the player gets all that the turn is worth at this temperature.
 * There are none if playing elsewhere is better. */
smx_status find_best_moves(wall_search *search, uint32_t index, smx_player player,
                           int64_t temperature, bool wants_all, point_set *best);

/* Spends at most the search's effort. Running out of that or of memory is no failure, but leaves
 * ranges. */
smx_status find_thermograph(wall_search *search, uint32_t index, thermograph *found);

/* Plays out a number, to see whether stones of both players stay that are not safe. */
smx_status ends_in_seki(wall_search *search, uint32_t index, bool *is_seki);

#endif
