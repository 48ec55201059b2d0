/* The calculator's functions that make graphs, take them apart and read them. */
#include "calc/functions/dictionary.h"
#include "calc/functions/graph_objects.h"

/* ---- Making them ---- */

/* Of the word before the dot, as in Graph.Parse. */
static const calc_kind *kind_named(calc_value name) {
    return calc_is_word(name, "DirectedGraph") ? &DIRECTED_GRAPH_KIND : &GRAPH_KIND;
}

/* Its data is the name of the kind. */
static calc_value from_text(smx_calc *calc, const calc_value *arguments, size_t count) {
    calc_value name = calc_word(calc_function_data(calc));
    return count == 0 ? name
                      : graph_object_read(calc, kind_named(name), calc_string_of(arguments[0]),
                                          (calc_value[2]){0});
}

/* The arguments from `first` on are the labels of vertices and edges; with data, only of edges. */
static void take_labels(smx_calc *calc, const calc_value *arguments, size_t first, size_t count,
                        calc_value labels[2]) {
    labels[0] = labels[1] = NO_VALUE;
    for (size_t i = first; i < count; i++) {
        labels[calc_function_data(calc) != NULL ? 1 : i - first] = arguments[i];
    }
}

static calc_value parse(smx_calc *calc, const calc_value *arguments, size_t count) {
    calc_value labels[2];
    take_labels(calc, arguments, 2, count, labels);
    return graph_object_read(calc, kind_named(arguments[0]), calc_string_of(arguments[1]), labels);
}

static calc_value to_string(smx_calc *calc, const calc_value *arguments, size_t count) {
    calc_value labels[2];
    take_labels(calc, arguments, 1, count, labels);
    page text = page_start(calc_work(calc), SMX_NOTATION_TEXT);
    graph_object_write(calc, arguments[0].object, labels, &text);
    return calc_string_from_page(calc, &text);
}

static void check_both_ways(smx_calc *calc, const graph_object *shape) {
    bool *is_used = memory_take(calc_work(calc)->context, shape->arc_count + 1, sizeof *is_used);
    for (size_t i = 0; is_used != NULL && i < shape->arc_count && !calc_failed(calc); i++) {
        size_t back = graph_reverse_arc(calc, shape, i, is_used);
        if (back == SIZE_MAX) {
            calc_refuse(calc, "vertex %zu lists %zu, but is not listed in turn",
                        shape->arcs[i].from + 1, shape->arcs[i].to + 1);
        } else {
            is_used[back] = true;
        }
    }
    if (is_used == NULL) {
        work_out_of_memory(calc_work(calc));
    }
    memory_release(calc_work(calc)->context, is_used);
}

static calc_value from_adjacency(smx_calc *calc, const calc_value *arguments, size_t count) {
    size_t vertices = 0;
    const calc_value *lists = calc_items(arguments[1], &vertices);
    graph_draft draft = graph_draft_start(calc);
    for (size_t v = 0; v < vertices && !calc_failed(calc); v++) {
        calc_collect(calc, &draft.labels, count > 2 ? arguments[2] : calc_nothing());
        size_t degree = 0;
        const calc_value *ends = calc_items(calc_to_collection(calc, lists[v]), &degree);
        for (size_t i = 0, to = 0; i < degree && calc_to_place(calc, ends[i], vertices, &to); i++) {
            graph_draft_add_arc(calc, &draft,
                                (arc){v, to, count > 3 ? arguments[3] : calc_nothing()});
        }
    }
    calc_value made = graph_from_draft(calc, kind_named(arguments[0]), &draft);
    if (made.kind == &GRAPH_KIND) {
        check_both_ways(calc, made.object);
    }
    return made;
}

/* ---- Parts ---- */

#define LEFT_OUT SIZE_MAX

/* A number for each vertex, for memory_release(); NULL after a failure. */
static size_t *marks_for(smx_calc *calc, const graph_object *shape) {
    size_t *marks = memory_take(calc_work(calc)->context, shape->vertex_count + 1, sizeof *marks);
    if (marks == NULL) {
        work_out_of_memory(calc_work(calc));
    }
    return marks;
}

