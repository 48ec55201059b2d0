#include "go/play/region_efforts.h"

#include "go/play/region_search.h"

/* Efforts are in positions whose moves are listed, and hold unless the caller gives one. */
enum {
    /* The large regions of a board share this for their thermographs. */
    THERMOGRAPH_EFFORT = 10000000,
    LARGE_REGION = 14, /* points outside corridors */

    /* Every two such empty points beyond these halve the effort, down to the least: so large a
     * region is either easy or hopeless. */
    MAX_OPEN_POINTS = 21,
    MAX_INNER_POINTS = 15, /* away from the wall, if one player encloses it; each halves it */
    LEAST_EFFORT = 20000,
    EFFORT_AFTER_CUTTING = 400000, /* a game has many regions, each small by then */

    /* A value gets its full effort up to these sizes, and then half as much for each further point.
     * Users rely on the values that this gives, so only a hopeless search may get less. */
    FULL_VALUE_EFFORT = 20000000,
    MAX_WIDE_POINTS = 16,
    MAX_INNER_POINTS_FOR_VALUE = 12,
    LEAST_VALUE_EFFORT = 40000,

    /* A region of any size gets this much for its value after a cheap thermograph. */
    VALUE_EFFORT = 3000000,
    FINISHED_VALUE_EFFORT = 100000, /* the thermograph says nearly all */
    CHEAP_THERMOGRAPH = 150000,

    /* A corridor adds to the cost of a value only this far. */
    SHALLOW_CORRIDOR = 3,

    /* In a game, the estimate takes over from a costlier search. */
    VALUE_EFFORT_IN_GAME = 200000,

    /* A komaster's thermograph takes about the effort of the first. */
    KOMASTER_FACTOR = 3,
    LEAST_KOMASTER_EFFORT = 400000,
    MOST_KOMASTER_EFFORT = 700000
};

