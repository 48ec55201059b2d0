#include "go/thermography/region_thermographs.h"

#include <math.h>
#include <stdlib.h>

#include "base/integers.h"
#include "base/team.h"
#include "go/play/analysis.h"
#include "go/regions/effort.h"

smx_go_fraction fraction_of(int64_t units) {
    int64_t common = (int64_t)gcd_u64((uint64_t)llabs(units), ONE_POINT);
    return (smx_go_fraction){units / common, ONE_POINT / common};
}

int64_t units_of(smx_go_fraction fraction) {
    return fraction.numerator * (ONE_POINT / fraction.denominator);
}

void free_thermographs(region_thermographs *region) {
    for (size_t i = 0; i < COUNT_OF(region->searches); i++) {
        wall_search_free(&region->searches[i]);
    }
}

/* ---- Searching ---- */

typedef struct search_task {
    region_state *region;
    int komaster;
} search_task;

typedef struct task_list {
    smx_context *context;
    vector tasks;
    _Atomic size_t next;
    _Atomic int spare_threads; /* that have no task left, and help with the long ones */
    double stop_times[2];      /* for solving, and for narrowing ranges */
} task_list;

/* For a search that has no memory to start with. */
static thermograph widest_ranges(const local_rules *rules, const local_position *position) {
    int64_t black = local_ceiling(rules, position, SMX_LEFT) / 2 * ONE_POINT;
    int64_t white = local_ceiling(rules, position, SMX_RIGHT) / 2 * ONE_POINT;
    return (thermograph){.least_mast = {-white, -black}, .temperature = {0, black + white}};
}

static smx_status run_task(task_list *list, search_task task) {
    region_thermographs *region = &task.region->thermographs;
    wall_search *search = &region->searches[task.komaster];
    uint32_t *root = &region->roots[task.komaster];
    scored_position start = without_territory(task.region->rules, &task.region->start, 0);
    smx_status status = wall_search_start(search, list->context, task.region->rules, task.komaster,
                                          region->efforts[task.komaster]);
    status = status == SMX_OK ? wall_search_find(search, &start.position, root) : status;
    if (status == SMX_OUT_OF_MEMORY) {
        region->found[task.komaster] = widest_ranges(task.region->rules, &start.position);
        wall_search_free(search);
        return SMX_OK;
    }
    TRY(status);
    search->stop_time = list->stop_times[0];
    search->last_stop_time = list->stop_times[1];
    search->spare_threads = &list->spare_threads;
    status = find_thermograph(search, *root, &region->found[task.komaster]);
    search->spare_threads = NULL;
    search->stop_time = 0;
    if (!region->found[task.komaster].is_solved) {
        wall_search_free(search);
    }
    return status;
}

static smx_status run_tasks(team *workers, int member, void *work) {
    (void)member;
    task_list *list = work;
    for (size_t i = list->next++; i < list->tasks.count && workers->status == SMX_OK;
         i = list->next++) {
        TRY(run_task(list, ((const search_task *)list->tasks.items)[i]));
    }
    list->spare_threads++;
    return SMX_OK;
}

/* So that the small regions are solved whatever the time limit. */
static int by_rising_size(const void *a, const void *b) {
    return point_count(((const search_task *)a)->region->start.points) -
           point_count(((const search_task *)b)->region->start.points);
}

smx_status search_thermographs(smx_go_analysis *analysis, double share_of_time) {
    smx_context *context = analysis->cache.context;
    task_list list = {.context = context,
                      .tasks = VECTOR_OF(search_task, context),
                      .stop_times = {time_after_share(context, share_of_time * 0.9),
                                     time_after_share(context, share_of_time)}};
    bool has_memory = true;
    for (int area = 0; area < analysis->parts.area_count; area++) {
        region_thermographs *region = &analysis->regions[area].thermographs;
        for (int komaster = 0; komaster <= NO_KOMASTER; komaster++) {
            search_task task = {&analysis->regions[area], komaster};
            if (region->efforts[komaster] > 0 && region->searches[komaster].rules == NULL) {
                has_memory = has_memory && vector_append(&list.tasks, &task, 1);
            }
        }
    }
    smx_status status = has_memory ? SMX_OK : OUT_OF_MEMORY(context);
    if (has_memory && list.tasks.count > 0) {
        qsort(list.tasks.items, list.tasks.count, sizeof(search_task), by_rising_size);
        int busy = (int)min_i64(context->threads, (int64_t)list.tasks.count);
        list.spare_threads = context->threads - busy;
        status = team_run(busy, run_tasks, &list);
    }
    vector_free(&list.tasks);
    return status;
}

