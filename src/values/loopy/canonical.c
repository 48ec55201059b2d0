/* Canonical forms of stoppers, after Siegel, "New results in loopy games".
 *
 * Dominated options are dropped and reversible ones bypassed, as for short games. Equal stoppers
 * without such options have matching options, so their graphs unfold to the same tree. Refining a
 * colouring of the nodes by the colours of their options therefore merges the equal ones. It also
 * numbers the rest in a way that depends only on their values, which lets the store intern them. */
#include <string.h>

#include "base/integers.h"
#include "base/portable.h"
#include "values/loopy/order.h"

/* ---- Simplifying ---- */

static void sort_from(value_work *work, size_t base) {
    if (work_height(work) > base) {
        work_drop_to(work, base + sort_ids(work_stack(work) + base, work_height(work) - base));
    }
}

/* Of equal options it keeps the first, which is a value if any is. */
static void drop_dominated(comparer *order, size_t base, smx_player player) {
    value_work *work = order->work;
    sort_from(work, base);
    for (size_t i = work_height(work); i-- > base;) {
        size_t top = work_height(work);
        for (size_t rival = base; rival < top && work_tick(work, 2); rival++) {
            if (rival != i &&
                stopper_as_good(order, player, work_stack(work)[rival], work_stack(work)[i])) {
                work_stack(work)[i] = work_stack(work)[top - 1];
                work_drop_to(work, top - 1);
                break;
            }
        }
    }
}

/* Pushes the option, or what replaces it if it is reversible, in which case this is true. */
static bool push_bypassed(comparer *order, smx_game game, smx_game option, smx_player player) {
    game_list replies = comparer_options(order, option, opponent(player));
    for (size_t i = 0; i < replies.count; i++) {
        if (stopper_as_good(order, player, game, replies.games[i])) {
            work_push_list(order->work, comparer_options(order, replies.games[i], player));
            return true;
        }
    }
    work_push(order->work, option);
    return false;
}

static void keep_best_moves(comparer *order, move_graph *graph, size_t node, smx_player player,
                            bool only_values) {
    value_work *work = graph->work;
    size_t base = work_height(work);
    game_list moves = moves_of(graph, node, player);
    for (size_t i = 0; i < moves.count; i++) {
        if (only_values && is_node(moves.games[i])) {
            return;
        }
    }
    work_push_list(work, moves);
    drop_dominated(order, base, player);
    set_moves(graph, node, player, base);
}

/* True if any move was reversible. */
static bool simplify_moves(comparer *order, move_graph *graph, size_t node, smx_player player) {
    value_work *work = graph->work;
    keep_best_moves(order, graph, node, player, false);
    size_t base = work_height(work);
    game_list moves = moves_of(graph, node, player);
    bool changed = false;
    for (size_t i = 0; i < moves.count; i++) {
        changed |= push_bypassed(order, node_reference(node), moves.games[i], player);
    }
    set_moves(graph, node, player, base);
    return changed && work->status == SMX_OK;
}

static void simplify(comparer *order, move_graph *graph) {
    comparer_use_graph(order, graph);
    for (size_t node = 0; node < node_count(graph); node++) { /* the cheap comparisons first */
        keep_best_moves(order, graph, node, SMX_LEFT, true);
        keep_best_moves(order, graph, node, SMX_RIGHT, true);
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t node = 0; node < node_count(graph); node++) {
            changed |= simplify_moves(order, graph, node, SMX_LEFT);
            changed |= simplify_moves(order, graph, node, SMX_RIGHT);
        }
    }
}

/* ---- Components that are in the store already ---- */

static bool is_same_stopper(comparer *order, smx_game g, smx_game h) {
    return comparer_options(order, g, SMX_LEFT).count ==
               comparer_options(order, h, SMX_LEFT).count &&
           comparer_options(order, g, SMX_RIGHT).count ==
               comparer_options(order, h, SMX_RIGHT).count &&
           stopper_at_most(order, g, h) && stopper_at_most(order, h, g);
}

/* The member of the component of `known` that equals the node, or NO_GAME. */
static smx_game equal_member(comparer *order, size_t node, smx_game known) {
    const uint32_t *words = record_of(order->work, known)->words;
    for (uint32_t place = 0; place < words[3]; place++) {
        smx_game member = cycle_member(order->work, words[1], place, words[3]);
        if (is_same_stopper(order, node_reference(node), member)) {
            return member;
        }
    }
    return NO_GAME;
}

/* A component may only retrace a cycle that it leads to, as {0|over} does. */
static bool retraces_cycle(comparer *order, const move_graph *graph, smx_game *values) {
    comparer_use_graph(order, graph);
    for (size_t list = 0; list < 2 * node_count(graph); list++) {
        game_list moves = moves_of(graph, list / 2, (smx_player)(list % 2));
        for (size_t i = 0; i < moves.count; i++) {
            smx_game target = moves.games[i];
            if (!is_node(target) && loopy_is_on_cycle(graph->work, target) &&
                equal_member(order, list / 2, target) != NO_GAME) {
                for (size_t node = 0; node < node_count(graph); node++) {
                    values[node] = equal_member(order, node, target);
                }
                return true;
            }
        }
    }
    return false;
}

/* ---- Interning a new cycle ---- */

