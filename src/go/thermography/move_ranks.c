#include "go/thermography/move_ranks.h"

#include <string.h>

#include "go/regions/point_sets.h"
#include "go/thermography/ko_rules.h"

enum {
    FEW_COUNT_BITS = 8,
    MANY_COUNT_BITS = 15
};

/* Fitted to the effort of seeded random regions of 14 to 21 points. */
enum {
    HISTORY_WEIGHT = 50000,
    REPLY_WEIGHT = 18000,
    PATTERN_WEIGHT = 21000,

    /* For each point. */
    SECURED_WEIGHT = 3500,
    LIKELY_WEIGHT = 3000,
    DOUBT_WEIGHT = 1600,
    SIZE_WEIGHT = 2800,

    /* For each stone in atari, up to three. */
    OWN_ATARI_WEIGHT = 10000,
    ENEMY_ATARI_WEIGHT = 2700,

    /* For each neighbour in the region, and more for one that no safe stone touches. */
    NEIGHBOUR_WEIGHT = 5000,
    INNER_NEIGHBOUR_WEIGHT = 1100,

    CONTACT_WEIGHT = 5800,
    BLOCK_WEIGHT = 5400,
    CONNECTION_WEIGHT = 4700,
    SELF_ATARI_WEIGHT = 14000,
    KO_WEIGHT = 8500
};

typedef struct success_count {
    uint32_t tried;
    uint32_t worked;
} success_count;

smx_status ranks_start(move_ranks *ranks, smx_context *context, bool is_large) {
    ranks->count_bits = is_large ? MANY_COUNT_BITS : FEW_COUNT_BITS;
    ranks->counts = memory_take(context, (size_t)1 << ranks->count_bits, sizeof *ranks->counts);
    return ranks->counts != NULL ? SMX_OK : OUT_OF_MEMORY(context);
}

smx_status ranks_copy(move_ranks *copy, smx_context *context) {
    const success_count *counts = copy->counts;
    TRY(ranks_start(copy, context, copy->count_bits == MANY_COUNT_BITS));
    memcpy(copy->counts, counts, sizeof *counts << copy->count_bits);
    return SMX_OK;
}

void ranks_free(move_ranks *ranks, smx_context *context) {
    memory_release(context, ranks->counts);
    ranks->counts = NULL;
}

static success_count *count_for(const move_ranks *ranks, move_case move, uint64_t circumstance) {
    uint64_t hash = (circumstance ^ circumstance >> 31) + (uint64_t)(2 * move.point) + move.player;
    return &ranks->counts[hash * UINT64_C(0x9E3779B97F4A7C15) >> (64 - ranks->count_bits)];
}

static success_count *as_reply(const move_ranks *ranks, move_case move) {
    return count_for(ranks, move, (uint64_t)(move.last_point + 1) * 2 * SMX_GO_MAX_REGION);
}

static success_count *in_pattern(const move_ranks *ranks, const local_rules *rules,
                                 move_case move) {
    point_set beside = around(rules, (point_set)1 << move.point);
    return count_for(ranks, move,
                     (move.before->stones[SMX_LEFT] & beside) * UINT64_C(0x9E3779B97F4A7C15) ^
                         (move.before->stones[SMX_RIGHT] & beside) * UINT64_C(0xC2B2AE3D27D4EB4F) ^
                         (move.before->points & beside) * UINT64_C(0xD6E8FEB86659FD93));
}

static int weighted_share(int weight, uint64_t worked, uint64_t tried) {
    return (int)((float)weight * (float)(worked + 1) / (float)(tried + 2));
}

/* The chains that are one move from safety, and cannot be taken before that. Adds those that have
 * one liberty to `*in_atari`. */
static point_set likely_alive(const local_rules *rules, const local_position *position,
                              smx_player side, bool moves_next, point_set *in_atari) {
    point_set alive = 0;
    for (point_set rest = position->stones[side]; rest != 0;) {
        point_set chain = flood(rules, lowest(rest), rest);
        point_set liberties = around(rules, chain) & empty_points(position);
        rest &= ~chain;
        *in_atari |= has_several(liberties) ? 0 : chain;
        if ((moves_next || has_several(liberties)) &&
            (liberties & position->beside_safety[side]) != 0) {
            alive |= chain;
        }
    }
    return alive;
}

