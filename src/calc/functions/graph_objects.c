#include "calc/functions/graph_objects.h"

#include "base/integers.h"
#include "calc/functions/dictionary.h"

/* ---- Building ---- */

graph_draft graph_draft_start(smx_calc *calc) {
    smx_context *context = calc_work(calc)->context;
    return (graph_draft){VECTOR_OF(calc_value, context), VECTOR_OF(arc, context)};
}

void graph_draft_add_arc(smx_calc *calc, graph_draft *draft, arc added) {
    if (work_tick(calc_work(calc), 2) && !vector_append(&draft->arcs, &added, 1)) {
        work_out_of_memory(calc_work(calc));
    }
}

/* Sorts the arcs by counting, which keeps the order of each vertex's. */
static void fill_graph(graph_object *shape, const graph_draft *draft) {
    const arc *arcs = draft->arcs.items;
    shape->vertex_count = draft->labels.count;
    shape->arc_count = draft->arcs.count;
    shape->arcs = (arc *)(shape->vertices + shape->vertex_count + 1);
    for (size_t i = 0; i < shape->arc_count; i++) {
        shape->vertices[arcs[i].from].first_arc++;
    }
    for (size_t v = 0; v < shape->vertex_count; v++) {
        shape->vertices[v].label = ((const calc_value *)draft->labels.items)[v];
        shape->vertices[v + 1].first_arc += shape->vertices[v].first_arc;
    }
    for (size_t i = shape->arc_count; i-- > 0;) {
        shape->arcs[--shape->vertices[arcs[i].from].first_arc] = arcs[i];
    }
}

calc_value graph_from_draft(smx_calc *calc, const calc_kind *kind, graph_draft *draft) {
    if (draft->labels.count > SMX_MAX_GRAPH_SIZE) {
        work_fail(calc_work(calc), SMX_TOO_LARGE, "a graph may have at most %d vertices",
                  SMX_MAX_GRAPH_SIZE);
    }
    calc_value made =
        calc_new_object(calc, kind,
                        sizeof(graph_object) + (draft->labels.count + 1) * sizeof(labelled_vertex) +
                            draft->arcs.count * sizeof(arc));
    if (made.kind != NULL) {
        fill_graph(made.object, draft);
    }
    vector_free(&draft->labels);
    vector_free(&draft->arcs);
    return made;
}

size_t graph_reverse_arc(smx_calc *calc, const graph_object *shape, size_t index,
                         const bool *used) {
    arc own = shape->arcs[index];
    if (own.from == own.to) {
        return index;
    }
    for (size_t i = shape->vertices[own.to].first_arc;
         i < shape->vertices[own.to + 1].first_arc && work_tick(calc_work(calc), 1); i++) {
        if (shape->arcs[i].to == own.from && (used == NULL || !used[i]) &&
            calc_order(calc, shape->arcs[i].label, own.label) == 0) {
            return i;
        }
    }
    return SIZE_MAX;
}

/* ---- The kinds ---- */

static void write_edge(smx_calc *calc, calc_value self, page *out) {
    const arc *own = self.object;
    page_add_words(out, "Edge");
    page_put(out, "(");
    calc_write(calc, own->label, out);
    page_add(out, ", %zu, %zu)", own->from + 1, own->to + 1);
}

static void keep_edge(calc_value self) {
    calc_keep(((const arc *)self.object)->label);
}

const calc_kind EDGE_KIND = {"edge", write_edge, .keep_parts = keep_edge};

calc_value graph_edges_between(smx_calc *calc, const graph_object *shape, size_t first, size_t end,
                               bool both_ways) {
    vector edges = VECTOR_OF(calc_value, calc_work(calc)->context);
    for (size_t i = first; i < end && !calc_failed(calc); i++) {
        bool is_listed = both_ways || shape->arcs[i].from <= shape->arcs[i].to;
        calc_value made = is_listed ? calc_new_object(calc, &EDGE_KIND, sizeof(arc)) : NO_VALUE;
        if (made.kind != NULL) {
            *(arc *)made.object = shape->arcs[i];
            calc_collect(calc, &edges, made);
        }
    }
    return calc_collection(calc, &LIST_KIND, &edges);
}

