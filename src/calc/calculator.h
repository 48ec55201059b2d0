/* The inside of a calculator. */
#ifndef SUPERMEX_CALC_CALCULATOR_H
#define SUPERMEX_CALC_CALCULATOR_H

#include <supermex/boards.h>

#include "calc/functions/sketch.h"
#include "calc/language/syntax.h"

enum {
    AREA_COUNT = 23,
    NOTE_CAPACITY = 512
};

typedef struct variable {
    word name; /* a copy with a terminator, but for a local variable */
    calc_value value;

    /* Of a global variable. */
    calc_value before; /* the present statement, if that has changed it */
    bool is_changed;
    bool is_read_by_function; /* of a ruleset, whose values then depend on it */
} variable;

/* These unwind as a failure does, until a loop or a call takes them. */
typedef enum jump {
    JUMP_NONE,
    JUMP_BREAK,
    JUMP_CONTINUE,
    JUMP_RETURN
} jump;

struct smx_calc {
    smx_store *store;
    bool files_allowed;
    smx_print_fn print;
    void *print_user;
    vector variables;
    void *states[AREA_COUNT];
    uint64_t edition; /* changes when a function may start to give other answers */

    struct object_header *objects;  /* the newest first */
    struct object_header *to_visit; /* during a collection */
    uint64_t objects_made;
    uint64_t object_bytes;      /* which count against the budget during a call */
    uint64_t bytes_after_sweep; /* what survived the last collection */

    /* The last line. */
    calc_value answer;
    size_t error_column;
    smx_syntax reading;
    char note[NOTE_CAPACITY];

    /* What was handed out last. */
    char *text;
    sketch picture;

    /* The present call. */
    value_work work;
    const syntax *line_tree;
    const syntax *tree; /* of the function that is running, or of the line */
    int depth;
    int writing_depth;
    int object_depth;              /* while objects are compared or hashed */
    const calc_function *function; /* the built-in one that was called last */
    calc_value unfolding;          /* see position_forms.c */
    uint32_t walk;

    /* The present statement. */
    uint64_t objects_before;
    calc_value undoing; /* the last older object that it has changed: see variables.c */
    bool has_printed;
    bool is_on_trial;        /* it may be read again in another way, so it must not print */
    bool has_named_function; /* in the message of its failure */
    vector locals;           /* of variable */
    size_t frame;            /* where those of the running function start */
    int calls;
    int searches; /* of rulesets that functions give */
    jump leaving;
    calc_value returned;
};

/* Two games and a comparison between them, for Why(). */
typedef struct claim {
    smx_game forms[2];
    operator_name relation;
} claim;

extern const calc_kind CLAIM_KIND;
extern const calc_kind PROSE_KIND;
extern const calc_kind FRACTION_KIND; /* a rational number that is not dyadic */

extern const calc_area *const AREAS[AREA_COUNT];
extern const calc_area GAME_AREA;
extern const calc_area THERMOGRAPH_AREA;
extern const calc_area NUMBER_AREA;
extern const calc_area LIST_AREA;
extern const calc_area MISERE_AREA;
extern const calc_area LEARNING_AREA;
extern const calc_area LOOPY_AREA;
extern const calc_area LOOPY_BOARD_AREA;
extern const calc_area HELP_AREA;
extern const calc_area PROGRAM_AREA;
extern const calc_area INTEGER_AREA;
extern const calc_area COLLECTION_AREA;
extern const calc_area MAP_AREA;
extern const calc_area STRING_AREA;
extern const calc_area FUNCTION_RULESET_AREA;
extern const calc_area POSITION_AREA;
extern const calc_area GRID_AREA;
extern const calc_area HEAP_PERIOD_AREA;
extern const calc_area BOARD_MOVE_AREA;
extern const calc_area GRAPH_AREA;

/* ---- calculator.c ---- */

static inline bool calc_failed(const smx_calc *calc) {
    return calc->work.status != SMX_OK;
}

/* Says where a failure arose, unless that is known already. */
void calc_blame(smx_calc *calc, size_t column);
void calc_too_deep(smx_calc *calc);

static inline const node *node_of(const smx_calc *calc, node_id id) {
    return (const node *)calc->tree->nodes.items + id;
}

/* ---- variables.c ---- */

/* A local variable, or else a global one; NULL if there is none. It lasts until one is added. */
variable *calc_find_variable(const smx_calc *calc, word name);

/* Makes a global variable if there is none of that name. */
void calc_assign(smx_calc *calc, word name, calc_value value);

/* Adds a local variable, which lasts until `locals` is cut back. */
void calc_declare(smx_calc *calc, word name, calc_value value);

/* The value of a local variable as a box, which functions can share. */
calc_value calc_boxed(smx_calc *calc, variable *local);

/* Keeps what the statement has changed, or undoes it after a failure. */
void calc_settle_variables(smx_calc *calc);

/* How to undo the changes to an object. Only `save` may fail. */
typedef struct undo_method {
    calc_value (*save)(smx_calc *calc, calc_value object);
    void (*restore)(smx_calc *calc, calc_value object, calc_value saved);
} undo_method;

/* Call this before changing an object, which the function of a ruleset may have read. After a
 * failure it is false, and the object must stay as it is. */
bool calc_will_change(smx_calc *calc, calc_value object, bool is_read_by_function,
                      const undo_method *undo);

/* ---- objects.c ---- */

/* Frees the objects that neither a variable nor the answer reaches. */
void calc_collect_garbage(smx_calc *calc);

