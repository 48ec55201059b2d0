#include "go/thermography/walls.h"

#include <stdlib.h>

#include "base/integers.h"

enum {
    MAX_PIECES = 96,
    LARGEST_DENOMINATOR = 1 << 30,

    /* So that the sum of two walls overflows nothing. */
    MAX_POINTS = INT16_MAX / 3,
    MAX_SLOPE = 64,

    FEW_RESULT_BITS = 8,
    MANY_RESULT_BITS = 15
};

typedef enum operation {
    MAXIMUM = 1,
    MINIMUM,
    SUM,
    FROM_BLACK_SCAFFOLDS,
    FROM_WHITE_SCAFFOLDS
} operation;

/* An operation on two walls, less the whole points of the first. It has no padding. */
typedef struct wall_task {
    wall operands[2];
    int32_t kind;
    int32_t final_score; /* when both players wait to the very end */
} wall_task;

typedef struct remembered_result {
    wall_task task;
    wall result;
} remembered_result;

/* A wall that is being built, from the lowest temperature up. */
typedef struct wall_draft {
    wall_store *store;
    int count;
    int64_t reached;
    int64_t final_score;
    bool has_left[2]; /* by operand: whether it has been apart from that one */
    wall_piece pieces[MAX_PIECES];
} wall_draft;

bool is_exact_figure(int64_t figure) {
    return ONE_POINT / (int64_t)gcd_u64((uint64_t)llabs(figure), ONE_POINT) <= LARGEST_DENOMINATOR;
}

smx_status walls_too_fine(const wall_store *store) {
    return FAIL(store->context, SMX_TOO_LARGE, "a thermograph is too finely divided");
}

static void refuse(wall_store *store) {
    if (store->status == SMX_OK) {
        store->status = walls_too_fine(store);
    }
}

static void add_piece(wall_draft *draft, const wall_piece *line, int64_t end) {
    if (end <= draft->reached) {
        return;
    }
    draft->reached = end;
    if (draft->count > 0 && draft->pieces[draft->count - 1].slope == line->slope) {
        draft->pieces[draft->count - 1].end = end;
    } else if (draft->count < MAX_PIECES && abs(line->slope) <= MAX_SLOPE) {
        draft->pieces[draft->count++] = (wall_piece){end, line->intercept, line->slope, NO_RECORD};
    } else {
        refuse(draft->store);
    }
}

/* A line that the wall meets only before the next temperature is joined there. */
static void extend(wall_draft *draft, const wall_piece *line, int64_t end) {
    int64_t start = draft->reached;
    int64_t score = piece_at(draft->count > 0 ? &draft->pieces[draft->count - 1] : line, start);
    if (score != piece_at(line, start) && end > start) {
        int32_t slope = (int32_t)(piece_at(line, start + 1) - score);
        add_piece(draft, &(wall_piece){.intercept = score - slope * start, .slope = slope},
                  start + 1);
    }
    add_piece(draft, line, end);
}

/* The shape is what is left when the highest piece is level, and within a point of 0. */
static wall finish(wall_draft *draft) {
    wall_store *store = draft->store;
    if (store->status != SMX_OK) {
        return level_wall(0);
    }
    int64_t points = floor_div(draft->pieces[draft->count - 1].intercept, ONE_POINT);
    wall made = {NO_RECORD, (int16_t)points, (int16_t)draft->pieces[draft->count - 1].slope};
    if (llabs(points) > MAX_POINTS) {
        refuse(store);
    }
    for (int i = draft->count - 1; i >= 0 && store->status == SMX_OK; i--) {
        const wall_piece *drawn = &draft->pieces[i];
        wall_piece piece = {drawn->end, drawn->intercept - points * ONE_POINT,
                            drawn->slope - made.slope, made.shape};
        uint32_t hash = shared_records_hash(&piece, sizeof piece);
        made.shape = shared_records_find(store->pieces, &piece, sizeof piece, hash);
        if (made.shape == NO_RECORD) {
            store->status = shared_records_add(store->pieces, &piece, hash, &made.shape);
        }
    }
    return store->status == SMX_OK ? made : level_wall(0);
}

smx_status walls_share(wall_store *copy) {
    copy->results =
        memory_take(copy->context, (size_t)1 << copy->result_bits, sizeof(remembered_result));
    return copy->results != NULL ? SMX_OK : OUT_OF_MEMORY(copy->context);
}

