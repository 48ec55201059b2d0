/* The board with its regions named and the best moves ringed, beside a key to their figures. */
#include <math.h>
#include <string.h>

#include "base/integers.h"
#include "base/number_formats.h"
#include "go/writers.h"
#include "option_values.h"
#include "report/canvas.h"

/* In points. */
#define STEP 24.0
#define MARGIN 34.0
#define KEY_LINE 17.0
#define KEY_SIZE 10.5
#define KEY_LETTER_WIDTH (0.58 * KEY_SIZE)
#define PIXELS_PER_POINT 2.0

/* The first moves of a main line. */
typedef struct shown_line {
    const smx_go_solution *solution;
    size_t length;
} shown_line;

typedef struct scene {
    const smx_go_answer *answer;
    const smx_go_board_info *info;
    smx_player first;
    shown_line line;
    text_builder key; /* a line for each region, then the totals */
    size_t key_lines;
    size_t key_width; /* in letters */
} scene;

typedef struct place {
    double x;
    double y;
} place;

static const colour WOOD = {0.94, 0.85, 0.66};
static const colour UNSETTLED = {0.62, 0.80, 0.93};
static const colour UNCERTAIN = {0.95, 0.66, 0.60};
static const colour UNSURE = {0.98, 0.55, 0.05};
static const colour RING = {0.78, 0.09, 0.09};
static const colour INK = {0, 0, 0};
static const colour PAPER = {1, 1, 1};

static void use(const canvas *paper, colour ink) {
    cairo_set_source_rgb(paper->pen, ink.red, ink.green, ink.blue);
}

static place place_at(const canvas *paper, double x, double y) {
    return (place){paper->point * (MARGIN + STEP * (x + 0.5)),
                   paper->point * (MARGIN + TITLE_MARGIN / 2 + STEP * (y + 0.5))};
}

static place place_of(const canvas *paper, const scene *view, int point) {
    int row = point / view->info->width;
    return place_at(paper, point % view->info->width, row);
}

/* Sizes are shares of the distance between lines. */
static void trace_square(const canvas *paper, place centre, double side) {
    double length = side * STEP * paper->point;
    cairo_rectangle(paper->pen, centre.x - length / 2, centre.y - length / 2, length, length);
}

static void trace_circle(const canvas *paper, place centre, double diameter) {
    cairo_new_path(paper->pen);
    cairo_arc(paper->pen, centre.x, centre.y, diameter * STEP * paper->point / 2, 0, 2 * M_PI);
}

static void draw_line(const canvas *paper, place from, place to, bool is_edge) {
    cairo_set_line_width(paper->pen, paper->point * (is_edge ? 1.5 : 0.5));
    cairo_move_to(paper->pen, from.x, from.y);
    cairo_line_to(paper->pen, to.x, to.y);
    cairo_stroke(paper->pen);
}

/* The lines run on past a side that is not an edge. */
static void draw_lines(const canvas *paper, const scene *view) {
    const smx_go_board_info *info = view->info;
    double left = has_edge(info, SMX_GO_LEFT) ? 0 : -0.5;
    double top = has_edge(info, SMX_GO_TOP) ? 0 : -0.5;
    double right = info->width - (has_edge(info, SMX_GO_RIGHT) ? 1 : 0.5);
    double bottom = info->height - (has_edge(info, SMX_GO_BOTTOM) ? 1 : 0.5);
    use(paper, INK);
    for (int x = 0; x < info->width; x++) {
        place label = place_at(paper, x, info->height);
        draw_line(paper, place_at(paper, x, top), place_at(paper, x, bottom),
                  x == left || x == right);
        canvas_draw_text(paper, board_column_name(view->answer->board, x).text, CAPTION_SIZE,
                         label.x, label.y, 0.5);
    }
    for (int y = 0; y < info->height; y++) {
        char number[16];
        place label = place_at(paper, -0.75, y);
        snprintf(number, sizeof number, "%d", info->rows_below + info->height - y);
        draw_line(paper, place_at(paper, left, y), place_at(paper, right, y),
                  y == top || y == bottom);
        canvas_draw_text(paper, number, CAPTION_SIZE, label.x, label.y, 1);
    }
}

static colour tint_of(const smx_go_region *region) {
    return region->kind == SMX_GO_KO || region->kind == SMX_GO_TOO_LARGE ? UNCERTAIN : UNSETTLED;
}