/* The vertices with that mark, in their old order, and the arcs between them but for two. */
static calc_value part_marked(smx_calc *calc, calc_value self, const size_t *marks, size_t mark,
                              const size_t dropped[2]) {
    const graph_object *shape = self.object;
    size_t *numbers = marks_for(calc, shape);
    graph_draft draft = graph_draft_start(calc);
    for (size_t v = 0; numbers != NULL && v < shape->vertex_count && work_tick(calc_work(calc), 1);
         v++) {
        numbers[v] = marks == NULL || marks[v] == mark ? draft.labels.count : LEFT_OUT;
        if (numbers[v] != LEFT_OUT) {
            calc_collect(calc, &draft.labels, shape->vertices[v].label);
        }
    }
    for (size_t i = 0; numbers != NULL && i < shape->arc_count; i++) {
        arc own = {numbers[shape->arcs[i].from], numbers[shape->arcs[i].to], shape->arcs[i].label};
        if (own.from != LEFT_OUT && own.to != LEFT_OUT &&
            (dropped == NULL || (i != dropped[0] && i != dropped[1]))) {
            graph_draft_add_arc(calc, &draft, own);
        }
    }
    memory_release(calc_work(calc)->context, numbers);
    return graph_from_draft(calc, self.kind, &draft);
}

/* Its data is 1 if the listed vertices are those that stay. One may stand without a list. */
static calc_value with_vertices(smx_calc *calc, const calc_value *arguments, size_t count) {
    size_t mark = *(const size_t *)calc_function_data(calc);
    const graph_object *shape = arguments[0].object;
    count = 1;
    const calc_value *listed =
        calc_is_collection(arguments[1]) ? calc_items(arguments[1], &count) : &arguments[1];
    size_t *marks = marks_for(calc, shape);
    for (size_t i = 0, v = 0;
         marks != NULL && i < count && calc_to_place(calc, listed[i], shape->vertex_count, &v);
         i++) {
        marks[v] = 1;
    }
    calc_value part = part_marked(calc, arguments[0], marks, mark, NULL);
    memory_release(calc_work(calc)->context, marks);
    return part;
}

static size_t root_of(size_t *parents, size_t v) {
    while (parents[v] != v) {
        v = parents[v] = parents[parents[v]];
    }
    return v;
}

/* Marks each vertex with the least of its component. Those with the boundary's label are left out.
 */
static size_t *components_of(smx_calc *calc, const graph_object *shape, calc_value boundary) {
    size_t *parents = marks_for(calc, shape);
    for (size_t v = 0; parents != NULL && v < shape->vertex_count; v++) {
        parents[v] =
            boundary.kind != NULL && calc_order(calc, shape->vertices[v].label, boundary) == 0
                ? LEFT_OUT
                : v;
    }
    for (size_t i = 0; parents != NULL && i < shape->arc_count; i++) {
        if (parents[shape->arcs[i].from] != LEFT_OUT && parents[shape->arcs[i].to] != LEFT_OUT) {
            size_t a = root_of(parents, shape->arcs[i].from);
            size_t b = root_of(parents, shape->arcs[i].to);
            parents[a > b ? a : b] = a > b ? b : a;
        }
    }
    for (size_t v = 0; parents != NULL && v < shape->vertex_count; v++) {
        parents[v] = parents[v] != LEFT_OUT ? root_of(parents, v) : LEFT_OUT;
    }
    return parents;
}

static calc_value all_components(smx_calc *calc, const calc_value *arguments, size_t count) {
    const graph_object *shape = arguments[0].object;
    size_t *marks = components_of(calc, shape, count > 1 ? arguments[1] : NO_VALUE);
    vector parts = VECTOR_OF(calc_value, calc_work(calc)->context);
    for (size_t v = 0; marks != NULL && v < shape->vertex_count && !calc_failed(calc); v++) {
        if (marks[v] == v) {
            calc_collect(calc, &parts, part_marked(calc, arguments[0], marks, v, NULL));
        }
    }
    memory_release(calc_work(calc)->context, marks);
    return calc_collection(calc, &LIST_KIND, &parts);
}

static calc_value one_component(smx_calc *calc, const calc_value *arguments, size_t count) {
    (void)count;
    const graph_object *shape = arguments[0].object;
    size_t v = 0;
    size_t *marks = calc_to_place(calc, arguments[1], shape->vertex_count, &v)
                        ? components_of(calc, shape, NO_VALUE)
                        : NULL;
    calc_value part =
        marks != NULL ? part_marked(calc, arguments[0], marks, marks[v], NULL) : NO_VALUE;
    memory_release(calc_work(calc)->context, marks);
    return part;
}