/* ---- Showing ---- */

static smx_go_range range_of(int64_t least, int64_t most) {
    return (smx_go_range){fraction_of(least), fraction_of(most)};
}

static smx_status list_corners(smx_go_analysis *analysis, const region_thermographs *region,
                               int komaster, smx_player player, shown_thermograph *shown) {
    const wall_search *search = &region->searches[komaster];
    const wall_store *walls = &search->walls;
    wall side = wall_node_at(search, region->roots[komaster])->first[player];
    int64_t top = max_i64(region->found[komaster].temperature[0], 0);
    size_t most = 1;
    for (int64_t end = 0; end < top; end = wall_next_corner(walls, side, end)) {
        most++;
    }
    shown->corners[player] = arena_take(&analysis->pool, most, sizeof(smx_go_corner));
    TRY(arena_commit(&analysis->pool));
    for (int64_t temperature = 0;;
         temperature = min_i64(wall_next_corner(walls, side, temperature), top)) {
        int64_t score = player_sign(player) * wall_at(walls, side, temperature);
        shown->corners[player][shown->corner_counts[player]++] = (smx_go_corner){
            fraction_of(temperature), fraction_of(score + region->points * ONE_POINT)};
        if (temperature == top) {
            return SMX_OK;
        }
    }
}

static smx_status show_search(smx_go_analysis *analysis, region_state *state, int komaster) {
    region_thermographs *region = &state->thermographs;
    const thermograph *found = &region->found[komaster];
    shown_thermograph *shown = &region->shown[komaster];
    int64_t points = region->points * ONE_POINT;
    shown->figures = (smx_go_thermograph){
        .is_solved = found->is_solved,
        .mast =
            range_of(points + found->least_mast[SMX_LEFT], points - found->least_mast[SMX_RIGHT]),
        .temperature =
            range_of(max_i64(found->temperature[0], 0), max_i64(found->temperature[1], 0)),
    };
    for (smx_player player = SMX_LEFT; found->is_solved && player <= SMX_RIGHT; player++) {
        shown->figures.initiative[player] = found->temperature[0] < 0    ? SMX_GO_FINISHED
                                            : found->temperature[0] == 0 ? SMX_GO_DAME
                                            : found->is_sente[player]    ? SMX_GO_SENTE
                                                                         : SMX_GO_GOTE;
        TRY(analysis_list_points(analysis, state->rules, found->best[player],
                                 &shown->figures.best[player]));
        TRY(found->has_walls ? list_corners(analysis, region, komaster, player, shown) : SMX_OK);
    }
    return SMX_OK;
}

/* A number is rounded outwards if it is finer than the unit, as in a very long corridor. */
static smx_status range_of_game(const game_cache *cache, smx_game number, smx_go_range *range) {
    double value = 0;
    TRY(smx_game_to_double(cache->context, cache->store, number, &value));
    int64_t steps = ONE_POINT & -ONE_POINT;
    int64_t below = (int64_t)floor(value * (double)steps);
    smx_game rounded = SMX_ZERO;
    TRY(smx_game_number(cache->context, cache->store, below, (uint32_t)__builtin_ctzll(ONE_POINT),
                        &rounded));
    int64_t step = ONE_POINT / steps;
    *range = rounded == number ? range_of(below * step, below * step)
                               : range_of((below - 1) * step, (below + 1) * step);
    return SMX_OK;
}

/* The value also knows that a seki has no territory, so its figures are the ones to show. */
static smx_status show_value(const game_cache *cache, const smx_go_figures *figures,
                             shown_thermograph *shown) {
    smx_go_thermograph *own = &shown->figures;
    smx_go_thermograph searched = *own;
    TRY(range_of_game(cache, figures->count, &own->mast));
    TRY(range_of_game(cache, figures->miai, &own->temperature));
    if (searched.is_solved && units_of(searched.mast.least) == units_of(own->mast.least) &&
        units_of(searched.temperature.least) == units_of(own->temperature.least)) {
        return SMX_OK;
    }
    own->is_solved = units_of(own->mast.least) == units_of(own->mast.most) &&
                     units_of(own->temperature.least) == units_of(own->temperature.most);
    for (int player = SMX_LEFT; player <= SMX_RIGHT; player++) {
        smx_go_initiative initiative = figures->initiative[player];
        own->initiative[player] = initiative == SMX_GO_AMBIGUOUS ? SMX_GO_GOTE : initiative;
        own->best[player] = figures->best[player];
        shown->corner_counts[player] = 0;
    }
    return SMX_OK;
}