static void draw_ground(const canvas *paper, const scene *view) {
    place corner = place_at(paper, -0.5, -0.5);
    place far = place_at(paper, view->info->width - 0.5, view->info->height - 0.5);
    use(paper, WOOD);
    cairo_rectangle(paper->pen, corner.x, corner.y, far.x - corner.x, far.y - corner.y);
    cairo_fill(paper->pen);
    for (size_t i = 0; i < view->answer->region_count; i++) {
        const smx_go_region *region = view->answer->regions[i].region;
        for (size_t k = 0; k < region->points.count; k++) {
            trace_square(paper, place_of(paper, view, region->points.points[k]), 1);
        }
        use(paper, tint_of(region));
        cairo_fill(paper->pen);
    }
}

static void fill_and_outline(const canvas *paper, smx_go_colour player) {
    use(paper, player == SMX_GO_BLACK ? INK : PAPER);
    cairo_fill_preserve(paper->pen);
    use(paper, INK);
    cairo_stroke(paper->pen);
}

/* The number of the last move of the line that is shown to play on the point or to capture there;
 * 0 for none. */
static size_t last_change(const scene *view, int point) {
    for (size_t number = view->line.length; number > 0; number--) {
        const smx_go_move *move = smx_go_line_move(view->line.solution, number - 1);
        bool changes = move->point == point;
        for (size_t i = 0; i < move->captures.count; i++) {
            changes |= move->captures.points[i] == point;
        }
        if (changes) {
            return number;
        }
    }
    return 0;
}

static smx_go_colour stone_after_line(const scene *view, int point) {
    size_t number = last_change(view, point);
    if (number == 0) {
        return smx_go_stone(view->answer->board, point);
    }
    const smx_go_move *move = smx_go_line_move(view->line.solution, number - 1);
    return move->point == point ? move->player : SMX_GO_EMPTY;
}

static void draw_move_numbers(const canvas *paper, const scene *view) {
    for (int point = 0; point < view->answer->board->count; point++) {
        size_t number = last_change(view, point);
        smx_go_colour stone = stone_after_line(view, point);
        if (number > 0 && stone != SMX_GO_EMPTY) {
            place centre = place_of(paper, view, point);
            use(paper, stone == SMX_GO_BLACK ? PAPER : INK);
            canvas_draw_text(paper, format_int128(number).text, 12, centre.x, centre.y, 0.5);
        }
    }
}

static void draw_stones(const canvas *paper, const scene *view) {
    cairo_set_line_width(paper->pen, paper->point * 0.7);
    for (int point = 0; point < view->answer->board->count; point++) {
        smx_go_colour stone = stone_after_line(view, point);
        if (stone == SMX_GO_UNKNOWN) {
            use(paper, PAPER);
            trace_square(paper, place_of(paper, view, point), 1);
            cairo_fill(paper->pen);
        } else if (stone != SMX_GO_EMPTY) {
            trace_circle(paper, place_of(paper, view, point), 0.94);
            fill_and_outline(paper, stone);
        }
    }
}

/* A small square of the owner's colour, on empty points and dead stones. */
static void draw_territory(const canvas *paper, const scene *view) {
    for (int point = 0; point < view->answer->board->count; point++) {
        smx_go_colour owner = answer_owner_shown(view->answer, point);
        place centre = place_of(paper, view, point);
        if (smx_go_is_unsure(view->answer->analysis, point)) {
            trace_square(paper, centre, 0.56);
            use(paper, UNSURE);
            cairo_fill(paper->pen);
        }
        if (owner != SMX_GO_EMPTY) {
            trace_square(paper, centre, 0.3);
            fill_and_outline(paper, owner);
        }
    }
}

static void draw_labels(const canvas *paper, const scene *view) {
    for (size_t i = 0; i < view->answer->region_count; i++) {
        const named_region *named = &view->answer->regions[i];
        place centre = place_of(paper, view, named->label_point);
        if (last_change(view, named->label_point) > 0) {
            continue;
        }
        use(paper, tint_of(named->region));
        trace_circle(paper, centre, 0.75);
        cairo_fill(paper->pen);
        use(paper, INK);
        canvas_draw_text(paper, named->name, 13, centre.x, centre.y - paper->point, 0.5);
    }
}

static void draw_best_moves(const canvas *paper, const scene *view) {
    smx_go_points moves = view->line.solution->moves;
    use(paper, RING);
    cairo_set_line_width(paper->pen, paper->point * 1.6);
    for (size_t i = 0; i < moves.count; i++) {
        if (moves.points[i] != SMX_GO_PASS) {
            trace_circle(paper, place_of(paper, view, moves.points[i]), 0.82);
            cairo_stroke(paper->pen);
        }
    }
}

/* The key's lines are ended by zeros. */
static void draw_key(const canvas *paper, const scene *view) {
    place start = place_at(paper, view->info->width + 0.3, 0);
    const char *line = view->key.chars;
    use(paper, INK);
    for (size_t i = 0; i < view->key_lines; i++, line += strlen(line) + 1) {
        canvas_draw_text(paper, line, KEY_SIZE, start.x,
                         start.y + (double)i * KEY_LINE * paper->point, 0);
    }
}