static void write_vertex(smx_calc *calc, calc_value self, page *out) {
    const entry *own = self.object;
    page_add_words(out, "Vertex");
    page_put(out, "(");
    calc_write(calc, own->key, out);
    page_put(out, ", ");
    calc_value ends = calc_call(calc, WORD("OutVertices"), &self, NULL, 1);
    calc_write(calc, calc_call(calc, WORD("Sorted"), &ends, NULL, 1), out);
    page_put(out, ")");
}

static void keep_vertex(calc_value self) {
    ENTRY_KIND.keep_parts(self);
}

static calc_value edge_of_vertex(smx_calc *calc, calc_value self, calc_value index) {
    return LIST_KIND.item(calc, ((const entry *)self.object)->value, index);
}

const calc_kind VERTEX_KIND = {"vertex", write_vertex, .keep_parts = keep_vertex,
                               .item = edge_of_vertex};

static calc_value vertex_at(smx_calc *calc, calc_value self, calc_value index) {
    const graph_object *shape = self.object;
    size_t v = 0;
    if (!calc_to_place(calc, index, shape->vertex_count, &v)) {
        return NO_VALUE;
    }
    entry own = {shape->vertices[v].label,
                 graph_edges_between(calc, shape, shape->vertices[v].first_arc,
                                     shape->vertices[v + 1].first_arc, true)};
    calc_value made = calc_new_object(calc, &VERTEX_KIND, sizeof own);
    if (made.kind != NULL) {
        *(entry *)made.object = own;
    }
    return made;
}

static void write_graph(smx_calc *calc, calc_value self, page *out) {
    page text = page_start(calc_work(calc), SMX_NOTATION_TEXT);
    page_put(&text, self.kind == &GRAPH_KIND ? "Graph(\"" : "DirectedGraph(\"");
    graph_object_write(calc, self.object, (calc_value[2]){0}, &text);
    page_put(&text, "\")");
    page_add_words(out, page_text(&text));
    page_free(&text);
}

static void keep_labels(calc_value self) {
    const graph_object *shape = self.object;
    for (size_t v = 0; v < shape->vertex_count; v++) {
        calc_keep(shape->vertices[v].label);
    }
    for (size_t i = 0; i < shape->arc_count; i++) {
        calc_keep(shape->arcs[i].label);
    }
}

/* Graphs that are numbered differently are different. */
static int order_of_graphs(smx_calc *calc, calc_value a, calc_value b) {
    const graph_object *first = a.object;
    const graph_object *second = b.object;
    int order = compare_u64(first->vertex_count, second->vertex_count);
    for (size_t v = 0; order == 0 && v < first->vertex_count; v++) {
        order = compare_u64(first->vertices[v + 1].first_arc, second->vertices[v + 1].first_arc);
        order = order != 0 ? order
                           : calc_order(calc, first->vertices[v].label, second->vertices[v].label);
    }
    for (size_t i = 0; order == 0 && i < first->arc_count; i++) {
        order = compare_u64(first->arcs[i].to, second->arcs[i].to);
        order = order != 0 ? order : calc_order(calc, first->arcs[i].label, second->arcs[i].label);
    }
    return order;
}

static uint64_t hash_graph(smx_calc *calc, calc_value self) {
    const graph_object *shape = self.object;
    uint64_t hash = 0;
    for (size_t v = 0; v < shape->vertex_count; v++) {
        hash = mix_bits(hash + shape->vertices[v].first_arc +
                        calc_hash(calc, shape->vertices[v].label));
    }
    for (size_t i = 0; i < shape->arc_count; i++) {
        hash = mix_bits(hash + shape->arcs[i].to + calc_hash(calc, shape->arcs[i].label));
    }
    return hash;
}

#define GRAPH_PARTS                                                                                \
    write_graph, .keep_parts = keep_labels, .order = order_of_graphs, .hash = hash_graph,          \
                 .item = vertex_at

const calc_kind GRAPH_KIND = {"undirected graph", GRAPH_PARTS};
const calc_kind DIRECTED_GRAPH_KIND = {"directed graph", GRAPH_PARTS};
