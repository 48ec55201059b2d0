#include "go/thermography/wall_moves.h"

#include "base/stack.h"
#include "go/regions/effort.h"
#include "go/regions/point_sets.h"

enum {
    MAX_DEPTH = 400,
    TICKS_PER_POSITION = 300,
    PUT_OFF = INT32_MIN /* the rank of a move that another thread is in */
};

void update_walls(wall_store *walls, wall_node *node, smx_player player) {
    wall own = node->own_move[player];
    wall other = node->other_move[player];
    if (ko_point(&node->position) == 0) {
        raise_wall(walls, &node->second[player], wall_from_scaffolds(walls, player, own, other));
        raise_wall(walls, &node->first[player], wall_max(walls, own, node->second[player]));
    } else if (ko_taker(&node->position) == player) {
        raise_wall(walls, &node->second[player], wall_min(walls, own, other));
    } else {
        raise_wall(walls, &node->first[player], wall_max(walls, own, other));
    }
}

static option *option_at(const wall_search *search, size_t index) {
    return (option *)search->options.items + index;
}

/* What one side is sure of in the position after a move by `player`. */
static wall bound_in(wall_search *search, const option *move, smx_player player, smx_player side) {
    if (move->node == NO_RECORD) {
        return least_wall(search, &move->after.position, side, move->least[side]);
    }
    const wall_node *node = wall_node_at(search, move->node);
    return side == player ? node->second[side] : node->first[side];
}

/* The same with the move's gain and its tax. */
static wall bound_after(wall_search *search, const option *move, smx_player player,
                        smx_player side) {
    return wall_shift(bound_in(search, move, player, side), player_sign(side) * move->after.points,
                      side == player ? -1 : 1);
}

/* Whether that bound decides the question for the side. */
static bool decides(wall_search *search, const option *move, question asked, smx_player side) {
    wall bound = bound_in(search, move, asked.player, side);
    int64_t score = wall_at(&search->walls, bound, asked.temperature) +
                    player_sign(side) * move->after.points * ONE_POINT;
    return side == asked.player ? score - asked.temperature >= asked.score
                                : score + asked.temperature >= refuting(asked.score);
}

static smx_status spend_effort(wall_search *search) {
    if (search->round_is_over != NULL && *search->round_is_over) {
        return SMX_TOO_LARGE; /* with no message, since that of the thread that ended it stands */
    }
    if (effort_is_spent(&search->effort_left, search->stop_time) || search->depth >= MAX_DEPTH) {
        return FAIL(search->pace.context, SMX_TOO_LARGE,
                    "a region needs more search than is allowed; raise the effort");
    }
    TRY(stack_check(search->pace.context));
    search->effort_left--;
    return pacer_tick(&search->pace, TICKS_PER_POSITION);
}

/* Pushes the player's legal moves, and starts to load their nodes. If one works by pairs alone,
 * only it is left. Those that join safety are the likeliest to, and come first. */
__attribute__((noinline)) static smx_status list_options(wall_search *search, const wall_node *node,
                                                         question asked, size_t start) {
    smx_player player = asked.player;
    for (point_set rest = empty_points(&node->position); rest != 0;) {
        point_set safe = rest & node->position.beside_safety[player];
        point_set stone = lowest(safe != 0 ? safe : rest);
        local_move move;
        rest &= ~stone;
        if (!ko_play(search->rules, &node->position, player, search->komaster, stone, &move)) {
            continue;
        }
        option *added = vector_extend(&search->options, 1);
        if (added == NULL) {
            return OUT_OF_MEMORY(search->pace.context);
        }
        *added = (option){without_territory(search->rules, &move.after, move.gain), NO_RECORD,
                          .point = move.point};
        const local_position *after = &added->after.position;
        added->hash = shared_records_hash(after, sizeof *after);
        shared_records_prefetch_slot(search->nodes, added->hash);
        int halves = local_ceiling(search->rules, after, player);
        added->least[other_player(player)] = (least_score){-(halves / 2), halves % 2 != 0};
        added->least[player] = least_score_by_pairs(search->rules, after, player);
        if (decides(search, added, asked, player)) {
            *option_at(search, start) = *added;
            search->options.count = start + 1;
            break;
        }
    }
    return SMX_OK;
}

