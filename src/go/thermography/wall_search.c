#include "go/thermography/wall_search.h"

#include "base/integers.h"
#include "go/thermography/wall_team.h"

enum {
    MAX_STALLS = 100,
    LONGEST_STEP_UP = 3 /* of the temperature, from one question to the next */
};

smx_status wall_search_start(wall_search *search, smx_context *context, const local_rules *rules,
                             int komaster, uint64_t effort) {
    *search = (wall_search){
        .rules = rules,
        .komaster = komaster,
        .pace = {.context = context},
        .effort_left = effort,
        .nodes = shared_records_new(context, sizeof(wall_node), sizeof(local_position)),
        .options = VECTOR_OF(option, context),
    };
    wall_store *walls = &search->walls;
    TRY(search->nodes != NULL ? SMX_OK : OUT_OF_MEMORY(context));
    TRY(walls_start(walls, context, rules->byte_count > 1));
    TRY(ranks_start(&search->ranks, context, rules->byte_count > 1));
    search->dame_taken = wall_min(walls, level_wall(0), wall_shift(level_wall(0), 0, 1));
    return walls->status;
}

void wall_search_free(wall_search *search) {
    walls_free(&search->walls);
    ranks_free(&search->ranks, search->pace.context);
    shared_records_free(search->nodes);
    search->nodes = NULL;
    vector_free(&search->options);
}

local_position position_within(const local_position *position, point_set points) {
    local_position part = {
        .points = points,
        .stones = {position->stones[SMX_LEFT] & points, position->stones[SMX_RIGHT] & points},
        .beside_safety = {position->beside_safety[SMX_LEFT] & points,
                          position->beside_safety[SMX_RIGHT] & points},
    };
    part.exchanges = points != 0 && (ko_point(position) & ~points) == 0 ? position->exchanges : 0;
    return part;
}

scored_position without_territory(const local_rules *rules, const local_position *position,
                                  int points) {
    point_set kept = 0;
    for (point_set rest = position->points; rest != 0;) {
        local_position part = local_take_part(rules, position, &rest);
        int score = 0;
        kept |= local_is_territory(rules, &part, &score) ? 0 : part.points;
        points += score;
    }
    return (scored_position){position_within(position, kept), points};
}

/* One who must go on with a ko is sure of nothing. */
wall least_wall(wall_search *search, const local_position *position, smx_player player,
                least_score least) {
    if (ko_point(position) != 0 && ko_taker(position) == player) {
        return BELOW_ALL_WALLS;
    }
    return wall_shift(least.may_lose_dame ? search->dame_taken : level_wall(0), least.points, 0);
}

smx_status wall_search_find(wall_search *search, const local_position *position, uint32_t *index) {
    uint32_t hash = shared_records_hash(position, sizeof *position);
    *index = shared_records_find(search->nodes, position, sizeof *position, hash);
    if (*index != NO_RECORD) {
        return SMX_OK;
    }
    point_set rest = position->points;
    local_take_part(search->rules, position, &rest);
    wall_node made = {
        .position = *position, .killer_move = {-1, -1}, .has_several_parts = rest != 0};
    for (smx_player player = SMX_LEFT; player <= SMX_RIGHT; player++) {
        wall least = least_wall(search, position, player,
                                least_score_by_pairs(search->rules, position, player));
        atomic_init(&made.own_move[player], BELOW_ALL_WALLS);
        atomic_init(&made.other_move[player], BELOW_ALL_WALLS);
        atomic_init(&made.first[player], least);
        atomic_init(&made.second[player], least);
    }
    search->has_met_ko = search->has_met_ko || ko_point(position) != 0;
    TRY(search->walls.status);
    return shared_records_add(search->nodes, &made, hash, index);
}

/* ---- Sums ---- */

/* The part with the ko, or else the largest. */
static point_set main_part(const local_rules *rules, const local_position *position) {
    point_set largest = 0;
    for (point_set rest = position->points; rest != 0;) {
        point_set part = local_take_part(rules, position, &rest).points;
        if ((part & ko_point(position)) != 0) {
            return part;
        }
        largest = point_count(part) > point_count(largest) ? part : largest;
    }
    return largest;
}

