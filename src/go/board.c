#include "go/board.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

smx_status check_player(smx_context *context, smx_player player) {
    return player == SMX_LEFT || player == SMX_RIGHT
               ? SMX_OK
               : FAIL(context, SMX_BAD_INPUT, "a player is SMX_LEFT or SMX_RIGHT");
}

short_name spell_score(double score) {
    short_name name = {"jigo"};
    if (score != 0) {
        snprintf(name.text, sizeof name.text, "%c+%.10g", score > 0 ? 'B' : 'W', fabs(score));
    }
    return name;
}

smx_status hand_over_text(smx_context *context, text_builder *built, char **text) {
    if (built->failed) {
        text_free(built);
        return OUT_OF_MEMORY(context);
    }
    *text = built->chars;
    return SMX_OK;
}

smx_status board_new(smx_context *context, int width, int height, smx_go_board **board) {
    size_t count = (size_t)width * (size_t)height;
    smx_go_board *made = calloc(1, sizeof *made);
    if (made == NULL) {
        return OUT_OF_MEMORY(context);
    }
    made->points = calloc(count, sizeof *made->points);
    made->chain = calloc(count, sizeof *made->chain);
    made->in_chain = calloc(count, sizeof *made->in_chain);
    if (made->points == NULL || made->chain == NULL || made->in_chain == NULL) {
        smx_go_board_free(made);
        return OUT_OF_MEMORY(context);
    }
    made->count = (int)count;
    made->info = (smx_go_board_info){
        .width = width,
        .height = height,
        .edges = SMX_GO_TOP | SMX_GO_LEFT | SMX_GO_RIGHT | SMX_GO_BOTTOM,
        .title = made->title,
        .to_play = SMX_GO_BLACK,
        .ko_point = SMX_GO_NO_POINT,
    };
    made->moves = VECTOR_OF(recorded_move, NULL);
    rules_named("", 0, 0, &made->rules);
    board_name_points(made, 0, 0);
    *board = made;
    return SMX_OK;
}

void smx_go_board_free(smx_go_board *board) {
    if (board != NULL) {
        vector_free(&board->moves);
        free(board->points);
        free(board->chain);
        free(board->in_chain);
        free(board);
    }
}

void board_name_points(smx_go_board *board, int columns_left, int rows_below) {
    static const char LETTERS[] = "ABCDEFGHJKLMNOPQRSTUVWXYZ";
    const int letter_count = (int)sizeof LETTERS - 1;
    smx_go_board_info *info = &board->info;
    info->columns_left = columns_left;
    info->rows_below = rows_below;
    for (int point = 0; point < board->count; point++) {
        int column = columns_left + point % info->width;
        int row = rows_below + info->height - point / info->width;
        char *name = board->points[point].name;
        if (column >= letter_count) {
            *name++ = LETTERS[column / letter_count - 1];
        }
        snprintf(name, POINT_NAME_CAPACITY - 1, "%c%d", LETTERS[column % letter_count],
                 (unsigned char)row);
    }
}

short_name board_column_name(const smx_go_board *board, int column) {
    const char *point = board->points[column].name;
    short_name name = {{0}};
    memcpy(name.text, point, strcspn(point, "0123456789"));
    return name;
}

int board_point_named(const smx_go_board *board, const char *name, size_t length) {
    for (int point = 0; point < board->count; point++) {
        const char *known = board->points[point].name;
        if (strlen(known) == length && strncasecmp(known, name, length) == 0) {
            return point;
        }
    }
    return SMX_GO_NO_POINT;
}

int board_neighbours(const smx_go_board *board, int point, int neighbours[4]) {
    int width = board->info.width;
    int column = point % width;
    const int around[4] = {point - width, column > 0 ? point - 1 : -1,
                           column < width - 1 ? point + 1 : -1, point + width};
    int count = 0;
    for (int i = 0; i < 4; i++) {
        if (around[i] >= 0 && around[i] < board->count &&
            board->points[around[i]].stone != SMX_GO_UNKNOWN) {
            neighbours[count++] = around[i];
        }
    }
    return count;
}

