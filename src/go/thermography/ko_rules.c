#include "go/thermography/ko_rules.h"

#include <string.h>

/* Every cycle has captures by both players, and no stone becomes safe in it. So a limit on how
 * often the capturer may change, before the region next shrinks, ends all cycles. The common ones
 * end sooner, by a limit on captures in a row that each take the stone that captured last. It is
 * for single stones, and so falls on the player who sends two to get one back. */
enum {
    MAX_CHANGES = 11,
    MAX_RECAPTURES = 2
};

typedef enum ko_phase {
    NO_KO,
    TAKEN,
    RETAKEN, /* by the komaster */
    ANSWERED /* by taking another ko */
} ko_phase;

typedef struct ko_state {
    uint8_t changes; /* the first capture counts as one */
    uint8_t last_capturer;
    uint8_t last_capture; /* the point played */
    uint8_t recaptures;
    bool is_at_gap; /* the last capture took stones that had crawled to a gap */
    uint8_t phase;
    uint8_t point; /* of the ko */
} ko_state;

static ko_state state_of(const local_position *position) {
    ko_state state;
    memcpy(&state, &position->exchanges, sizeof state);
    return state;
}

static local_position with_state(local_position position, ko_state state) {
    position.exchanges = 0;
    memcpy(&position.exchanges, &state, sizeof state);
    return position;
}

static ko_state without_phase(ko_state state) {
    return (ko_state){state.changes, state.last_capturer, state.last_capture, state.recaptures,
                      state.is_at_gap};
}

point_set ko_point(const local_position *position) {
    ko_state state = state_of(position);
    return (point_set)(state.phase == TAKEN || state.phase == RETAKEN) << state.point;
}

smx_player ko_taker(const local_position *position) {
    return (smx_player)state_of(position).last_capturer;
}

local_position without_ko_ban(local_position position) {
    return ko_point(&position) != 0 ? with_state(position, without_phase(state_of(&position)))
                                    : position;
}

local_position with_ko_ban(local_position position, smx_player taker, int point) {
    return with_state(position,
                      (ko_state){1, (uint8_t)taker, .phase = TAKEN, .point = (uint8_t)point});
}

/* The phase after the player takes a ko, or NO_KO if that is forbidden. */
static ko_phase phase_after_taking(ko_state before, smx_player player, int komaster, int point) {
    if (before.phase == ANSWERED) {
        return NO_KO;
    }
    if (before.phase == NO_KO || before.last_capturer == player) {
        return TAKEN;
    }
    if (point == before.point) {
        return (int)player == komaster ? RETAKEN : NO_KO;
    }
    return before.phase == TAKEN ? ANSWERED : NO_KO;
}

/* Stones that have crawled to a gap in the wall are taken there for want of room. Their captor has
 * liberties in the gap, so the cycles in which it would be taken back do not exist on the board. */
static bool takes_crawling_stones(const local_rules *rules, const local_move *move,
                                  smx_player player) {
    return (move->captured & rules->exits[player]) != 0 && point_count(move->captured) > 1;
}

bool ko_play(const local_rules *rules, const local_position *position, smx_player player,
             int komaster, point_set stone, local_move *move) {
    if (!local_play(rules, position, player, stone, move)) {
        return false;
    }
    ko_state before = state_of(position);
    ko_state after = {0};
    if (move->after.points == position->points) {
        after = without_phase(before);
    }
    if (move->captured != 0 && (move->after.points & stone) != 0) {
        bool is_recapture = after.changes > 0 && (move->captured >> after.last_capture & 1) != 0;
        bool is_change = after.changes == 0 || after.last_capturer != player;
        after.changes += is_change;
        after.recaptures = is_recapture ? after.recaptures + 1 : 0;
        after.last_capturer = (uint8_t)player;
        after.last_capture = (uint8_t)move->point;
        if (after.changes > MAX_CHANGES || (is_recapture && after.is_at_gap) ||
            (after.recaptures > MAX_RECAPTURES && point_count(move->captured) == 1 &&
             (int)player != komaster)) {
            return false;
        }
        after.is_at_gap = takes_crawling_stones(rules, move, player);
        if (local_takes_ko(rules, move, player)) {
            after.phase = (uint8_t)phase_after_taking(before, player, komaster, move->point);
            if (after.phase == NO_KO) {
                return false;
            }
            after.point = after.phase == ANSWERED ? 0 : (uint8_t)__builtin_ctzll(move->captured);
        }
    }
    move->after = with_state(move->after, after);
    return true;
}