typedef struct colouring {
    move_graph by_colour; /* each node's moves, with colours in the place of nodes */
    uint32_t *colours;
    uint32_t *next_colours;
    uint32_t *ranking;
} colouring;

static int compare_signatures(const void *first, const void *second, void *user) {
    const colouring *state = user;
    uint32_t a = *(const uint32_t *)first;
    uint32_t b = *(const uint32_t *)second;
    int order = compare_u64(state->colours[a], state->colours[b]);
    for (smx_player player = SMX_LEFT; player <= SMX_RIGHT && order == 0; player++) {
        game_list of_a = moves_of(&state->by_colour, a, player);
        game_list of_b = moves_of(&state->by_colour, b, player);
        order = compare_u64(of_a.count, of_b.count);
        for (size_t i = 0; i < of_a.count && order == 0; i++) {
            order = compare_u64(of_a.games[i], of_b.games[i]);
        }
    }
    return order;
}

/* Returns the new number of colours. */
static uint32_t refine(colouring *state, const move_graph *graph) {
    value_work *work = graph->work;
    size_t count = node_count(graph);
    state->by_colour.targets.count = 0;
    for (size_t list = 0; list < 2 * count; list++) {
        size_t base = work_height(work);
        game_list moves = moves_of(graph, list / 2, (smx_player)(list % 2));
        for (size_t i = 0; i < moves.count; i++) {
            smx_game target = moves.games[i];
            work_push(work, is_node(target) ? node_reference(state->colours[node_index(target)])
                                            : target);
        }
        sort_from(work, base);
        set_moves(&state->by_colour, list / 2, (smx_player)(list % 2), base);
        state->ranking[list / 2] = (uint32_t)(list / 2);
    }
    if (work->status != SMX_OK) {
        return 0;
    }
    portable_sort(state->ranking, count, sizeof *state->ranking, compare_signatures, state);
    uint32_t colour = 0;
    for (size_t i = 0; i < count; i++) {
        colour += i > 0 && compare_signatures(&state->ranking[i - 1], &state->ranking[i], state);
        state->next_colours[state->ranking[i]] = colour;
    }
    memcpy(state->colours, state->next_colours, count * sizeof *state->colours);
    return colour + 1;
}

static smx_game store_component(const colouring *state) {
    value_work *work = state->by_colour.work;
    size_t base = work_height(work);
    for (size_t i = 0; i < node_count(&state->by_colour) && work->status == SMX_OK; i++) {
        uint32_t node = state->ranking[i];
        if (i > 0 && state->colours[node] == state->colours[state->ranking[i - 1]]) {
            continue;
        }
        for (smx_player player = SMX_LEFT; player <= SMX_RIGHT; player++) {
            game_list moves = moves_of(&state->by_colour, node, player);
            work_push(work, (uint32_t)moves.count);
            work_push_list(work, moves);
        }
    }
    return store_tuple(work, base, work_height(work));
}

static void intern_cycle(const move_graph *graph, smx_game *values) {
    value_work *work = graph->work;
    size_t count = node_count(graph);
    colouring state = {move_graph_start(work), take_words(work, 3 * count)};
    if (state.colours != NULL && add_nodes(&state.by_colour, count)) {
        state.next_colours = state.colours + count;
        state.ranking = state.next_colours + count;
        uint32_t colours = 1;
        for (uint32_t finer; (finer = refine(&state, graph)) > colours;) {
            colours = finer;
        }
        smx_game component = store_component(&state);
        for (size_t node = 0; node < count; node++) {
            values[node] = cycle_member(work, component, state.colours[node], colours);
        }
    }
    move_graph_free(&state.by_colour);
    memory_release(work->context, state.colours);
}

/* ---- Values ---- */

static bool has_cycle(const move_graph *component) {
    const smx_game *targets = component->targets.items;
    for (size_t i = 0; i < component->targets.count; i++) {
        if (is_node(targets[i])) {
            return true;
        }
    }
    return false;
}

/* Solves a graph whose moves all lead to short games; false for any other. */
static bool solve_if_short(const move_graph *component, smx_game *values) {
    const smx_game *targets = component->targets.items;
    for (size_t i = 0; i < component->targets.count; i++) {
        if (is_node(targets[i]) || game_is_loopy(component->work, targets[i])) {
            return false;
        }
    }
    game_list left = moves_of(component, 0, SMX_LEFT);
    game_list right = moves_of(component, 0, SMX_RIGHT);
    values[0] =
        game_from_options(component->work, left.games, left.count, right.games, right.count);
    return true;
}

static void intern_component(void *order, move_graph *component, smx_game *values) {
    value_work *work = component->work;
    if (solve_if_short(component, values) || retraces_cycle(order, component, values)) {
        return;
    }
    if (has_cycle(component)) {
        intern_cycle(component, values);
        return;
    }
    size_t base = work_height(work);
    work_push_list(work, moves_of(component, 0, SMX_LEFT));
    sort_from(work, base);
    size_t split = work_height(work);
    work_push_list(work, moves_of(component, 0, SMX_RIGHT));
    sort_from(work, split);
    values[0] = store_tuple(work, base, split);
}

void solve_stoppers(comparer *order, move_graph *graph, smx_game *values) {
    if (!solve_if_short(graph, values)) {
        simplify(order, graph);
        solve_by_components(graph, SMX_LEFT, intern_component, order, values);
    }
}
