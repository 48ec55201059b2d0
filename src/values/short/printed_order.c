#include <string.h>

#include "base/integers.h"
#include "values/short/cache.h"
#include "values/short/notation.h"
#include "values/short/uptimals.h"

typedef enum rank {
    RANK_NUMBER,
    RANK_NIMBER,
    RANK_UPTIMAL,
    RANK_OTHER
} rank;

static rank rank_of(value_work *work, smx_game game, uptimal *expansion) {
    if (!game_uptimal(work, game, expansion)) {
        return RANK_OTHER;
    }
    if (game_is_number(work, game)) {
        return RANK_NUMBER;
    }
    return expansion->head.number == SMX_ZERO && expansion->length == 0 ? RANK_NIMBER
                                                                        : RANK_UPTIMAL;
}

static int compare_uptimals(const value_work *work, const uptimal *a, const uptimal *b) {
    int order = number_compare(work, a->head.number, b->head.number);
    for (size_t place = 1; order == 0 && place <= a->length && place <= b->length; place++) {
        order = compare_i64(uptimal_digit(a, place), uptimal_digit(b, place));
    }
    if (order == 0) {
        order = compare_i64((int64_t)a->length, (int64_t)b->length);
    }
    return order != 0 ? order : compare_i64((int64_t)a->head.star, (int64_t)b->head.star);
}

/* Finds the first options that differ, and puts them in the place of G and H. Otherwise it is
 * false, and the lengths of the lists give the order. */
static bool descend(value_work *work, smx_game *g, smx_game *h, int *order) {
    *order = 0;
    for (smx_player player = SMX_LEFT; player <= SMX_RIGHT && *order == 0; player++) {
        game_list a = game_printed_options(work, *g, player);
        game_list b = game_printed_options(work, *h, player);
        for (size_t i = 0; i < a.count && i < b.count; i++) {
            if (a.games[i] != b.games[i]) {
                *g = a.games[i];
                *h = b.games[i];
                return true;
            }
        }
        *order = compare_i64((int64_t)a.count, (int64_t)b.count);
    }
    return false;
}

int game_printed_order(value_work *work, smx_game g, smx_game h) {
    int order = 0;
    do {
        uptimal a;
        uptimal b;
        rank g_rank = rank_of(work, g, &a);
        rank h_rank = rank_of(work, h, &b);
        if (g_rank != h_rank) {
            return g_rank < h_rank ? -1 : 1;
        }
        if (g_rank != RANK_OTHER) {
            return compare_uptimals(work, &a, &b);
        }
    } while (work_tick(work, 8) && descend(work, &g, &h, &order));
    return order;
}

/* Merges the sorted runs that meet at `middle`, through the free stack above them. */
static void merge(value_work *work, size_t start, size_t middle, size_t end) {
    size_t spare = work_height(work);
    size_t left = start;
    size_t right = middle;
    while (left < middle) {
        bool right_first = right < end && game_printed_order(work, work_stack(work)[right],
                                                             work_stack(work)[left]) < 0;
        work_push(work, work_stack(work)[right_first ? right++ : left++]);
    }
    memcpy(work_stack(work) + start, work_stack(work) + spare,
           (work_height(work) - spare) * sizeof(smx_game));
    work_drop_to(work, spare);
}

void sort_for_print(value_work *work, size_t base) {
    size_t end = work_height(work);
    for (size_t run = 1; base + run < end; run *= 2) {
        for (size_t start = base; start + run < end && work_tick(work, 8); start += 2 * run) {
            merge(work, start, start + run, start + 2 * run < end ? start + 2 * run : end);
        }
    }
}

static smx_game compute_printed_options(value_work *work, smx_game game, uint32_t player) {
    size_t base = work_height(work);
    work_push_list(work, game_options(work, game, (smx_player)player));
    sort_for_print(work, base);
    return store_tuple(work, base, work_height(work));
}

game_list game_printed_options(value_work *work, smx_game game, smx_player player) {
    game_list options = game_options(work, game, player);
    if (options.count <= 1 || game_is_up_star(work, game)) {
        return options;
    }
    return tuple_part(work, cached(work, OP_PRINTED_OPTIONS, compute_printed_options, game, player),
                      SMX_LEFT);
}