/* Black's score if each point goes to the side whose living stones are nearer. */
static int likely_score(const local_rules *rules, const local_position *position, point_set alive) {
    point_set held[2];
    point_set front[2];
    for (smx_player side = SMX_LEFT; side <= SMX_RIGHT; side++) {
        held[side] = alive & position->stones[side];
        front[side] = position->beside_safety[side] | around(rules, held[side]);
    }
    for (point_set rest = position->points & ~(held[SMX_LEFT] | held[SMX_RIGHT]);
         ((front[SMX_LEFT] | front[SMX_RIGHT]) & rest) != 0;) {
        point_set black = front[SMX_LEFT] & rest;
        point_set white = front[SMX_RIGHT] & rest;
        held[SMX_LEFT] |= black & ~white;
        held[SMX_RIGHT] |= white & ~black;
        rest &= ~(black | white);
        front[SMX_LEFT] = around(rules, black);
        front[SMX_RIGHT] = around(rules, white);
    }
    int score = 0;
    for (smx_player side = SMX_LEFT; side <= SMX_RIGHT; side++) {
        score += player_sign(side) *
                 (point_count(held[side] & empty_points(position)) +
                  2 * point_count(held[side] & position->stones[other_player(side)]));
    }
    return score;
}

static int up_to_three(point_set set) {
    return (set != 0) + has_several(set) + has_several(set & (set - 1));
}

static int rank_by_experience(const move_ranks *ranks, const local_rules *rules, move_case move) {
    const move_history *history = &ranks->history[move.player];
    const success_count *reply = as_reply(ranks, move);
    const success_count *pattern = in_pattern(ranks, rules, move);
    return weighted_share(HISTORY_WEIGHT, history->chosen[move.point],
                          history->offered[move.point]) +
           weighted_share(REPLY_WEIGHT, reply->worked, reply->tried) +
           weighted_share(PATTERN_WEIGHT, pattern->worked, pattern->tried);
}

static int rank_by_neighbours(const local_rules *rules, move_case move) {
    smx_player enemy = other_player(move.player);
    const point_set *beside_safety = move.before->beside_safety;
    point_set beside = around(rules, (point_set)1 << move.point);
    point_set empty = beside & empty_points(move.before);
    point_set inner = empty & ~(beside_safety[SMX_LEFT] | beside_safety[SMX_RIGHT]);
    return NEIGHBOUR_WEIGHT * point_count(beside) + INNER_NEIGHBOUR_WEIGHT * point_count(inner) +
           CONTACT_WEIGHT * ((beside & move.before->stones[enemy]) != 0) +
           BLOCK_WEIGHT * ((empty & beside_safety[enemy]) != 0);
}

static int rank_by_result(const local_rules *rules, move_case move, const local_position *after,
                          int gain, int least) {
    smx_player enemy = other_player(move.player);
    point_set stone = (point_set)1 << move.point;
    point_set in_atari = 0;
    point_set alive = likely_alive(rules, after, move.player, false, &in_atari);
    alive |= likely_alive(rules, after, enemy, true, &in_atari);
    int likely = player_sign(move.player) * likely_score(rules, after, alive);
    return SECURED_WEIGHT * (gain + least) + LIKELY_WEIGHT * (gain + likely) -
           DOUBT_WEIGHT * (gain + local_ceiling(rules, after, move.player) / 2) -
           SIZE_WEIGHT * point_count(after->points) -
           OWN_ATARI_WEIGHT * up_to_three(in_atari & after->stones[move.player]) +
           ENEMY_ATARI_WEIGHT * up_to_three(in_atari & after->stones[enemy]) +
           CONNECTION_WEIGHT * ((stone & (alive | ~after->points)) != 0) -
           SELF_ATARI_WEIGHT * ((stone & in_atari) != 0) - KO_WEIGHT * (ko_point(after) != 0);
}

int rank_move(const move_ranks *ranks, const local_rules *rules, move_case move,
              const local_position *after, int gain, int least) {
    return rank_by_experience(ranks, rules, move) + rank_by_neighbours(rules, move) +
           rank_by_result(rules, move, after, gain, least);
}

void note_trial(move_ranks *ranks, const local_rules *rules, move_case move, bool worked) {
    success_count *counts[] = {as_reply(ranks, move), in_pattern(ranks, rules, move)};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        counts[i]->tried++;
        counts[i]->worked += worked;
    }
    if (worked) {
        note_success(&ranks->history[move.player], empty_points(move.before), move.point);
    }
}

void note_reply(move_ranks *ranks, move_case move, int reply) {
    int8_t *replies = ranks->replies[move.player][move.point];
    int place = 0;
    while (place < KEPT_REPLIES - 1 && replies[place] != reply) {
        place++;
    }
    for (; place > 0; place--) {
        replies[place] = replies[place - 1];
    }
    replies[0] = (int8_t)reply;
}
