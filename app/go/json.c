/* The answer as JSON. A part that fails is NULL, which makes all that holds it NULL too. */
#include <string.h>

#include "go/writers.h"

typedef struct builder {
    const smx_go_answer *answer;
    smx_status status; /* the first failure that is not for lack of memory in Jansson */
} builder;

static bool succeeds(builder *build, smx_status status) {
    build->status = build->status == SMX_OK ? status : build->status;
    return build->status == SMX_OK;
}

json_t *with_item(json_t *array, json_t *item) {
    if (json_array_append_new(array, item) != 0) {
        json_decref(array);
        return NULL;
    }
    return array;
}

json_t *with_members(json_t *object, json_t *members) {
    if (json_object_update_new(object, members) != 0) {
        json_decref(object);
        return NULL;
    }
    return object;
}

json_t *points_json(const smx_go_board *board, smx_go_points list) {
    json_t *names = json_array();
    for (size_t i = 0; i < list.count; i++) {
        names = with_item(names, json_string(smx_go_point_name(board, list.points[i])));
    }
    return names;
}

static double number_of(builder *build, smx_game game) {
    double number = 0;
    succeeds(build,
             smx_game_to_double(build->answer->context, build->answer->store, game, &number));
    return number;
}

static json_t *wall_json(builder *build, smx_game game, smx_player player) {
    const smx_game *corners = NULL;
    size_t count = 0;
    if (!succeeds(build, smx_game_wall(build->answer->context, build->answer->store, game, player,
                                       &corners, &count))) {
        return NULL;
    }
    json_t *wall = json_array();
    for (size_t i = 0; i < count; i++) {
        wall = with_item(wall, json_pack("[f, f]", number_of(build, corners[2 * i]),
                                         number_of(build, corners[2 * i + 1])));
    }
    return wall;
}

/* White's best moves may be for another winner of kos than the rest. */
static json_t *figures_json(builder *build, const named_region *named, smx_player ko_winner,
                            smx_player ko_winner_for_white) {
    const smx_go_board *board = build->answer->board;
    const smx_go_figures *figures = named->region->figures;
    const figures_text *text = &named->figures[ko_winner];
    smx_game value = figures[ko_winner].value;
    return json_pack(
        "{s:s, s:s, s:s, s:s, s:s, s:{s:o, s:o}, s:{s:o, s:o}}", "value", text->value, "chilled",
        text->chilled, "count", text->count, "miai", text->miai, "play", text->play, "best",
        "black", points_json(board, figures[ko_winner].best[SMX_LEFT]), "white",
        points_json(board, figures[ko_winner_for_white].best[SMX_RIGHT]), "thermograph", "left",
        wall_json(build, value, SMX_LEFT), "right", wall_json(build, value, SMX_RIGHT));
}

static json_t *with_bounds(json_t *object, json_t *white_wins_kos, json_t *black_wins_kos) {
    return with_members(object, json_pack("{s:{s:o, s:o}}", "bounds", "lower", white_wins_kos,
                                          "upper", black_wins_kos));
}

static json_t *region_json(builder *build, const named_region *named) {
    const smx_go_region *region = named->region;
    bool is_exact = region->kind != SMX_GO_KO && region->kind != SMX_GO_TOO_LARGE;
    bool has_count = region->kind != SMX_GO_TOO_LARGE &&
                     region->figures[SMX_LEFT].count == region->figures[SMX_RIGHT].count;
    json_t *made =
        json_pack("{s:s, s:o, s:n, s:n, s:s?, s:n, s:s, s:b, s:I, s:I}", "name", named->name,
                  "points", points_json(build->answer->board, region->points), "value", "chilled",
                  "count", has_count ? named->figures[SMX_LEFT].count : NULL, "miai", "kind",
                  region_kind_name(named), "exact", is_exact, "size",
                  (json_int_t)region->points.count, "empty", (json_int_t)region->empty_count);
    made = with_members(made, region_thermographs_json(build->answer, named));
    if (is_exact) {
        /* Each player is shown the moves that need no ko. */
        return with_members(made, figures_json(build, named, SMX_RIGHT, SMX_LEFT));
    }
    if (region->kind == SMX_GO_KO) {
        return with_bounds(made, figures_json(build, named, SMX_RIGHT, SMX_RIGHT),
                           figures_json(build, named, SMX_LEFT, SMX_LEFT));
    }
    return with_members(made, is_unsolved(named)
                                  ? json_pack("{s:s}", "hint", TOO_LARGE_HINT)
                                  : json_pack("{s:b}", "exact", named->ko == SMX_GO_NO_KO));
}

static json_t *regions_json(builder *build) {
    json_t *regions = json_array();
    for (size_t i = 0; i < build->answer->region_count; i++) {
        regions = with_item(regions, region_json(build, &build->answer->regions[i]));
    }
    return regions;
}