static calc_value without_arc(smx_calc *calc, calc_value self, size_t index) {
    size_t dropped[] = {index, self.kind == &GRAPH_KIND
                                   ? graph_reverse_arc(calc, self.object, index, NULL)
                                   : index};
    return part_marked(calc, self, NULL, 0, dropped);
}

static calc_value without_edge_at(smx_calc *calc, const calc_value *arguments, size_t count) {
    (void)count;
    const graph_object *shape = arguments[0].object;
    size_t v = 0;
    size_t place = 0;
    bool is_there =
        calc_to_place(calc, arguments[1], shape->vertex_count, &v) &&
        calc_to_place(calc, arguments[2],
                      shape->vertices[v + 1].first_arc - shape->vertices[v].first_arc, &place);
    return is_there ? without_arc(calc, arguments[0], shape->vertices[v].first_arc + place)
                    : NO_VALUE;
}

static calc_value without_edge(smx_calc *calc, const calc_value *arguments, size_t count) {
    (void)count;
    const graph_object *shape = arguments[0].object;
    const arc *own = arguments[1].object;
    for (size_t i = 0; i < shape->arc_count; i++) {
        if (shape->arcs[i].from == own->from && shape->arcs[i].to == own->to &&
            calc_order(calc, shape->arcs[i].label, own->label) == 0) {
            return without_arc(calc, arguments[0], i);
        }
    }
    return calc_refuse(calc, "the graph has no such edge");
}

static calc_value relabelled(smx_calc *calc, const calc_value *arguments, size_t count) {
    (void)count;
    calc_value copy = part_marked(calc, arguments[0], NULL, 0, NULL);
    for (size_t i = 0, v = 0; copy.kind != NULL && i < dictionary_places(arguments[1]); i++) {
        graph_object *shape = copy.object;
        entry change = *dictionary_at(arguments[1], i);
        if (change.key.kind != NULL && calc_to_place(calc, change.key, shape->vertex_count, &v)) {
            shape->vertices[v].label = change.value;
        }
    }
    return copy;
}

/* ---- Reading them ---- */

static calc_value vertex_count(smx_calc *calc, const calc_value *arguments, size_t count) {
    (void)count;
    return calc_integer(calc, (int64_t)((const graph_object *)arguments[0].object)->vertex_count);
}

static calc_value edges_of(smx_calc *calc, const calc_value *arguments, size_t count) {
    (void)count;
    if (arguments[0].kind == &VERTEX_KIND) {
        return ((const entry *)arguments[0].object)->value;
    }
    const graph_object *shape = arguments[0].object;
    return graph_edges_between(calc, shape, 0, shape->arc_count, arguments[0].kind != &GRAPH_KIND);
}

static calc_value label_of_part(smx_calc *calc, const calc_value *arguments, size_t count) {
    (void)calc;
    (void)count;
    return arguments[0].kind == &VERTEX_KIND ? ((const entry *)arguments[0].object)->key
                                             : ((const arc *)arguments[0].object)->label;
}

/* Its data is 1 for the far end. */
static calc_value end_of_edge(smx_calc *calc, const calc_value *arguments, size_t count) {
    (void)count;
    const arc *own = arguments[0].object;
    return calc_integer(
        calc, (int64_t)(*(const size_t *)calc_function_data(calc) == 1 ? own->to : own->from) + 1);
}

static const size_t ZERO = 0;
static const size_t ONE = 1;

#define FAMILY(name, summary, neighbours)                                                          \
    {                                                                                              \
        name "(Graph, n, vertexLabel, edgeLabel)", "Ka|aa", summary,                               \
            DEFINED_AS("(G, n, vertex ? Nothing, edge ? Nothing) -> "                              \
                       "G.FromAdjacencyList([" neighbours " for i in 1..n], vertex, edge)")        \
    }

