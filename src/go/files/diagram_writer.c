/* An answer as Sensei's Library diagrams: the regions lettered, then the main line. */
#include <stdlib.h>
#include <string.h>

#include "go/play/answer.h"

typedef struct diagram_writer {
    const smx_go_answer *answer;
    const smx_go_board_info *info;
    text_builder text;
    char *stones; /* as the line is played */
    char *shown;  /* the diagram being written */
} diagram_writer;

static void add_edge_line(diagram_writer *writer, smx_go_edge side) {
    const smx_go_board_info *info = writer->info;
    if (has_edge(info, side)) {
        text_add(&writer->text, "$$ %s", has_edge(info, SMX_GO_LEFT) ? "+-" : "");
        for (int i = 1; i < 2 * info->width; i++) {
            text_add(&writer->text, "-");
        }
        text_add(&writer->text, "%s\n", has_edge(info, SMX_GO_RIGHT) ? "-+" : "");
    }
}

static void add_rows(diagram_writer *writer) {
    const smx_go_board_info *info = writer->info;
    add_edge_line(writer, SMX_GO_TOP);
    for (int row = 0; row < info->height; row++) {
        text_add(&writer->text, "$$%s", has_edge(info, SMX_GO_LEFT) ? " |" : "");
        for (int x = 0; x < info->width; x++) {
            text_add(&writer->text, " %c", writer->shown[row * info->width + x]);
        }
        text_add(&writer->text, "%s\n", has_edge(info, SMX_GO_RIGHT) ? " |" : "");
    }
    add_edge_line(writer, SMX_GO_BOTTOM);
}

/* The heading has the size of board that gives a diagram its coordinates. */
static void start_diagram(diagram_writer *writer, smx_go_colour player) {
    const smx_go_board_info *info = writer->info;
    memcpy(writer->shown, writer->stones, (size_t)writer->answer->board->count);
    text_add(&writer->text, "$$%cc", colour_name(player)[0]);
    if (info->columns_left > 0) {
        text_add(&writer->text, "%d", info->columns_left + info->width);
    } else if (info->rows_below > 0) {
        text_add(&writer->text, "%d", info->rows_below + info->height);
    }
}

static void add_regions_diagram(diagram_writer *writer, smx_player first) {
    const smx_go_answer *answer = writer->answer;
    text_builder *text = &writer->text;
    start_diagram(writer, colour_of_player(first));
    for (size_t i = 0; i < answer->region_count && i < 26; i++) {
        writer->shown[answer->regions[i].label_point] = answer->regions[i].name[0];
    }
    if (answer->has_count) {
        text_add(text, " Count ");
        add_total_count(text, answer);
        text_add(text, "%s\n", answer_scope(answer));
    } else {
        text_add(text, " Not solved\n");
    }
    add_rows(writer);
    text_add(text, "\n");
    for (size_t i = 0; i < answer->region_count; i++) {
        text_add(text, "* %s: ", answer->regions[i].name);
        add_region_line(text, &answer->regions[i]);
        text_add(text, "\n");
    }
}

/* Numbers moves from `start` on, until one falls on a point that is shown with a stone. Returns
 * where the next diagram starts. */
static size_t add_line_diagram(diagram_writer *writer, const smx_go_solution *solution,
                               size_t start) {
    text_builder *text = &writer->text;
    text_add(text, "\n");
    start_diagram(writer, smx_go_line_move(solution, start)->player);
    text_add(text, "m%zu Main line", start + 1);
    size_t next = start;
    for (; next < solution->line_length && next < start + NUMBERED_MOVES; next++) {
        const smx_go_move *move = smx_go_line_move(solution, next);
        if (move->point == SMX_GO_PASS) {
            text_add(text, "; %zu passes", next + 1);
        } else if (writer->shown[move->point] == '.') {
            writer->shown[move->point] = "1234567890"[next - start];
            writer->stones[move->point] = stone_symbol(move->player);
        } else {
            break;
        }
        if (move->is_last_point) {
            text_add(text, "; %zu is the last point", next + 1);
        }
        for (size_t i = 0; i < move->captures.count; i++) {
            writer->stones[move->captures.points[i]] = '.';
        }
    }
    text_add(text, "\n");
    add_rows(writer);
    return next;
}

smx_status smx_go_write_diagrams(const smx_go_answer *answer, smx_player first, char **text) {
    const smx_go_board *board = answer->board;
    *text = NULL;
    TRY(check_player(answer->context, first));
    char *cells = calloc(2, (size_t)board->count);
    if (cells == NULL) {
        return OUT_OF_MEMORY(answer->context);
    }
    diagram_writer writer = {answer, &board->info, {0}, cells, cells + board->count};
    for (int point = 0; point < board->count; point++) {
        writer.stones[point] = stone_symbol(smx_go_stone(board, point));
    }
    add_regions_diagram(&writer, first);
    const smx_go_solution *solution = answer_play(answer, first)->solution;
    for (size_t start = 0; start < solution->line_length;) {
        start = add_line_diagram(&writer, solution, start);
    }
    text_add(&writer.text, "\n");
    add_conclusion(&writer.text, answer, first);
    free(cells);
    return hand_over_text(answer->context, &writer.text, text);
}
