#include "go/thermography/thermograph.h"

#include "base/integers.h"
#include "go/regions/point_sets.h"

enum {
    SHARE_FOR_RANGES = 16, /* the part of the effort that is kept for each end of a range */
    LEAST_EFFORT_FOR_WALLS = 20000,
    MOST_EFFORT_FOR_WALLS = 300000
};

/* Raises `*temperature` until the player gains nothing by having the turn, there or above. */
static smx_status rise_to_mast(wall_search *search, uint32_t index, smx_player player, int64_t mast,
                               int64_t *temperature) {
    const wall_store *walls = &search->walls;
    const wall_node *node = wall_node_at(search, index);
    for (;;) {
        bool gains = false;
        *temperature =
            max_i64(*temperature, wall_last_reaches(walls, node->first[player], mast + 1) + 1);
        if (*temperature > HIGHEST_TEMPERATURE) {
            return FAIL(search->pace.context, SMX_TOO_LARGE, "a thermograph has no mast");
        }
        TRY(wall_search_reaches(search, index, player, *temperature, mast + 1, &gains));
        int64_t doubtful =
            wall_holds_from(walls, node->second[other_player(player)], -mast, HIGHEST_TEMPERATURE);
        if (!gains && doubtful <= *temperature) {
            return SMX_OK;
        }
        if (!gains) {
            TRY(wall_search_reaches(search, index, player, doubtful - 1, mast + 1, &gains));
        }
    }
}

smx_status find_mast(wall_search *search, uint32_t index, int64_t *mast, int64_t *temperature) {
    TRY(wall_search_score(search, index, SMX_LEFT, HIGHEST_TEMPERATURE, mast));
    *temperature = -1;
    TRY(rise_to_mast(search, index, SMX_LEFT, *mast, temperature));
    TRY(rise_to_mast(search, index, SMX_RIGHT, -*mast, temperature));
    bool is_exact = is_exact_figure(*mast) && is_exact_figure(max_i64(*temperature, 0));
    return is_exact ? SMX_OK : walls_too_fine(&search->walls);
}

static smx_status move_reaches(wall_search *search, const local_move *move, smx_player player,
                               int64_t temperature, int64_t score, bool *reaches) {
    scored_position after = without_territory(search->rules, &move->after, move->gain);
    int64_t needed = score + temperature - player_sign(player) * after.points * ONE_POINT;
    uint32_t index = 0;
    bool is_refuted = false;
    TRY(wall_search_find(search, &after.position, &index));
    TRY(wall_search_reaches(search, index, other_player(player), temperature, 1 - needed,
                            &is_refuted));
    *reaches = !is_refuted;
    return SMX_OK;
}

smx_status find_best_moves(wall_search *search, uint32_t index, smx_player player,
                           int64_t temperature, bool wants_all, point_set *best) {
    const wall_node *node = wall_node_at(search, index);
    int64_t score = 0;
    TRY(wall_search_score(search, index, player, temperature, &score));
    int killer = (int)node->killer_move[player];
    point_set likeliest = killer >= 0 ? (point_set)1 << killer : 0;
    if (search->was_long) {
        /* The killer may depend on the threads, and the chosen move must not. */
        likeliest =
            node->position.beside_safety[SMX_LEFT] & node->position.beside_safety[SMX_RIGHT];
    }
    *best = 0;
    for (point_set rest = empty_points(&node->position); rest != 0 && (wants_all || *best == 0);) {
        point_set stone = lowest((rest & likeliest) != 0 ? rest & likeliest : rest);
        local_move move;
        bool reaches = false;
        rest &= ~stone;
        if (ko_play(search->rules, &node->position, player, search->komaster, stone, &move)) {
            TRY(move_reaches(search, &move, player, temperature, score, &reaches));
        }
        *best |= reaches ? stone : 0;
    }
    return SMX_OK;
}

static smx_status find_figures(wall_search *search, uint32_t index, thermograph *found) {
    int64_t mast = 0;
    int64_t temperature = 0;
    TRY(find_mast(search, index, &mast, &temperature));
    *found = (thermograph){.least_mast = {mast, -mast},
                           .temperature = {temperature, temperature},
                           .stops = {mast, -mast}};
    for (smx_player player = SMX_LEFT; temperature >= 0 && player <= SMX_RIGHT; player++) {
        int64_t just_below = max_i64(temperature - 1, 0);
        int64_t score = 0;
        TRY(wall_search_score(search, index, player, 0, &found->stops[player]));
        TRY(wall_search_score(search, index, player, just_below, &score));
        TRY(find_best_moves(search, index, player, just_below, true, &found->best[player]));
        if (found->best[player] == 0) {
            TRY(find_best_moves(search, index, player, temperature, true, &found->best[player]));
        }
        found->is_sente[player] = temperature > 0 && score == found->least_mast[player];
    }
    found->is_solved = true;
    return SMX_OK;
}

static bool has_exact_corners(const wall_store *walls, wall side) {
    for (int64_t corner = 0; corner < HIGHEST_TEMPERATURE;
         corner = wall_next_corner(walls, side, corner)) {
        if (!is_exact_figure(corner) || !is_exact_figure(wall_at(walls, side, corner))) {
            return false;
        }
    }
    return true;
}