bool board_faces_outside(const smx_go_board *board, int point) {
    const smx_go_board_info *info = &board->info;
    int column = point % info->width;
    int row = point / info->width;
    int edges = (row == 0 && (info->edges & SMX_GO_TOP) != 0) +
                (row == info->height - 1 && (info->edges & SMX_GO_BOTTOM) != 0) +
                (column == 0 && (info->edges & SMX_GO_LEFT) != 0) +
                (column == info->width - 1 && (info->edges & SMX_GO_RIGHT) != 0);
    int neighbours[4];
    return edges + board_neighbours(board, point, neighbours) < 4;
}

int board_chain(smx_go_board *board, int point) {
    int size = 0;
    board->chain[size++] = point;
    board->in_chain[point] = true;
    for (int next = 0; next < size; next++) {
        int neighbours[4];
        int count = board_neighbours(board, board->chain[next], neighbours);
        for (int i = 0; i < count; i++) {
            int other = neighbours[i];
            if (!board->in_chain[other] &&
                board->points[other].stone == board->points[point].stone) {
                board->in_chain[other] = true;
                board->chain[size++] = other;
            }
        }
    }
    for (int i = 0; i < size; i++) {
        board->in_chain[board->chain[i]] = false;
    }
    return size;
}

/* The unseen outside counts as one. */
static int liberties_of_stone(const smx_go_board *board, int point) {
    int neighbours[4];
    int count = board_neighbours(board, point, neighbours);
    int liberties = board_faces_outside(board, point);
    for (int i = 0; i < count; i++) {
        liberties += board->points[neighbours[i]].stone == SMX_GO_EMPTY;
    }
    return liberties;
}

static bool chain_has_liberty(const smx_go_board *board, int size) {
    for (int i = 0; i < size; i++) {
        if (liberties_of_stone(board, board->chain[i]) > 0) {
            return true;
        }
    }
    return false;
}

/* Each chain is looked at from the stones that have no friend above or to the left. */
static bool may_start_chain(const smx_go_board *board, int point) {
    int neighbours[4];
    int count = board_neighbours(board, point, neighbours);
    for (int i = 0; i < count; i++) {
        if (neighbours[i] < point &&
            board->points[neighbours[i]].stone == board->points[point].stone) {
            return false;
        }
    }
    return is_stone(board->points[point].stone);
}

int board_find_chain_without_liberties(smx_go_board *board) {
    for (int point = 0; point < board->count; point++) {
        if (may_start_chain(board, point) && !chain_has_liberty(board, board_chain(board, point))) {
            return point;
        }
    }
    return SMX_GO_NO_POINT;
}

/* Returns how many stones were taken, and one of their points. */
static int capture_around(smx_go_board *board, int point, int *emptied) {
    smx_go_colour enemy = opponent_of(board->points[point].stone);
    int neighbours[4];
    int count = board_neighbours(board, point, neighbours);
    int taken = 0;
    for (int i = 0; i < count; i++) {
        int size =
            board->points[neighbours[i]].stone == enemy ? board_chain(board, neighbours[i]) : 0;
        if (size > 0 && !chain_has_liberty(board, size)) {
            for (int k = 0; k < size; k++) {
                board->points[board->chain[k]].stone = SMX_GO_EMPTY;
            }
            taken += size;
            *emptied = neighbours[i];
        }
    }
    return taken;
}

