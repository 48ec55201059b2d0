/* CGSuite's Graph and DirectedGraph, as states for the rulesets that functions give. Unlike the
 * graphs of boards, they can have arrows, and any values as labels. */
#ifndef SUPERMEX_CALC_FUNCTIONS_GRAPH_OBJECTS_H
#define SUPERMEX_CALC_FUNCTIONS_GRAPH_OBJECTS_H

#include "base/random.h"
#include "calc/programs.h"

/* Vertices count from 0 here. An edge without a direction is two arcs, unless it is a loop. */
typedef struct arc {
    size_t from;
    size_t to;
    calc_value label;
} arc;

typedef struct labelled_vertex {
    calc_value label;
    size_t first_arc;
} labelled_vertex;

typedef struct graph_object {
    size_t vertex_count;
    size_t arc_count;
    arc *arcs;                  /* by the vertex that they leave; they lie after the vertices */
    labelled_vertex vertices[]; /* and one more, at which the arcs end */
} graph_object;

/* A graph under construction. */
typedef struct graph_draft {
    vector labels;
    vector arcs;
} graph_draft;

/* ---- graph_objects.c ---- */

extern const calc_kind EDGE_KIND;   /* its object is an arc */
extern const calc_kind VERTEX_KIND; /* its object is an entry of its label and its list of edges */

graph_draft graph_draft_start(smx_calc *calc);
void graph_draft_add_arc(smx_calc *calc, graph_draft *draft, arc added);

/* Frees the draft. */
calc_value graph_from_draft(smx_calc *calc, const calc_kind *kind, graph_draft *draft);

/* The first arc that goes back along this one and is not `used`, which may be NULL; or SIZE_MAX. */
size_t graph_reverse_arc(smx_calc *calc, const graph_object *shape, size_t index, const bool *used);

/* A list of the arcs from one place up to another. Unless `both_ways`, only those that lead
 * onwards. */
calc_value graph_edges_between(smx_calc *calc, const graph_object *shape, size_t first, size_t end,
                               bool both_ways);

/* ---- graph_text.c ---- */

/* `labels` are for vertices and for edges: each a map, a function, or NO_VALUE. In reading they
 * take strings to labels, and in writing labels to strings. */
calc_value graph_object_read(smx_calc *calc, const calc_kind *kind, const char *text,
                             const calc_value labels[2]);
void graph_object_write(smx_calc *calc, const graph_object *shape, const calc_value labels[2],
                        page *out);

#endif
