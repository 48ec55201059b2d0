/* Conway's notation, as CGSuite spells it in plain text.
 *
 *   options   = term...                          a single term is the game itself
 *   term      = (heap | "(" options ")") "#"... ["[" subscript... "]"]
 *   subscript = heap | "-" heap | "#"            add it, subtract it, or make the game a sole
 * option heap      = digit | "&" digits ";" */
#include <inttypes.h>
#include <string.h>

#include "base/integers.h"
#include "text/characters.h"
#include "values/misere/misere.h"
#include "values/short/cache.h"

/* ---- Order ---- */

int misere_order(value_work *work, misere_game g, misere_game h) {
    while (misere_even_part(g) != misere_even_part(h) && work->status == SMX_OK) {
        g = misere_even_part(g);
        h = misere_even_part(h);
        misere_facts a = misere_facts_of(work, g);
        misere_facts b = misere_facts_of(work, h);
        const int keys[] = {compare_u64(a.birthday, b.birthday),
                            compare_u64(misere_option_count(work, g), misere_option_count(work, h)),
                            compare_u64(a.nim_value, b.nim_value),
                            compare_u64(a.misere_value, b.misere_value)};
        for (size_t i = 0; i < COUNT_OF(keys); i++) {
            if (keys[i] != 0) {
                return keys[i];
            }
        }
        game_list first = misere_sorted_options(work, g);
        game_list second = misere_sorted_options(work, h);
        for (size_t i = first.count < second.count ? first.count : second.count; i-- > 0;) {
            if (first.games[i] != second.games[i]) {
                g = first.games[i];
                h = second.games[i];
            }
        }
    }
    return compare_u64(g, h);
}

/* By binary insertion, since comparing may move the stack. */
void misere_sort_stack(value_work *work, size_t base) {
    size_t top = work_height(work);
    top = top > base ? base + sort_ids(work_stack(work) + base, top - base) : top;
    work_drop_to(work, top);
    for (size_t next = base + 1; next < top && work_tick(work, 16); next++) {
        misere_game game = work_stack(work)[next];
        size_t low = base;
        for (size_t high = next; low < high;) {
            size_t middle = low + (high - low) / 2;
            bool goes_after = misere_order(work, work_stack(work)[middle], game) < 0;
            low = goes_after ? middle + 1 : low;
            high = goes_after ? high : middle;
        }
        misere_game *place = work_stack(work) + low;
        memmove(place + 1, place, (next - low) * sizeof *place);
        *place = game;
    }
}

static uint32_t sort_options(value_work *work, misere_game game, uint32_t unused) {
    (void)unused;
    size_t base = work_height(work);
    for (size_t i = 0; i < misere_option_count(work, game); i++) {
        work_push(work, misere_option(work, game, i));
    }
    misere_sort_stack(work, base);
    return store_tuple(work, base, work_height(work));
}

game_list misere_sorted_options(value_work *work, misere_game game) {
    return tuple_part(work, cached(work, OP_MISERE_OPTIONS, sort_options, game, 0), SMX_LEFT);
}

/* ---- Writing ---- */

static bool is_nim_heap(const value_work *work, misere_game game) {
    return misere_facts_of(work, game).temperament == SMX_MISERE_NIM_HEAP;
}

/* A game as a simpler one with a subscript. */
typedef struct subscript {
    misere_game base;
    uint32_t heap; /* 0 for "#" */
    bool subtracts;
} subscript;

enum {
    /* Larger nim-heaps are not tried as subscripts, since each costs a sum and a difference. */
    LARGEST_SUBSCRIPT = 15
};

/* Twice the least heap whose subscript lowers the birthday, plus 1 if it is subtracted; or 0. */
static uint32_t choose_heap(value_work *work, misere_game game, uint32_t unused) {
    (void)unused;
    uint32_t birthday = misere_facts_of(work, game).birthday;
    for (uint32_t size = 2 + (game & 1); size < birthday && size <= LARGEST_SUBSCRIPT; size += 2) {
        misere_game heap = misere_nim_heap(work, size);
        misere_game rest = misere_subtract(work, game, heap);
        if (rest != NO_DIFFERENCE && misere_facts_of(work, rest).birthday < birthday) {
            return 2 * size;
        }
        if (misere_facts_of(work, misere_add(work, game, heap)).birthday < birthday) {
            return 2 * size + 1;
        }
    }
    return 2 * (game & 1);
}

static bool find_subscript(value_work *work, misere_game game, subscript *found) {
    if (is_nim_heap(work, game)) {
        return false;
    }
    uint32_t choice = cached(work, OP_MISERE_SUBSCRIPT, choose_heap, game, 0);
    *found = (subscript){misere_option(work, game, 0), choice / 2, choice % 2 != 0};
    if (choice != 0) {
        found->base = (found->subtracts ? misere_add : misere_subtract)(
            work, game, misere_nim_heap(work, found->heap));
    }
    return work->status == SMX_OK && (choice != 0 || misere_option_count(work, game) == 1);
}

static void write_heap(page *out, uint32_t size) {
    page_choose(out, size > 9 ? "&" : "", size > 9 ? "\\langle " : "");
    page_add(out, "%" PRIu32, size);
    page_choose(out, size > 9 ? ";" : "", size > 9 ? "\\rangle " : "");
}

/* How a term's subscripts are written. Plain text needs no brackets for "#" alone. */
typedef enum subscripts {
    SUBSCRIPTS_NONE,
    SUBSCRIPTS_SHARPS,
    SUBSCRIPTS_BRACKETED
} subscripts;

static void write_term(page *out, misere_game game, bool is_nested);