static const char *place_stone(smx_go_board *board, smx_go_colour player, int point) {
    smx_go_board_info *info = &board->info;
    if (board->points[point].stone != SMX_GO_EMPTY) {
        return "the point is occupied";
    }
    if (point == info->ko_point && player == info->to_play) {
        return "it retakes the ko at once";
    }
    board->points[point].stone = (uint8_t)player;
    int emptied = SMX_GO_NO_POINT;
    int taken = capture_around(board, point, &emptied);
    int size = board_chain(board, point);
    if (!chain_has_liberty(board, size)) {
        if (!board->rules.allows_suicide) {
            board->points[point].stone = SMX_GO_EMPTY;
            return "it is suicide, which needs rules that allow it, such as --rules nz";
        }
        for (int i = 0; i < size; i++) {
            board->points[board->chain[i]].stone = SMX_GO_EMPTY;
        }
        *(player == SMX_GO_BLACK ? &info->taken_by_white : &info->taken_by_black) += size;
    }
    *(player == SMX_GO_BLACK ? &info->taken_by_black : &info->taken_by_white) += taken;
    bool is_ko = taken == 1 && size == 1 && liberties_of_stone(board, point) == 1;
    info->ko_point = is_ko ? emptied : SMX_GO_NO_POINT;
    return NULL;
}

const char *board_play(smx_go_board *board, smx_go_colour player, int point) {
    if (point == SMX_GO_PASS) {
        board->info.ko_point = SMX_GO_NO_POINT;
    } else {
        const char *fault = place_stone(board, player, point);
        if (fault != NULL) {
            return fault;
        }
    }
    board->info.to_play = opponent_of(player);
    return NULL;
}

bool board_is_whole(const smx_go_board *board) {
    for (int point = 0; point < board->count; point++) {
        if (board->points[point].stone == SMX_GO_UNKNOWN) {
            return false;
        }
    }
    return board->info.edges == (SMX_GO_TOP | SMX_GO_LEFT | SMX_GO_RIGHT | SMX_GO_BOTTOM);
}

void board_remark(smx_go_board *board, const char *pattern, ...) {
    if (board->remark_count < COUNT_OF(board->remarks)) {
        va_list arguments;
        va_start(arguments, pattern);
        vsnprintf(board->remarks[board->remark_count++], REMARK_CAPACITY, pattern, arguments);
        va_end(arguments);
    }
}

const smx_go_board_info *smx_go_board_describe(const smx_go_board *board) {
    return &board->info;
}

const char *smx_go_board_remark(const smx_go_board *board, size_t index) {
    return index < board->remark_count ? board->remarks[index] : NULL;
}

smx_go_colour smx_go_stone(const smx_go_board *board, int point) {
    return point >= 0 && point < board->count ? board->points[point].stone : SMX_GO_UNKNOWN;
}

const char *smx_go_point_name(const smx_go_board *board, int point) {
    if (point == SMX_GO_PASS) {
        return "pass";
    }
    return point >= 0 && point < board->count ? board->points[point].name : NULL;
}

smx_status smx_go_set_komi(smx_context *context, smx_go_board *board, double komi) {
    bool in_range = komi >= -SMX_GO_MAX_POINTS && komi <= SMX_GO_MAX_POINTS;
    if (!in_range || 4 * komi != (double)(int64_t)(4 * komi)) {
        return FAIL(context, SMX_BAD_INPUT,
                    "komi must be a multiple of 1/4 between -%d and %d, not %g", SMX_GO_MAX_POINTS,
                    SMX_GO_MAX_POINTS, komi);
    }
    board->info.komi = komi;
    board->komi_fault[0] = '\0';
    return SMX_OK;
}

smx_status smx_go_check_komi(smx_context *context, const smx_go_board *board) {
    return board->komi_fault[0] == '\0' ? SMX_OK
                                        : FAIL(context, SMX_BAD_INPUT, "%s", board->komi_fault);
}

smx_status smx_go_set_prisoners(smx_context *context, smx_go_board *board, int64_t taken_by_black,
                                int64_t taken_by_white) {
    if (taken_by_black < 0 || taken_by_black > SMX_GO_MAX_POINTS || taken_by_white < 0 ||
        taken_by_white > SMX_GO_MAX_POINTS) {
        return FAIL(context, SMX_BAD_INPUT, "a player's prisoners number from 0 to %d",
                    SMX_GO_MAX_POINTS);
    }
    board->info.taken_by_black = (int)taken_by_black;
    board->info.taken_by_white = (int)taken_by_white;
    return SMX_OK;
}