static smx_status find_part(wall_search *search, const local_position *position, point_set points,
                            uint32_t *index) {
    local_position part = position_within(position, points);
    return wall_search_find(search, &part, index);
}

/* A player can answer in whichever part the other plays, and so gets the sum of the parts' walls.
 * That decides the question unless both parts are hot, when they must be searched together. */
static smx_status try_parts(wall_search *search, wall_node *node, question asked) {
    wall_store *walls = &search->walls;
    point_set points = main_part(search->rules, &node->position);
    uint32_t indices[2];
    TRY(find_part(search, &node->position, points, &indices[0]));
    TRY(find_part(search, &node->position, node->position.points & ~points, &indices[1]));
    int64_t most = 0;
    int64_t conceded = 0;
    bool reaches = false;
    TRY(wall_search_score(search, indices[1], asked.player, asked.temperature, &most));
    TRY(wall_search_score(search, indices[1], other_player(asked.player), asked.temperature,
                          &conceded));
    TRY(wall_search_reaches(search, indices[0], asked.player, asked.temperature,
                            asked.score + conceded, &reaches));
    if (!reaches) {
        TRY(wall_search_reaches(search, indices[0], asked.player, asked.temperature,
                                asked.score - most, &reaches));
    }
    const wall_node *a = wall_node_at(search, indices[0]);
    const wall_node *b = wall_node_at(search, indices[1]);
    for (int side = SMX_LEFT; side <= SMX_RIGHT; side++) {
        raise_wall(walls, &node->second[side], wall_sum(walls, a->second[side], b->second[side]));
        raise_wall(walls, &node->first[side], wall_sum(walls, a->first[side], b->second[side]));
        raise_wall(walls, &node->first[side], wall_sum(walls, a->second[side], b->first[side]));
    }
    return walls->status;
}

/* ---- Questions ---- */

static bool is_answered(const wall_search *search, const wall_node *node, question asked,
                        bool *reaches) {
    const wall_store *walls = &search->walls;
    *reaches = wall_at(walls, node->first[asked.player], asked.temperature) >= asked.score;
    return *reaches || wall_at(walls, node->second[other_player(asked.player)],
                               asked.temperature) >= refuting(asked.score);
}

/* The lead is with the player who is known to keep a good enough move longer as the tax rises. The
 * other is asked for one at that temperature, and then wherever else it is in doubt. A proof at one
 * temperature usually holds at all that are higher. It sags only in lines where the leader takes a
 * ko and must go on, so asking where it sags searches just those lines again. */
static bool ask_going_up(const wall_store *walls, const wall_node *node, const question sides[2],
                         question *next) {
    int64_t top = sides[0].temperature;
    int64_t works_to[2];
    for (int i = 0; i < 2; i++) {
        works_to[i] =
            min_i64(wall_last_reaches(walls, node->own_move[sides[i].player], sides[i].score), top);
    }
    int leader = works_to[1] >= works_to[0];
    if (works_to[leader] < 0) {
        return false;
    }
    *next = sides[1 - leader];
    next->temperature = max_i64(works_to[leader], works_to[1 - leader] + 1);
    if (next->temperature > top) {
        return false;
    }
    if (is_open(walls, node, *next)) {
        return true;
    }
    int64_t lowest =
        wall_lowest_at(walls, node->other_move[sides[leader].player], works_to[leader], top);
    next->temperature = min_i64(lowest, works_to[leader] + LONGEST_STEP_UP * ONE_POINT);
    if (!is_open(walls, node, *next)) {
        next->temperature = lowest;
    }
    return is_open(walls, node, *next);
}

/* Otherwise the winner is the player who first has a good enough move as the temperature falls.
 * So each is asked for one at the lowest temperature down to which the other is known to have
 * none, and failing that, at the highest that is in doubt. */