/* Asks for the score wherever the two bounds on the player's wall have a corner apart. */
static smx_status complete_wall(wall_search *search, uint32_t index, smx_player player) {
    wall_store *walls = &search->walls;
    const wall_node *node = wall_node_at(search, index);
    for (;;) {
        wall gap = wall_sum(walls, node->first[player], node->second[other_player(player)]);
        TRY(walls->status);
        wall_piece piece = wall_piece_at(walls, gap, 0);
        while (piece_at(&piece, piece.end) >= 0) {
            if (piece.above == NO_RECORD) {
                return has_exact_corners(walls, node->first[player]) ? SMX_OK
                                                                     : walls_too_fine(walls);
            }
            piece = wall_piece_at(walls, gap, piece.end + 1);
        }
        int64_t score = 0;
        TRY(wall_search_score(search, index, player, piece.end, &score));
    }
}

/* The questions that are far from the mast are the cheap ones. */
static smx_status raise_least_mast(wall_search *search, uint32_t index, smx_player player) {
    const wall_node *node = wall_node_at(search, index);
    for (bool reaches = true; reaches;) {
        int64_t least = wall_at(&search->walls, node->first[player], HIGHEST_TEMPERATURE);
        TRY(wall_search_reaches(search, index, player, HIGHEST_TEMPERATURE,
                                (floor_div(least, ONE_POINT) + 1) * ONE_POINT, &reaches));
    }
    return SMX_OK;
}

static int64_t round_up(int64_t temperature) {
    return -floor_div(-temperature, ONE_POINT / 2) * (ONE_POINT / 2);
}

/* A position is hot where the players' first moves are together worth something, and cold where
 * neither's move can beat the least that the mast may be. */
static void read_ranges(wall_search *search, const wall_node *node, thermograph *found) {
    wall_store *walls = &search->walls;
    wall width = wall_sum(walls, node->first[SMX_LEFT], node->first[SMX_RIGHT]);
    int64_t hot_below = walls->status == SMX_OK ? wall_last_reaches(walls, width, 1) + 1 : 0;
    *found = (thermograph){.temperature = {max_i64(hot_below, 0), 0}, .effort = found->effort};
    for (smx_player player = SMX_LEFT; player <= SMX_RIGHT; player++) {
        int64_t mast = wall_at(walls, node->first[player], HIGHEST_TEMPERATURE);
        int64_t cold_from = wall_holds_from(walls, node->other_move[other_player(player)], -mast,
                                            HIGHEST_TEMPERATURE);
        int64_t most = local_ceiling(search->rules, &node->position, player) / 2 * ONE_POINT;
        found->least_mast[player] = mast;
        found->temperature[1] =
            max_i64(found->temperature[1], round_up(min_i64(cold_from, most - mast)));
    }
}

static smx_status unless_at_limit(smx_status status) {
    return status == SMX_TOO_LARGE || status == SMX_OUT_OF_MEMORY ? SMX_OK : status;
}

smx_status find_thermograph(wall_search *search, uint32_t index, thermograph *found) {
    uint64_t share = search->effort_left / SHARE_FOR_RANGES;
    uint64_t allowed = search->effort_left - 2 * share;
    search->effort_left = allowed;
    found->is_solved = false;
    TRY(unless_at_limit(find_figures(search, index, found)));
    found->effort = allowed - search->effort_left;
    if (found->is_solved) {
        uint64_t extra = found->effort / 4 + LEAST_EFFORT_FOR_WALLS;
        extra = extra < MOST_EFFORT_FOR_WALLS ? extra : MOST_EFFORT_FOR_WALLS;
        search->effort_left = extra < search->effort_left ? extra : search->effort_left;
        smx_status status = complete_wall(search, index, SMX_LEFT);
        status = status == SMX_OK ? complete_wall(search, index, SMX_RIGHT) : status;
        found->has_walls = status == SMX_OK;
        return unless_at_limit(status);
    }
    search->stop_time = search->last_stop_time;
    for (smx_player player = SMX_LEFT; player <= SMX_RIGHT; player++) {
        search->effort_left = share;
        TRY(unless_at_limit(raise_least_mast(search, index, player)));
    }
    read_ranges(search, wall_node_at(search, index), found);
    return SMX_OK;
}

/* At the lowest temperature it costs nothing to take dead stones off the board. */
smx_status ends_in_seki(wall_search *search, uint32_t index, bool *is_seki) {
    smx_player player = SMX_LEFT;
    for (int passes = 0; passes < 2; player = other_player(player)) {
        point_set best = 0;
        local_move move;
        TRY(find_best_moves(search, index, player, LOWEST_TEMPERATURE, false, &best));
        passes = best != 0 ? 0 : passes + 1;
        local_position after = without_ko_ban(wall_node_at(search, index)->position);
        if (best != 0 && ko_play(search->rules, &wall_node_at(search, index)->position, player,
                                 search->komaster, best, &move)) {
            after = without_territory(search->rules, &move.after, 0).position;
        }
        TRY(wall_search_find(search, &after, &index));
    }
    const local_position *end = &wall_node_at(search, index)->position;
    *is_seki = end->stones[SMX_LEFT] != 0 && end->stones[SMX_RIGHT] != 0;
    return SMX_OK;
}