/* Drops the options from `start` on that are known to fail, whose bounds lower `*refutation`. If
 * one is known to work, only it is left. */
static void sift_options(wall_search *search, question asked, size_t start, wall *refutation) {
    smx_player enemy = other_player(asked.player);
    for (size_t i = start; i < search->options.count; i++) {
        shared_records_prefetch_record(search->nodes, option_at(search, i)->hash);
    }
    for (size_t i = start; i < search->options.count; i++) {
        option *move = option_at(search, i);
        move->node = shared_records_find(search->nodes, &move->after.position,
                                         sizeof(local_position), move->hash);
        if (move->node != NO_RECORD && decides(search, move, asked, asked.player)) {
            *option_at(search, start) = *move;
            search->options.count = start + 1;
            return;
        }
    }
    size_t end = start;
    for (size_t i = start; i < search->options.count; i++) {
        const option *move = option_at(search, i);
        if (decides(search, move, asked, enemy)) {
            wall against = bound_after(search, move, asked.player, enemy);
            *refutation = wall_min(&search->walls, *refutation, against);
        } else {
            *option_at(search, end++) = *move;
        }
    }
    search->options.count = end;
}

static void rank_options(wall_search *search, const wall_node *node, move_case ranked,
                         size_t start) {
    for (size_t i = start; i < search->options.count && search->options.count > start + 1; i++) {
        option *move = option_at(search, i);
        ranked.point = move->point;
        move->rank = move->point == node->killer_move[ranked.player]
                         ? INT32_MAX
                         : rank_move(&search->ranks, search->rules, ranked, &move->after.position,
                                     player_sign(ranked.player) * move->after.points,
                                     move->least[ranked.player].points);
    }
}

static option pop_best_option(wall_search *search, size_t start) {
    option *best = option_at(search, start);
    for (size_t i = start + 1; i < search->options.count; i++) {
        best = option_at(search, i)->rank > best->rank ? option_at(search, i) : best;
    }
    option move = *best;
    *best = *option_at(search, --search->options.count);
    return move;
}

/* The trial of one player's moves in one position. */
typedef struct trial {
    wall_node *node;
    question asked;
    move_case tried;
    int last_reply;  /* the point that refuted the move before, or -1 */
    wall refutation; /* what the other player is sure of after the moves that have failed */
} trial;

static bool reply_refutes(wall_search *search, trial *work, const option *move, int point) {
    smx_player enemy = other_player(work->asked.player);
    local_move reply;
    if (!ko_play(search->rules, &move->after.position, enemy, search->komaster,
                 (point_set)1 << point, &reply)) {
        return false;
    }
    least_score least = least_score_by_pairs(search->rules, &reply.after, enemy);
    least.points += player_sign(enemy) * (move->after.points + reply.gain);
    wall against = least_wall(search, &reply.after, enemy, least);
    if (wall_at(&search->walls, against, work->asked.temperature) < refuting(work->asked.score)) {
        return false;
    }
    note_trial(&search->ranks, search->rules,
               (move_case){&move->after.position, enemy, point, move->point}, true);
    work->refutation = wall_min(&search->walls, work->refutation, against);
    work->last_reply = point;
    return true;
}

/* Half of all moves fail to a reply that has served before, after which pairs are enough. Those
 * need no node. */
__attribute__((noinline)) static bool fails_to_known_reply(wall_search *search, trial *work,
                                                           const option *move) {
    const int8_t *replies = search->ranks.replies[work->asked.player][move->point];
    point_set untried = empty_points(&move->after.position);
    for (int i = -1; i < KEPT_REPLIES; i++) {
        int point = i < 0 ? work->last_reply : replies[i];
        if (point >= 0 && (untried >> point & 1) != 0) {
            untried &= ~((point_set)1 << point);
            if (reply_refutes(search, work, move, point)) {
                return true;
            }
        }
    }
    return false;
}