/* At best a player captures every enemy stone, and has every other point as territory. */
static void show_unsearched(const smx_go_board *board, const smx_go_region *region,
                            shown_thermograph *shown) {
    int64_t most[2] = {(int64_t)region->empty_count, (int64_t)region->empty_count};
    for (size_t i = 0; i < region->points.count; i++) {
        smx_go_colour stone = smx_go_stone(board, region->points.points[i]);
        most[SMX_LEFT] += 2 * (stone == SMX_GO_WHITE);
        most[SMX_RIGHT] += 2 * (stone == SMX_GO_BLACK);
    }
    shown->figures.mast = (smx_go_range){{-most[SMX_RIGHT], 1}, {most[SMX_LEFT], 1}};
    shown->figures.temperature = (smx_go_range){{0, 1}, {most[SMX_LEFT] + most[SMX_RIGHT], 1}};
}

smx_status show_thermographs(smx_go_analysis *analysis, size_t index) {
    region_state *state = &analysis->regions[index];
    region_thermographs *region = &state->thermographs;
    shown_thermograph *no_threats = &region->shown[NO_KOMASTER];
    smx_go_region_kind kind = state->region.kind;
    if (region->efforts[NO_KOMASTER] > 0) {
        TRY(show_search(analysis, state, NO_KOMASTER));
    } else {
        show_unsearched(analysis->board, &state->region, no_threats);
    }
    if (kind == SMX_GO_UNSETTLED || kind == SMX_GO_SEKI || kind == SMX_GO_SETTLED) {
        TRY(show_value(&analysis->cache, &state->region.figures[SMX_LEFT], no_threats));
    }
    for (int komaster = SMX_LEFT; komaster <= SMX_RIGHT; komaster++) {
        if (region->efforts[komaster] > 0) {
            TRY(show_search(analysis, state, komaster));
        } else if (region->ko == SMX_GO_NO_KO) {
            region->shown[komaster] = *no_threats;
        } else {
            show_unsearched(analysis->board, &state->region, &region->shown[komaster]);
        }
        wall_search_free(&region->searches[komaster]);
    }
    return SMX_OK;
}

/* ---- The public calls ---- */

const smx_go_thermograph *smx_go_region_thermograph(const smx_go_analysis *analysis, size_t index,
                                                    smx_go_komaster komaster) {
    const smx_go_region *region = smx_go_region_at(analysis, index);
    if (region == NULL || region->kind == SMX_GO_OPEN || (unsigned)komaster > SMX_GO_NO_THREATS) {
        return NULL;
    }
    return &analysis->regions[index].thermographs.shown[komaster].figures;
}

smx_go_ko_kind smx_go_region_ko(const smx_go_analysis *analysis, size_t index) {
    return index < smx_go_region_count(analysis) ? analysis->regions[index].thermographs.ko
                                                 : SMX_GO_KO_UNDECIDED;
}

const smx_go_corner *smx_go_corner_at(const smx_go_thermograph *figures, smx_player player,
                                      size_t index) {
    const shown_thermograph *shown = (const shown_thermograph *)figures;
    bool exists = (unsigned)player <= SMX_RIGHT && index < shown->corner_counts[player];
    return exists ? &shown->corners[player][index] : NULL;
}

/* So large a total, as from a million prisoners, is rounded outwards if it has a long fraction. */
static smx_go_fraction wide_fraction_of(int128 units, int rounding) {
    int64_t whole = (int64_t)(units / ONE_POINT);
    smx_go_fraction part = fraction_of((int64_t)(units % ONE_POINT));
    int128 numerator = (int128)whole * part.denominator + part.numerator;
    return numerator == (int64_t)numerator ? (smx_go_fraction){(int64_t)numerator, part.denominator}
                                           : (smx_go_fraction){whole + rounding, 1};
}

smx_go_range smx_go_total_mast(const smx_go_analysis *analysis, bool only_solved) {
    int128 least = (int128)board_score_offset(analysis->board) * ONE_POINT;
    int128 most = least;
    for (size_t i = 0; i < smx_go_region_count(analysis); i++) {
        const smx_go_thermograph *part = smx_go_region_thermograph(analysis, i, SMX_GO_NO_THREATS);
        if (part != NULL && (part->is_solved || !only_solved)) {
            least += units_of(part->mast.least);
            most += units_of(part->mast.most);
        }
    }
    return (smx_go_range){wide_fraction_of(least, -1), wide_fraction_of(most, 1)};
}