/* Those that are settled, or those that are open. */
static json_t *unnamed_regions_json(builder *build, smx_go_region_kind kind) {
    const smx_go_answer *answer = build->answer;
    json_t *regions = json_array();
    for (size_t i = 0; i < smx_go_region_count(answer->analysis); i++) {
        const smx_go_region *region = smx_go_region_at(answer->analysis, i);
        if (region->kind != kind) {
            continue;
        }
        json_t *made = json_pack("{s:o}", "points", points_json(answer->board, region->points));
        if (kind == SMX_GO_SETTLED) {
            double value = number_of(build, region->figures[SMX_LEFT].value);
            made = with_members(made, json_pack("{s:o, s:b}", "value", json_sprintf("%.0f", value),
                                                "assumed", region->is_assumed));
        }
        regions = with_item(regions, made);
    }
    return regions;
}

static const char *region_name_of(const smx_go_answer *answer, const smx_go_move *move) {
    for (size_t i = 0; move->point != SMX_GO_PASS && i < answer->region_count; i++) {
        if (answer->regions[i].index == move->region) {
            return answer->regions[i].name;
        }
    }
    return NULL;
}

static json_t *play_json(const smx_go_answer *answer, const best_play *play) {
    const smx_go_board *board = answer->board;
    const smx_go_solution *solution = play->solution;
    json_t *line = json_array();
    const char *last_point = NULL;
    for (size_t i = 0; i < solution->line_length; i++) {
        const smx_go_move *move = smx_go_line_move(solution, i);
        line = with_item(
            line, json_pack("{s:s, s:s, s:s?, s:s, s:o, s:b}", "player", colour_key(move->player),
                            "point", smx_go_point_name(board, move->point), "region",
                            region_name_of(answer, move), "miai", play->miai[i], "captures",
                            points_json(board, move->captures), "last_point", move->is_last_point));
        last_point = move->is_last_point ? colour_key(move->player) : last_point;
    }
    int first = solution->line_length > 0 ? smx_go_line_move(solution, 0)->point : SMX_GO_PASS;
    return json_pack("{s:s, s:o, s:s, s:s, s:s?, s:o}", "move", smx_go_point_name(board, first),
                     "moves", points_json(board, solution->moves), "result", play->result, "score",
                     play->score, "last_point", last_point, "line", line);
}

static json_t *best_json(const smx_go_answer *answer, smx_player first) {
    if (answer->hottest != NULL) {
        return json_null();
    }
    json_t *best = play_json(answer, answer_play(answer, first));
    bool is_orthodox = answer_is_orthodox(answer, first);
    bool is_exact = !is_orthodox && !answer_depends_on_kos(answer, first);
    best = with_members(best, json_pack("{s:b, s:b}", "exact", is_exact, "orthodox", is_orthodox));
    if (is_exact || (is_orthodox && answer->lacks_values)) {
        return best;
    }
    best = is_orthodox ? best : with_members(best, json_pack("{s:n, s:n}", "result", "score"));
    return with_bounds(best, play_json(answer, &answer->plays[first][SMX_RIGHT]),
                       play_json(answer, &answer->plays[first][SMX_LEFT]));
}

static json_t *totals_json(const smx_go_answer *answer) {
    const char *const *counts = answer->counts;
    bool is_by_masts = answer->lacks_values;
    bool is_exact = strcmp(counts[SMX_LEFT], counts[SMX_RIGHT]) == 0;
    json_t *totals =
        json_pack("{s:s?, s:s, s:b, s:{s:o, s:o}}", "count",
                  is_by_masts ? answer->mast
                  : is_exact  ? counts[0]
                              : NULL,
                  "mast", answer->mast, "exact", is_exact && !is_by_masts, "best", "black",
                  best_json(answer, SMX_LEFT), "white", best_json(answer, SMX_RIGHT));
    return is_exact || is_by_masts
               ? totals
               : with_bounds(totals, json_pack("{s:s}", "count", counts[SMX_RIGHT]),
                             json_pack("{s:s}", "count", counts[SMX_LEFT]));
}

static char stone_at(const smx_go_answer *answer, int point) {
    return stone_symbol(smx_go_stone(answer->board, point));
}

static char safety_at(const smx_go_answer *answer, int point) {
    return ".udmroe"[smx_go_safety_of(answer->analysis, point)];
}

static char territory_at(const smx_go_answer *answer, int point) {
    return ".bw"[smx_go_territory_of(answer->analysis, point)];
}

static json_t *rows_json(const smx_go_answer *answer,
                         char (*symbol_at)(const smx_go_answer *, int)) {
    const smx_go_board_info *info = &answer->board->info;
    json_t *rows = json_array();
    for (int row = 0; row < info->height; row++) {
        char symbols[SMX_GO_MAX_SIDE + 1] = {0};
        for (int x = 0; x < info->width; x++) {
            symbols[x] = symbol_at(answer, row * info->width + x);
        }
        rows = with_item(rows, json_string(symbols));
    }
    return rows;
}