static smx_status try_option(wall_search *search, trial *work, option *move, bool *works) {
    question asked = work->asked;
    smx_player enemy = other_player(asked.player);
    *works = decides(search, move, asked, asked.player);
    if (*works || (move->node == NO_RECORD && fails_to_known_reply(search, work, move))) {
        return SMX_OK;
    }
    if (move->node == NO_RECORD) {
        TRY(wall_search_find(search, &move->after.position, &move->node));
    }
    int64_t needed = asked.score + asked.temperature -
                     player_sign(asked.player) * move->after.points * ONE_POINT;
    bool is_refuted = false;
    search->last_point = move->point;
    TRY(answer_question(search, move->node, (question){enemy, asked.temperature, refuting(needed)},
                        &is_refuted));
    search->last_point = work->tried.last_point;
    *works = !is_refuted;
    if (is_refuted) {
        wall against = bound_after(search, move, asked.player, enemy);
        int killer = (int)wall_node_at(search, move->node)->killer_move[enemy];
        work->refutation = wall_min(&search->walls, work->refutation, against);
        work->last_reply = killer >= 0 ? killer : work->last_reply;
    }
    return SMX_OK;
}

/* Puts the option that was just popped back, to come last, if another thread is in it. */
static bool put_off(wall_search *search, option *move) {
    if (move->node == NO_RECORD) {
        move->node = shared_records_find(search->nodes, &move->after.position,
                                         sizeof(local_position), move->hash);
    }
    if (move->rank == PUT_OFF || move->node == NO_RECORD ||
        wall_node_at(search, move->node)->visitors == 0) {
        return false;
    }
    move->rank = PUT_OFF;
    *option_at(search, search->options.count++) = *move;
    return true;
}

static smx_status try_options(wall_search *search, trial *work, size_t start, int most_moves) {
    wall_store *walls = &search->walls;
    wall_node *node = work->node;
    smx_player player = work->asked.player;
    TRY(spend_effort(search));
    TRY(list_options(search, node, work->asked, start));
    sift_options(search, work->asked, start, &work->refutation);
    rank_options(search, node, work->tried, start);
    for (int failed = 0; search->options.count > start;) {
        bool may_share = failed > 0 && search->round_is_over != NULL;
        if (failed == most_moves || (may_share && !is_open(walls, node, work->asked))) {
            return SMX_OK;
        }
        option move = pop_best_option(search, start);
        if (may_share && put_off(search, &move)) {
            continue;
        }
        bool works = false;
        work->tried.point = move.point;
        TRY(try_option(search, work, &move, &works));
        note_trial(&search->ranks, search->rules, work->tried, works);
        if (works) {
            atomic_store_explicit(&node->killer_move[player], (int8_t)move.point,
                                  memory_order_relaxed);
            raise_wall(walls, &node->own_move[player], bound_after(search, &move, player, player));
            update_walls(walls, node, player);
            return walls->status;
        }
        note_reply(&search->ranks, work->tried, work->last_reply);
        failed++;
    }
    raise_wall(walls, &node->other_move[other_player(player)], work->refutation);
    update_walls(walls, node, other_player(player));
    return walls->status;
}

smx_status try_moves(wall_search *search, wall_node *node, question asked, int most_moves) {
    size_t start = search->options.count;
    trial work = {node,
                  asked,
                  {&node->position, asked.player, .last_point = search->last_point},
                  .last_reply = -1,
                  .refutation = ABOVE_ALL_WALLS};
    bool is_shared = search->round_is_over != NULL;
    if (is_shared) {
        node->visitors++;
    }
    search->depth++;
    smx_status status = try_options(search, &work, start, most_moves);
    search->depth--;
    if (is_shared) {
        node->visitors--;
    }
    search->options.count = start;
    return status;
}