static void write_base(page *out, misere_game game, bool is_nested) {
    if (is_nim_heap(out->work, game)) {
        write_heap(out, misere_facts_of(out->work, game).nim_value);
        return;
    }
    game_list options = misere_sorted_options(out->work, game);
    page_put(out, is_nested ? "(" : "");
    for (size_t i = options.count; i-- > 0;) {
        write_term(out, options.games[i], true);
    }
    page_put(out, is_nested ? ")" : "");
}

/* Leaves the subscripts open. `outer` tells of those that will follow. */
static subscripts write_open_term(page *out, misere_game game, bool is_nested, subscripts outer) {
    value_work *work = out->work;
    if (out->text.length > SMX_MAX_MISERE_TEXT) {
        work_fail(work, SMX_TOO_LARGE,
                  "this misere form is too long to print, past %d characters; its Genus and "
                  "Birthday can be had",
                  SMX_MAX_MISERE_TEXT);
    }
    if (!work_enter(work)) {
        return outer;
    }
    subscript last;
    if (find_subscript(work, game, &last)) {
        bool needs_brackets = outer == SUBSCRIPTS_BRACKETED || last.heap > 0;
        outer = write_open_term(out, last.base, true,
                                needs_brackets ? SUBSCRIPTS_BRACKETED : SUBSCRIPTS_SHARPS);
        page_put(out, last.subtracts ? "-" : "");
        if (last.heap > 0) {
            write_heap(out, last.heap);
        } else {
            page_choose(out, "#", "\\#");
        }
    } else {
        write_base(out, game, is_nested);
        page_choose(out, outer == SUBSCRIPTS_BRACKETED ? "[" : "",
                    outer != SUBSCRIPTS_NONE ? "_{" : "");
    }
    work_leave(work);
    return outer;
}

static void write_term(page *out, misere_game game, bool is_nested) {
    subscripts opened = write_open_term(out, game, is_nested, SUBSCRIPTS_NONE);
    page_choose(out, opened == SUBSCRIPTS_BRACKETED ? "]" : "",
                opened != SUBSCRIPTS_NONE ? "}" : "");
}

void misere_write(page *out, misere_game game) {
    page_choose(out, "*[", "{\\ast}[");
    write_term(out, game, false);
    page_put(out, "]");
}

/* ---- Reading ---- */

typedef struct reader {
    value_work *work;
    const char *at;
    const char *end;
} reader;

static bool accept(reader *in, char wanted) {
    bool is_next = in->at < in->end && *in->at == wanted && in->work->status == SMX_OK;
    in->at += is_next;
    return is_next;
}

static misere_game refuse(reader *in, const char *wanted) {
    int shown = (int)min_i64(in->end - in->at, 12);
    if (shown == 0) {
        return work_fail(in->work, SMX_BAD_INPUT, "this misere form lacks %s at its end", wanted);
    }
    char rest[64];
    text_copy_printable(rest, sizeof rest, in->at, (size_t)shown);
    return work_fail(in->work, SMX_BAD_INPUT, "this misere form needs %s before '%s'", wanted,
                     rest);
}

static bool sees_digit(const reader *in) {
    return in->at < in->end && is_digit(*in->at);
}

static misere_game read_heap(reader *in) {
    bool is_long = accept(in, '&');
    if (!sees_digit(in)) {
        return refuse(in, "a nim-heap");
    }
    uint64_t size = 0;
    do {
        size = (size > SMX_MAX_MISERE_HEAP ? size : 10 * size) + (uint64_t)(*in->at++ - '0');
    } while (is_long && sees_digit(in));
    return is_long && !accept(in, ';') ? refuse(in, "';'") : misere_nim_heap(in->work, size);
}

static misere_game with_sole_option(value_work *work, misere_game option) {
    size_t base = work_height(work);
    work_push(work, option);
    return misere_from_stack(work, base);
}

static misere_game read_subscript(reader *in, misere_game game) {
    if (accept(in, '#')) {
        return with_sole_option(in->work, game);
    }
    if (!accept(in, '-')) {
        return misere_add(in->work, game, read_heap(in));
    }
    misere_game rest = misere_subtract(in->work, game, read_heap(in));
    return rest != NO_DIFFERENCE ? rest
                                 : work_fail(in->work, SMX_UNDEFINED,
                                             "this misere form subtracts a heap that is no part");
}

static misere_game read_options(reader *in);

static misere_game read_term(reader *in) {
    bool is_nested = accept(in, '(');
    misere_game game = is_nested ? read_options(in) : read_heap(in);
    if (is_nested && !accept(in, ')')) {
        return refuse(in, "')'");
    }
    while (accept(in, '#')) {
        game = with_sole_option(in->work, game);
    }
    for (bool is_open = accept(in, '['); is_open;) {
        game = read_subscript(in, game);
        is_open = in->work->status == SMX_OK && !accept(in, ']');
    }
    return game;
}

static misere_game read_options(reader *in) {
    value_work *work = in->work;
    if (!work_enter(work)) {
        return MISERE_ZERO;
    }
    size_t base = work_height(work);
    misere_game game = MISERE_ZERO;
    do {
        game = read_term(in);
        work_push(work, game);
    } while (work->status == SMX_OK && in->at < in->end && *in->at != ')');
    game = work_height(work) == base + 1 ? game : misere_from_stack(work, base);
    work_drop_to(work, base);
    work_leave(work);
    return game;
}

misere_game misere_read(value_work *work, const char *text, size_t length) {
    reader in = {work, text, text + length};
    misere_game game = read_options(&in);
    return in.at == in.end ? game : refuse(&in, "a nim-heap");
}