static json_t *board_json(const smx_go_answer *answer) {
    const smx_go_board_info *info = &answer->board->info;
    json_t *columns = json_array();
    for (int x = 0; x < info->width; x++) {
        columns = with_item(columns, json_string(board_column_name(answer->board, x).text));
    }
    return json_pack(
        "{s:s, s:i, s:i, s:{s:b, s:b, s:b, s:b}, s:o, s:o, s:o, s:o, s:i, s:i, s:f, s:{s:i, s:i}, "
        "s:i, "
        "s:s, s:s?}",
        "title", info->title, "width", info->width, "height", info->height, "edges", "top",
        has_edge(info, SMX_GO_TOP), "left", has_edge(info, SMX_GO_LEFT), "right",
        has_edge(info, SMX_GO_RIGHT), "bottom", has_edge(info, SMX_GO_BOTTOM), "stones",
        rows_json(answer, stone_at), "safe", rows_json(answer, safety_at), "territory",
        rows_json(answer, territory_at), "columns", columns, "columns_left", info->columns_left,
        "rows_below", info->rows_below, "komi", info->komi, "prisoners", "black",
        info->taken_by_black, "white", info->taken_by_white, "move", info->move_number, "to_play",
        colour_key(info->to_play), "ko_point", smx_go_point_name(answer->board, info->ko_point));
}

static json_t *assumptions_json(const smx_go_answer *answer) {
    json_t *list = json_array();
    for (size_t i = 0; i < answer->assumptions.count; i++) {
        list = with_item(list, json_string(smx_go_assumption_at(answer, i)));
    }
    return list;
}

static json_t *estimate_json(const smx_go_answer *answer) {
    const smx_go_board *board = answer->board;
    if (!smx_go_is_estimated(answer->analysis)) {
        return json_null();
    }
    json_t *shares = json_array();
    for (int point = 0; point < board->count; point++) {
        shares = with_item(shares, json_real(smx_go_ownership(answer->analysis, point)));
    }
    return json_pack("{s:I, s:s?, s:o, s:o, s:o}", "seed", (json_int_t)board->estimator.seed,
                     "engine", board->estimator.engine.name, "dead",
                     points_json(board, answer->estimated_dead), "unsure",
                     points_json(board, answer->unsure), "ownership", shares);
}

static char final_territory_at(const smx_go_answer *answer, int point) {
    return ".bw"[answer->final_count[point].territory];
}

static json_t *final_count_json(const smx_go_answer *answer) {
    if (answer->final_count == NULL) {
        return json_null();
    }
    json_t *dead = json_array();
    for (int point = 0; point < answer->board->count; point++) {
        if (answer->final_count[point].is_dead) {
            dead = with_item(dead, json_string(smx_go_point_name(answer->board, point)));
        }
    }
    return json_pack("{s:o, s:o}", "territory", rows_json(answer, final_territory_at), "dead",
                     dead);
}

/* What the answer is about, how it is scored, and what it rests on. */
static json_t *terms_json(const smx_go_answer *answer) {
    const smx_go_rules *rules = &answer->board->rules;
    short_name score = spell_score(answer->final_score);
    return json_pack("{s:s?, s:s, s:{s:s, s:s, s:i, s:i}, s:b, s:o}", "final",
                     answer->is_finished ? score.text : NULL, "scope",
                     answer->is_whole_game && !answer->is_partial ? "game" : "part", "rules",
                     "name", rules->name, "scoring", rules->scores_area ? "area" : "territory",
                     "handicap", rules->handicap, "compensation", rules->compensation, "estimated",
                     smx_go_is_estimated(answer->analysis), "estimate", estimate_json(answer));
}

smx_status write_go_json(report *out, const smx_go_answer *answer) {
    builder build = {answer, SMX_OK};
    json_t *made = json_pack("{s:o, s:n, s:{s:n, s:n}, s:b, s:o, s:o}", "regions",
                             regions_json(&build), "count", "best", "black", "white", "exact",
                             false, "settled", unnamed_regions_json(&build, SMX_GO_SETTLED), "open",
                             unnamed_regions_json(&build, SMX_GO_OPEN));
    if (answer->is_all_open) {
        made = with_members(made, json_pack("{s:s}", "hint", ALL_OPEN_HINT));
    }
    if (answer->is_partial && !answer->is_all_open) {
        made =
            with_members(made, json_pack("{s:n, s:o}", "mast", "mast_range",
                                         range_json(smx_go_total_mast(answer->analysis, false))));
    }
    json_t *totals = totals_json(answer);
    made =
        with_members(made, answer->is_partial ? json_pack("{s:o}", "solved_part", totals) : totals);
    made = with_members(made, terms_json(answer));
    made = with_members(made, json_pack("{s:o, s:o, s:o}", "final_count", final_count_json(answer),
                                        "assumptions", assumptions_json(answer), "board",
                                        board_json(answer)));
    if (build.status != SMX_OK || made == NULL) {
        json_decref(made);
        return build.status != SMX_OK ? build.status : OUT_OF_MEMORY(out->context);
    }
    return report_document(out, made);
}