static const char *draw_scene(const void *subject, format kind, FILE *stream) {
    const scene *view = subject;
    double width =
        2 * MARGIN + STEP * view->info->width + KEY_LETTER_WIDTH * (double)view->key_width;
    double height = 2 * MARGIN + TITLE_MARGIN / 2 +
                    fmax(STEP * view->info->height, KEY_LINE * (double)view->key_lines);
    canvas paper = canvas_open(kind, stream, (int)(width * PIXELS_PER_POINT),
                               (int)(height * PIXELS_PER_POINT), PIXELS_PER_POINT);
    frame whole = {0, place_at(&paper, 0, -0.5).y, width * paper.point, 0};
    const char *title = view->info->title;
    canvas_use_black(&paper);
    canvas_draw_title(&paper, &whole, title[0] != '\0' ? title : "Go endgame", whole.width);
    draw_ground(&paper, view);
    draw_lines(&paper, view);
    draw_stones(&paper, view);
    draw_territory(&paper, view);
    draw_labels(&paper, view);
    (view->line.length > 0 ? draw_move_numbers : draw_best_moves)(&paper, view);
    draw_key(&paper, view);
    return canvas_close(&paper);
}

static void add_results(text_builder *key, const smx_go_answer *answer) {
    if (!answer->has_result) {
        text_add(key, "\nNo line of play was found");
        return;
    }
    for (smx_player first = SMX_LEFT; first <= SMX_RIGHT; first++) {
        text_add(key, "\n%s first: ", colour_name(colour_of_player(first)));
        add_score(key, answer, first);
        text_add(key, "%s", answer_scope(answer));
    }
}

static void add_totals(text_builder *key, const scene *view) {
    text_add(key, "Count%s%s: ", answer_scope(view->answer),
             view->answer->board->info.komi != 0 ? ", before komi" : "");
    add_total_count(key, view->answer);
    add_results(key, view->answer);
    if (view->answer->is_finished) {
        text_add(key, "\nFinal score: %s%s", spell_score(view->answer->final_score).text,
                 answer_final_differs(view->answer) ? ", without further play" : "");
    }
    if (smx_go_is_estimated(view->answer->analysis)) {
        text_add(key, "\nSquares: estimated territory and dead stones%s",
                 view->answer->unsure.count > 0 ? "\nOrange: where the estimate is unsure" : "");
    }
    text_add(key, "\n%s for %s\n",
             view->line.length > 0 ? "Numbered: the main line" : "Ringed: the best moves",
             colour_name(colour_of_player(view->first)));
}

static void write_key(scene *view) {
    const smx_go_answer *answer = view->answer;
    text_builder *key = &view->key;
    for (size_t i = 0; i < answer->region_count; i++) {
        text_add(key, "%s: ", answer->regions[i].name);
        add_region_line(key, &answer->regions[i]);
        text_add(key, "\n");
    }
    text_add(key, "%s", answer->region_count > 0 ? "\n" : "");
    if (answer->has_count) {
        add_totals(key, view);
    } else if (answer->is_finished) {
        text_add(key, "Final score: %s\n", spell_score(answer->final_score).text);
    } else {
        text_add(key, "Nothing was solved%s\n",
                 answer->is_all_open ? ": no area is walled in" : "");
    }
    for (size_t i = 0, start = 0; i < key->length; i++) {
        if (key->chars[i] == '\n') {
            key->chars[i] = '\0';
            view->key_lines++;
            view->key_width = i - start > view->key_width ? i - start : view->key_width;
            start = i + 1;
        }
    }
}

static smx_status choose_line(const invocation *call, scene *view) {
    const best_play *play = answer_play(view->answer, view->first);
    const char *winner = option_value(call, "kos");
    if (winner != NULL) {
        int choice = 0;
        TRY(read_choice(call->context, "--kos", winner, PLAYER_KEYS, &choice));
        play = view->answer->lacks_values ? play : &view->answer->plays[view->first][choice];
    }
    int64_t length = 0;
    TRY(read_optional_count(call, "--line", &length));
    view->line.solution = play->solution;
    view->line.length = (size_t)min_i64(length, (int64_t)play->solution->line_length);
    return SMX_OK;
}

smx_status write_picture(const invocation *call, const smx_go_answer *answer, smx_player first) {
    report *out = call->out;
    scene view = {.answer = answer, .info = &answer->board->info, .first = first};
    TRY(choose_line(call, &view));
    write_key(&view);
    smx_status status =
        view.key.failed ? OUT_OF_MEMORY(out->context) : report_drawing(out, draw_scene, &view);
    text_free(&view.key);
    return status;
}