void walls_unshare(wall_store *copy) {
    memory_release(copy->context, copy->results);
    copy->results = NULL;
}

smx_status walls_start(wall_store *store, smx_context *context, bool is_large) {
    *store = (wall_store){
        .result_bits = is_large ? MANY_RESULT_BITS : FEW_RESULT_BITS,
        .context = context,
        .pieces = shared_records_new(context, sizeof(wall_piece), sizeof(wall_piece)),
    };
    TRY(store->pieces != NULL ? walls_share(store) : OUT_OF_MEMORY(context));
    wall_piece zero = {.end = HIGHEST_TEMPERATURE, .above = NO_RECORD};
    uint32_t first = 0;
    return shared_records_add(store->pieces, &zero, shared_records_hash(&zero, sizeof zero),
                              &first);
}

void walls_free(wall_store *store) {
    shared_records_free(store->pieces);
    store->pieces = NULL;
    walls_unshare(store);
}

/* The last temperature before two lines cross. It is `end` if they do not, or do so at once. */
static int64_t crossing(const wall_draft *draft, const wall_piece *a, const wall_piece *b,
                        int64_t end) {
    int64_t below = piece_at(a, draft->reached) - piece_at(b, draft->reached);
    int64_t above = piece_at(a, end) - piece_at(b, end);
    if (below == 0 || above == 0 || (below < 0) == (above < 0)) {
        return end;
    }
    int64_t steps = llabs(below) / abs(a->slope - b->slope);
    return steps > 0 ? draft->reached + steps : end;
}

/* Of two lines, up to their crossing(). */
static bool is_higher(const wall_draft *draft, const wall_piece *a, const wall_piece *b,
                      int64_t end) {
    int64_t at = piece_at(a, end) != piece_at(b, end) ? end : draft->reached;
    return piece_at(a, at) > piece_at(b, at);
}

static int64_t held_between(const wall_piece *own, const wall_piece *other, int64_t temperature,
                            int64_t score) {
    return min_i64(max_i64(score, piece_at(own, temperature)), piece_at(other, temperature));
}

/* Where moving gains nothing, both players wait for the temperature to fall. So the score is that
 * of a lower temperature, until a scaffold pushes it aside. This is the mast; a ko can bend it. */
static void extend_mast(wall_draft *draft, const wall_piece *own, const wall_piece *other,
                        int64_t end, bool rounds_up) {
    int64_t start = draft->reached;
    int64_t score =
        draft->count > 0 ? piece_at(&draft->pieces[draft->count - 1], start) : draft->final_score;
    if (piece_at(own, start) > piece_at(other, start)) {
        /* The scaffolds cross before the next temperature. */
        score = held_between(own, other, start + 1, rounds_up ? piece_at(own, start) : score);
        extend(draft, &(wall_piece){.intercept = score}, start + 1);
        return;
    }
    wall_piece mast = {.intercept = held_between(own, other, start, score)};
    const wall_piece *pushing = piece_at(own, end) > mast.intercept     ? own
                                : piece_at(other, end) < mast.intercept ? other
                                                                        : &mast;
    if (pushing != &mast) {
        extend(draft, &mast, start + (mast.intercept - piece_at(pushing, start)) / pushing->slope);
    }
    extend(draft, pushing, end);
}

static void draw_pair(wall_draft *draft, operation kind, const wall_piece *a, const wall_piece *b) {
    int64_t end = min_i64(a->end, b->end);
    if (kind == SUM) {
        extend(draft, &(wall_piece){end, a->intercept + b->intercept, a->slope + b->slope}, end);
        return;
    }
    end = crossing(draft, a, b, end);
    bool a_is_higher = is_higher(draft, a, b, end);
    if (kind >= FROM_BLACK_SCAFFOLDS && !a_is_higher) {
        extend_mast(draft, a, b, end, kind == FROM_WHITE_SCAFFOLDS);
        draft->has_left[0] = draft->has_left[1] = true;
    } else {
        bool takes_a = a_is_higher == (kind == MAXIMUM);
        extend(draft, takes_a ? a : b, end);
        draft->has_left[takes_a] |= a->intercept != b->intercept || a->slope != b->slope;
    }
}