static uint64_t least_of(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static uint64_t most_of(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

static point_set outside_corridors(const region_state *state) {
    const local_position *start = &state->start;
    point_set found =
        start->points & ~(start->beside_safety[SMX_LEFT] | start->beside_safety[SMX_RIGHT]);
    for (point_set rest = start->points; rest != 0; rest &= rest - 1) {
        point_set point = rest & -rest;
        found |= point_count(local_neighbours(state->rules, point)) > 2 ? point : 0;
    }
    return found;
}

static bool is_enclosed(const local_position *start) {
    return start->beside_safety[SMX_LEFT] == 0 || start->beside_safety[SMX_RIGHT] == 0;
}

static bool is_large(const region_state *state) {
    return state->rules != NULL && point_count(outside_corridors(state)) >= LARGE_REGION;
}

static uint64_t count_large_regions(const smx_go_analysis *analysis) {
    uint64_t count = 0;
    for (int area = 0; area < analysis->parts.area_count; area++) {
        count += is_large(&analysis->regions[area]);
    }
    return count;
}

uint64_t thermograph_effort(const smx_go_analysis *analysis, const region_state *state) {
    if (analysis->effort > 0) {
        return analysis->effort;
    }
    if (analysis->is_cutting) {
        return state->has_values ? EFFORT_AFTER_CUTTING : LEAST_EFFORT;
    }
    const local_position *start = &state->start;
    const point_set *beside = start->beside_safety;
    int open = point_count(outside_corridors(state) & empty_points(start));
    int excess = (open - MAX_OPEN_POINTS) / 2;
    if (is_enclosed(start)) {
        excess = point_count(empty_points(start) & ~(beside[SMX_LEFT] | beside[SMX_RIGHT])) -
                 MAX_INNER_POINTS;
    }
    uint64_t effort =
        THERMOGRAPH_EFFORT / (is_large(state) ? most_of(count_large_regions(analysis), 1) : 1);
    effort >>= excess > 0 ? excess : 0;
    return effort > LEAST_EFFORT && !state->is_ko_free ? effort : LEAST_EFFORT;
}

uint64_t full_value_effort(const smx_go_analysis *analysis) {
    return analysis->effort > 0 ? analysis->effort : FULL_VALUE_EFFORT;
}

/* A point is wide if it and three of its neighbours are empty. */
static uint64_t value_effort_by_size(const region_state *state) {
    const local_position *start = &state->start;
    const point_set *beside = start->beside_safety;
    point_set inner = start->points & ~(beside[SMX_LEFT] | beside[SMX_RIGHT]);
    if (is_enclosed(start) && point_count(inner) <= MAX_INNER_POINTS_FOR_VALUE) {
        return FULL_VALUE_EFFORT;
    }
    point_set empty = empty_points(start);
    int wide = 0;
    for (point_set rest = empty; rest != 0; rest &= rest - 1) {
        wide += point_count(local_neighbours(state->rules, rest & -rest) & empty) > 2;
    }
    int excess = point_count(outside_corridors(state) & empty) - MAX_WIDE_POINTS;
    uint64_t effort = (uint64_t)FULL_VALUE_EFFORT >> (excess > 0 ? excess : 0);
    return wide > MAX_WIDE_POINTS ? 0 : most_of(effort, LEAST_VALUE_EFFORT);
}

static uint64_t value_effort_after(const thermograph *found) {
    if (found->is_solved && found->temperature[0] < 0) {
        return FINISHED_VALUE_EFFORT;
    }
    return found->is_solved && found->effort <= CHEAP_THERMOGRAPH ? VALUE_EFFORT : 0;
}

static int count_open_points(const region_state *state) {
    point_set open = outside_corridors(state);
    for (int step = 0; step < SHALLOW_CORRIDOR; step++) {
        open |= local_neighbours(state->rules, open);
    }
    return point_count(open & empty_points(&state->start));
}

/* A value takes many times the effort of the thermograph, unless it is a number, as it often is
 * where one player encloses the region. */
static bool is_value_hopeless(const region_state *state, uint64_t effort) {
    /* By open points: a little under the least ratio that seeded random regions showed. */
    static const uint64_t LEAST_RATIOS[] = {[14] = 8, 11, 16, 24, 35, 100, 150};
    const thermograph *found = &state->thermographs.found[NO_KOMASTER];
    if (is_enclosed(&state->start) || (found->is_solved && found->temperature[0] < 0)) {
        return found->effort > 3 * effort;
    }
    uint64_t open =
        least_of(most_of((uint64_t)count_open_points(state), 14), COUNT_OF(LEAST_RATIOS) - 1);
    return LEAST_RATIOS[open] * found->effort > effort;
}

uint64_t value_effort(smx_go_analysis *analysis, const region_state *state) {
    bool is_corridor = state->is_ko_free || outside_corridors(state) == 0;
    if (analysis->effort > 0 || (is_corridor && !analysis->is_cutting)) {
        return full_value_effort(analysis);
    }
    if (analysis->is_cutting) {
        uint64_t by_size = analysis->is_estimated ? 0 : value_effort_by_size(state);
        return most_of(analysis_trial_effort(analysis, &state->region),
                       least_of(by_size, VALUE_EFFORT_IN_GAME));
    }

    /* A printed problem asks for the miai value, which should not wait long for the value. */
    uint64_t by_size = state->region.gap_count > 0 ? 0 : value_effort_by_size(state);
    uint64_t effort = most_of(value_effort_after(&state->thermographs.found[NO_KOMASTER]), by_size);
    return is_value_hopeless(state, effort) ? 0 : effort;
}

uint64_t komaster_effort(const smx_go_analysis *analysis, const region_state *state) {
    uint64_t spent = state->thermographs.found[NO_KOMASTER].effort;
    if (analysis->effort > 0) {
        return analysis->effort;
    }
    return spent > MOST_KOMASTER_EFFORT
               ? LEAST_EFFORT
               : least_of(KOMASTER_FACTOR * spent + LEAST_KOMASTER_EFFORT, MOST_KOMASTER_EFFORT);
}