static const calc_function FUNCTIONS[] = {
    {"Graph(text)", "|s",
     "a graph such as \":A---:A\"; graph[i] is a vertex, and vertex[i] an edge", from_text,
     .data = "Graph"},
    {"DirectedGraph(text)", "|s", "the same with arrows, such as \">><\"", from_text,
     .data = "DirectedGraph"},
    {"Parse(Graph, text, vertexLabels, edgeLabels)", "Ks|cc",
     "the same, with maps or functions from strings to labels", parse},
    {"Parse(Graph, text, edgeLabels)", "Ksc", "the same, with only edgeLabels => map", parse,
     .data = &ONE},
    {"ToString(graph, vertexLabels, edgeLabels)", "G|cc",
     "the text of a graph, with maps or functions from labels to strings", to_string},
    {"ToString(graph, edgeLabels)", "Gc", "the same, with only edgeLabels => map", to_string,
     .data = &ONE},
    {"FromAdjacencyList(Graph, lists, vertexLabel, edgeLabel)", "Kl|aa",
     "the graph in which each vertex has those neighbours", from_adjacency},
    FAMILY("Path", "a path of n vertices", "[j for j in [i - 1, i + 1] where j >= 1 and j <= n]"),
    FAMILY("Cycle", "a cycle of n vertices",
           "if n == 1 then [1] else [(i - 2) % n + 1, i % n + 1] end"),
    FAMILY("Clique", "the complete graph on n vertices", "[j for j in 1..n where j != i]"),
    FAMILY("Star", "a star of n vertices", "if i == 1 then 2..n else [1] end"),
    {"Color", "", "what names the colours, as in Color.Blue", calc_constant_word, .data = "Color"},
    {"Blue(Color)", "o", "a label for Left", calc_constant_word, &WORD_KIND, "Color.Blue"},
    {"Red(Color)", "o", "a label for Right", calc_constant_word, &WORD_KIND, "Color.Red"},
    {"Green(Color)", "o", "a label for both", calc_constant_word, &WORD_KIND, "Color.Green"},

    {"VertexCount(graph)", "G", "the number of vertices", vertex_count},
    {"Vertices(graph)", "G", "the list of the vertices",
     DEFINED_AS("g -> [g[i] for i in 1..g.VertexCount]")},
    {"Edges(graph)", "G", "the list of the edges", edges_of},
    {"Edges(vertex)", "o", "those that leave a vertex", edges_of, &VERTEX_KIND},
    {"EdgeCount(graph)", "a", "the number of edges of a graph or a vertex",
     DEFINED_AS("g -> g.Edges.Size")},
    {"OutVertices(vertex)", "o", "the numbers of its neighbours",
     DEFINED_AS("u -> [e.ToVertex for e in u.Edges]"), .own = &VERTEX_KIND},
    {"AdjacencyList(graph)", "G", "those of each vertex",
     DEFINED_AS("g -> [u.OutVertices.Sorted for u in g.Vertices]")},
    {"Label(vertex)", "o", "its label, or Nothing", label_of_part, &VERTEX_KIND},
    {"Label(edge)", "o", "its label, or Nothing", label_of_part, &EDGE_KIND},
    {"FromVertex(edge)", "o", "the number of the vertex that it leaves", end_of_edge, &EDGE_KIND,
     &ZERO},
    {"ToVertex(edge)", "o", "the number of the vertex that it reaches", end_of_edge, &EDGE_KIND,
     &ONE},
    {"IsEmpty(graph)", "G", "whether it has no vertex", DEFINED_AS("g -> g.VertexCount == 0")},
    {"IsConnected(graph)", "G", "whether it is in one piece",
     DEFINED_AS("g -> g.ConnectedComponents.Size <= 1")},
    {"IsSimple(graph)", "G", "whether it has neither loops nor repeated edges",
     DEFINED_AS("g -> g.Edges.Size == {(e.FromVertex, e.ToVertex) for e in g.Edges where "
                "e.FromVertex != e.ToVertex}.Size")},
    {"ConnectedComponents(graph)", "G", "the list of its pieces", all_components},
    {"ConnectedComponent(graph, vertex)", "Ga", "the piece that has that vertex", one_component},
    {"Decomposition(graph, label)", "Ga", "the pieces, without the vertices that have that label",
     all_components},
    {"DeleteVertex(graph, vertex)", "Ga", "a copy without that vertex", with_vertices,
     .data = &ZERO},
    {"DeleteVertices(graph, vertices)", "Gl", "a copy without those vertices", with_vertices,
     .data = &ZERO},
    {"RetainVertices(graph, vertices)", "Gl", "a copy with only those vertices", with_vertices,
     .data = &ONE},
    {"DeleteEdge(graph, edge)", "Go", "a copy without that edge", without_edge, &EDGE_KIND},
    {"DeleteEdgeByIndex(graph, vertex, index)", "Gaa", "a copy without graph[vertex][index]",
     without_edge_at},
    {"UpdatedVertexLabels(graph, map)", "Gd", "a copy with new labels for some vertices",
     relabelled},
    {NULL},
};

const calc_area GRAPH_AREA = {"Graphs", FUNCTIONS};