/* Not inlined, so that the draft stays out of the frames of the search's recursion. */
__attribute__((noinline)) static wall compute(wall_store *store, const wall_task *task) {
    wall_draft draft;
    draft.store = store;
    draft.count = 0;
    draft.has_left[0] = draft.has_left[1] = task->kind == SUM;
    draft.reached = LOWEST_TEMPERATURE;
    draft.final_score = task->final_score * ONE_POINT;
    while (draft.reached < HIGHEST_TEMPERATURE && store->status == SMX_OK) {
        wall_piece a = wall_piece_at(store, task->operands[0], draft.reached + 1);
        wall_piece b = wall_piece_at(store, task->operands[1], draft.reached + 1);
        draw_pair(&draft, (operation)task->kind, &a, &b);
    }
    return draft.has_left[0] && draft.has_left[1] ? finish(&draft)
                                                  : task->operands[draft.has_left[0]];
}

static wall recall(wall_store *store, wall_task task) {
    uint32_t hash = shared_records_hash(&task, sizeof task);
    remembered_result *known = &store->results[hash >> (32 - store->result_bits)];
    if (memcmp(&known->task, &task, sizeof task) != 0) {
        *known = (remembered_result){task, compute(store, &task)};
    }
    return known->result;
}

/* For an operation whose result rises by a point if all its operands do. */
static wall apply(wall_store *store, operation kind, wall a, wall b, int final_score) {
    wall_task task = {{wall_shift(a, -a.points, 0), wall_shift(b, -a.points, 0)},
                      (int32_t)kind,
                      final_score - a.points};
    return wall_shift(recall(store, task), a.points, 0);
}

static bool are_parallel(wall a, wall b) {
    return a.shape == b.shape && a.slope == b.slope;
}

wall wall_max(wall_store *store, wall a, wall b) {
    if (is_same_wall(a, BELOW_ALL_WALLS)) {
        return b;
    }
    if (are_parallel(a, b)) {
        return a.points > b.points ? a : b;
    }
    return apply(store, MAXIMUM, a, b, a.points);
}

wall wall_min(wall_store *store, wall a, wall b) {
    if (is_same_wall(a, ABOVE_ALL_WALLS)) {
        return b;
    }
    if (are_parallel(a, b)) {
        return a.points < b.points ? a : b;
    }
    return apply(store, MINIMUM, a, b, a.points);
}

wall wall_sum(wall_store *store, wall a, wall b) {
    wall shapes = recall(store, (wall_task){{{a.shape}, {b.shape}}, SUM});
    return wall_shift(shapes, a.points + b.points, a.slope + b.slope);
}

/* When both players wait to the very end, nothing more is scored. */
wall wall_from_scaffolds(wall_store *store, smx_player player, wall own_move, wall other_move) {
    if (is_same_wall(other_move, BELOW_ALL_WALLS)) {
        return other_move;
    }
    return apply(store, player == SMX_LEFT ? FROM_BLACK_SCAFFOLDS : FROM_WHITE_SCAFFOLDS, own_move,
                 other_move, 0);
}

int64_t wall_holds_from(const wall_store *store, wall function, int64_t score, int64_t top) {
    int64_t from = LOWEST_TEMPERATURE;
    for (int64_t start = LOWEST_TEMPERATURE;;) {
        wall_piece piece = wall_piece_at(store, function, start + 1);
        int64_t end = min_i64(piece.end, top);
        if (piece_at(&piece, end) < score) {
            from = end + 1;
        } else if (piece_at(&piece, start) < score) {
            from = -floor_div(piece.intercept - score, piece.slope);
        }
        if (end == top) {
            return from;
        }
        start = end;
    }
}

int64_t wall_lowest_at(const wall_store *store, wall function, int64_t start, int64_t top) {
    int64_t lowest = start;
    while (start < top) {
        start = min_i64(wall_next_corner(store, function, start), top);
        if (wall_at(store, function, start) < wall_at(store, function, lowest)) {
            lowest = start;
        }
    }
    return lowest;
}

int64_t wall_last_reaches(const wall_store *store, wall function, int64_t score) {
    int64_t last = LOWEST_TEMPERATURE - 1;
    for (int64_t start = LOWEST_TEMPERATURE; start < HIGHEST_TEMPERATURE;) {
        wall_piece piece = wall_piece_at(store, function, start + 1);
        if (piece_at(&piece, piece.end) >= score) {
            last = piece.end;
        } else if (piece_at(&piece, start) >= score) {
            last = floor_div(piece.intercept - score, -piece.slope);
        }
        start = piece.end;
    }
    return last;
}