/* The point at which a loop or a call began. */
typedef struct garbage_mark {
    const struct object_header *newest;
    uint64_t bytes;
} garbage_mark;

static inline garbage_mark calc_mark_garbage(const smx_calc *calc) {
    return (garbage_mark){calc->objects, calc->object_bytes};
}

/* If there are many, frees the objects made since the mark that neither a variable, an older object
 * nor one of `kept` reaches. */
void calc_tidy(smx_calc *calc, garbage_mark *mark, const calc_value *kept, size_t count);

/* Sets the memory that an object owns outside itself. */
void calc_object_owns(smx_calc *calc, calc_value object, size_t bytes);

/* Whether the present statement has saved the object's old contents. */
bool *calc_object_is_saved(calc_value object);

/* Objects are numbered as they are made. The second is an `order` by that number. */
uint64_t calc_object_number(calc_value object);
int calc_order_by_age(smx_calc *calc, calc_value a, calc_value b);

calc_value calc_string_from(smx_calc *calc, word text);

/* ---- kinds.c ---- */

static inline calc_value calc_game_or_form(smx_calc *calc, smx_game game) {
    bool is_form = record_of(&calc->work, game)->kind == RECORD_FORM;
    return (calc_value){is_form ? &FORM_KIND : &GAME_KIND, .game = game};
}

/* Like calc_to_game(), but a form is kept. */
smx_game calc_to_form(smx_calc *calc, calc_value value);

static inline calc_value calc_nothing(void) {
    return calc_word("Nothing");
}

static inline calc_value calc_player(smx_player player) {
    return calc_word(player == SMX_LEFT ? "Left" : "Right");
}

bool calc_is_word(calc_value value, const char *spelling);

/* Whether it is an integer of 64 bits. */
bool calc_is_small_integer(smx_calc *calc, calc_value value, int64_t *integer);

/* The value as it prints, as a string; a string stays as it is. */
calc_value calc_text_of(smx_calc *calc, calc_value value);

/* Such as "a list" or "an integer". */
typedef struct description {
    char text[64];
} description;
description calc_describe(smx_calc *calc, calc_value value);

/* ---- position_forms.c ---- */

/* Like calc_to_form(), but a position keeps every move. This takes exponential time. */
smx_game calc_to_whole_form(smx_calc *calc, calc_value value);

/* A position's options are positions. */
calc_value calc_options_of(smx_calc *calc, calc_value value, smx_player player);

/* ---- board_objects.c ---- */

/* A board of any solver with the calculator's store. */
calc_value calc_copy_position(smx_calc *calc, const smx_board *board);

/* ---- lists.c ---- */

static inline bool calc_is_collection(calc_value value) {
    return value.kind == &LIST_KIND || value.kind == &SET_KIND;
}

/* Frees the vector of calc_value. */
calc_value calc_collection(smx_calc *calc, const calc_kind *kind, vector *values);
calc_value calc_collection_of_games(smx_calc *calc, const calc_kind *kind, game_list games);

/* The order of sets: 0 only for the same value. */
int calc_order(smx_calc *calc, calc_value a, calc_value b);
uint64_t calc_hash(smx_calc *calc, calc_value value);

/* A list or a set of the value's items; a failure if it has none. */
calc_value calc_to_collection(smx_calc *calc, calc_value value);

bool calc_is_tuple(calc_value value);

/* Whether it is a list of two integers. */
bool calc_is_coordinates(smx_calc *calc, calc_value value);

/* The place from 0 of an index from 1; false, with a failure, if it is out of range. */
bool calc_to_place(smx_calc *calc, calc_value index, size_t count, size_t *place);
void calc_refuse_length(smx_calc *calc);

/* ---- rationals.c ---- */

smx_game calc_read_integer(smx_calc *calc, word digits);
bool calc_is_rational(smx_calc *calc, calc_value value);

/* One of + - * / % ^, on two rationals. */
calc_value calc_arithmetic(smx_calc *calc, operator_name name, calc_value a, calc_value b);

/* How a fraction stands to another, or to a game. */
smx_order calc_compare_fraction(smx_calc *calc, calc_value fraction_value, calc_value other);

/* ---- operators.c ---- */

calc_value calc_prefix(smx_calc *calc, operator_name name, calc_value operand);
calc_value calc_binary(smx_calc *calc, operator_name name, calc_value a, calc_value b);
bool relation_holds(operator_name relation, smx_order order);

/* False after a failure, as when the value is no boolean. */
bool calc_to_truth(smx_calc *calc, calc_value value);

/* ---- calls.c ---- */

/* Every area's, in the order in which they are tried; NULL past the last. */
const calc_function *calc_function_at(size_t index);
word function_name(const calc_function *function);

/* The first of that name, in any case of letters; or NULL. */
const calc_function *calc_find_function(word name);
bool function_is_named(const calc_function *function, word name);

static inline bool calc_is_function(word name) {
    return calc_find_function(name) != NULL;
}

/* `labels` is NULL, or has each argument's name, which may be empty. The arguments are used up. */
calc_value calc_call(smx_calc *calc, word name, calc_value *arguments, const word *labels,
                     size_t count);

bool calc_can_call(smx_calc *calc, word name, const calc_value *arguments, const word *labels,
                   size_t count);

/* A variable or a constant. */
calc_value calc_look_up(smx_calc *calc, word name);

/* ---- evaluate.c ---- */

calc_value calc_evaluate(smx_calc *calc, node_id id);

/* ---- json.c ---- */

void calc_write_json(smx_calc *calc, calc_value value, page *out);

#endif
