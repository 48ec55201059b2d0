/* Walls and scaffolds of thermographs: continuous, piecewise linear functions of the temperature,
 * with whole slopes. Those that differ by a whole line have one shape, which is stored once. A
 * search meets few shapes, so most operations on them have been done before. */
#ifndef SUPERMEX_GO_THERMOGRAPHY_WALLS_H
#define SUPERMEX_GO_THERMOGRAPHY_WALLS_H

#include <supermex/values.h>

#include "go/thermography/shared_records.h"

/* Scores and temperatures are whole multiples of 1 / ONE_POINT, whose factors are 2^30, 3^6, 5^2
 * and 7. The bounds of a long search have corners between two such temperatures, where its answer
 * has none. So a wall is defined at those temperatures alone, and a piece of the least width joins
 * them across such a corner. Only a mast that starts there is rounded. */
#define ONE_POINT (INT64_C(127575) << 30)

/* At -1, filling one's own territory is free. No move in a region gains as much as the highest. */
#define LOWEST_TEMPERATURE (-ONE_POINT)
#define HIGHEST_TEMPERATURE (256 * ONE_POINT)

/* A shape plus the line points + slope * t. */
typedef struct wall {
    _Alignas(8) uint32_t shape; /* the number of its lowest piece */
    int16_t points;
    int16_t slope;
} wall;

enum {
    BEYOND_ALL_SCORES = 4096
};

/* The first shape of every store is the level line at 0. */
static inline wall level_wall(int points) {
    return (wall){.points = (int16_t)points};
}

#define BELOW_ALL_WALLS level_wall(-BEYOND_ALL_SCORES)
#define ABOVE_ALL_WALLS level_wall(BEYOND_ALL_SCORES)

/* The line intercept + slope * t, up to the temperature `end`. It has no padding. */
typedef struct wall_piece {
    int64_t end;
    int64_t intercept;
    int32_t slope;
    uint32_t above; /* NO_RECORD after the last */
} wall_piece;

/* After a failure, `status` says why, and every function returns some wall that means nothing. */
typedef struct wall_store {
    smx_context *context;
    smx_status status;
    shared_records *pieces;
    struct remembered_result *results;
    int result_bits;
} wall_store;

/* Free it even if this fails. */
smx_status walls_start(wall_store *store, smx_context *context, bool is_large);
void walls_free(wall_store *store);

/* Whether a score or temperature is exact. One that rests on a rounded mast has nearly all of
 * ONE_POINT as its denominator. */
bool is_exact_figure(int64_t figure);

/* Fails with SMX_TOO_LARGE, for a figure that walls cannot hold. */
smx_status walls_too_fine(const wall_store *store);

/* Makes a copy of a store fit for another thread, with the same walls. Undo it even if it fails. */
smx_status walls_share(wall_store *copy);
void walls_unshare(wall_store *copy);

static inline bool is_same_wall(wall a, wall b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

static inline int64_t piece_at(const wall_piece *piece, int64_t temperature) {
    return piece->intercept + piece->slope * temperature;
}

/* The lowest piece that goes up to this temperature. */
static inline wall_piece wall_piece_at(const wall_store *store, wall function,
                                       int64_t temperature) {
    const wall_piece *piece = shared_record_at(store->pieces, function.shape);
    while (piece->end < temperature) {
        piece = shared_record_at(store->pieces, piece->above);
    }
    return (wall_piece){piece->end, piece->intercept + function.points * ONE_POINT,
                        piece->slope + function.slope, piece->above};
}

static inline int64_t wall_at(const wall_store *store, wall function, int64_t temperature) {
    wall_piece piece = wall_piece_at(store, function, temperature);
    return piece_at(&piece, temperature);
}

/* The first corner above a temperature, or HIGHEST_TEMPERATURE. */
static inline int64_t wall_next_corner(const wall_store *store, wall function,
                                       int64_t temperature) {
    return wall_piece_at(store, function, temperature + 1).end;
}

/* Adds points + slope * t. */
static inline wall wall_shift(wall function, int points, int slope) {
    return (wall){function.shape, (int16_t)(function.points + points),
                  (int16_t)(function.slope + slope)};
}

wall wall_max(wall_store *store, wall a, wall b);
wall wall_min(wall_store *store, wall a, wall b);
wall wall_sum(wall_store *store, wall a, wall b);

/* What a player gets when the other has the move, from the scaffolds for the player's own move
 * and for the other's, both scored from the player's side. Higher scaffolds never lower it. A
 * mast is rounded in White's favour, so that the two players' walls agree. */
wall wall_from_scaffolds(wall_store *store, smx_player player, wall own_move, wall other_move);

/* The lowest temperature from which the wall is at least `score` all the way up to `top`, or
 * top + 1. */
int64_t wall_holds_from(const wall_store *store, wall function, int64_t score, int64_t top);

/* The first temperature from `start` to `top` at which the wall is lowest. */
int64_t wall_lowest_at(const wall_store *store, wall function, int64_t start, int64_t top);

/* The highest temperature at which the wall is at least `score`, or LOWEST_TEMPERATURE - 1. */
int64_t wall_last_reaches(const wall_store *store, wall function, int64_t score);

#endif