static bool ask_going_down(const wall_store *walls, const wall_node *node, const question sides[2],
                           question *next) {
    int64_t fails_from[2];
    for (int i = 0; i < 2; i++) {
        fails_from[i] = wall_holds_from(walls, node->other_move[sides[1 - i].player],
                                        sides[1 - i].score, sides[i].temperature);
    }
    int later = fails_from[1] > fails_from[0];
    int64_t in_doubt = fails_from[later] - 1;
    *next = sides[later];
    next->temperature = max_i64(fails_from[1 - later], in_doubt >= 0 ? 0 : LOWEST_TEMPERATURE);
    if (next->temperature <= in_doubt && is_open(walls, node, *next)) {
        return true;
    }
    for (int i = 0; i < 2 && in_doubt >= LOWEST_TEMPERATURE; i++) {
        *next = sides[later ^ i];
        next->temperature = in_doubt;
        if (is_open(walls, node, *next)) {
            return true;
        }
    }
    return false;
}

/* Chooses whose moves to try, and at what temperature. The stops come first, since they decide
 * most questions. Returns false if there is nothing left to ask. */
static bool next_question(const wall_store *walls, const wall_node *node, question asked,
                          question *next) {
    question sides[2] = {asked,
                         {other_player(asked.player), asked.temperature, refuting(asked.score)}};
    bool is_forced = ko_point(&node->position) != 0;
    for (int i = 0; i < 2 && (is_forced || asked.temperature > 0); i++) {
        *next = sides[i];
        next->temperature = is_forced ? asked.temperature : 0;
        if (is_open(walls, node, *next)) {
            return true;
        }
    }
    return !is_forced &&
           (ask_going_up(walls, node, sides, next) || ask_going_down(walls, node, sides, next));
}

smx_status answer_question(wall_search *search, uint32_t index, question asked, bool *reaches) {
    wall_node *node = wall_node_at(search, index);
    if (node->has_several_parts && !is_answered(search, node, asked, reaches)) {
        search->depth++;
        smx_status status = try_parts(search, node, asked);
        search->depth--;
        TRY(status);
    }
    bool may_try_briefly = asked.temperature > 0 && asked.temperature < HIGHEST_TEMPERATURE;
    for (int stalls = 0; !is_answered(search, node, asked, reaches);) {
        question next;
        if (!next_question(&search->walls, node, asked, &next)) {
            /* Another thread may have raised a scaffold just now, and not yet the walls. */
            update_walls(&search->walls, node, SMX_LEFT);
            update_walls(&search->walls, node, SMX_RIGHT);
            if (++stalls > MAX_STALLS) {
                return walls_too_fine(&search->walls);
            }
        } else if (may_try_briefly && next.player != asked.player &&
                   is_open(&search->walls, node, asked)) {
            /* To show that the player may play elsewhere is costly, since every move of the other
             * then needs an answer. So the player's likeliest move is tried first. */
            may_try_briefly = false;
            TRY(try_moves(search, node, asked, 1));
        } else {
            TRY(try_moves(search, node, next, SMX_GO_MAX_REGION));
        }
    }
    return SMX_OK;
}

smx_status wall_search_reaches(wall_search *search, uint32_t index, smx_player player,
                               int64_t temperature, int64_t score, bool *reaches) {
    question asked = {player, temperature, score};
    return search->depth == 0 ? answer_with_spare_threads(search, index, asked, reaches)
                              : answer_question(search, index, asked, reaches);
}

smx_status wall_search_score(wall_search *search, uint32_t index, smx_player player,
                             int64_t temperature, int64_t *score) {
    const wall_node *node = wall_node_at(search, index);
    for (;;) {
        *score = wall_at(&search->walls, node->first[player], temperature);
        int64_t most = -wall_at(&search->walls, node->second[other_player(player)], temperature);
        if (*score >= most) {
            return SMX_OK;
        }
        bool reaches = false;
        int64_t step = most - *score > ONE_POINT ? (most - *score) / 2 : 1;
        TRY(wall_search_reaches(search, index, player, temperature, *score + step, &reaches));
    }
}
