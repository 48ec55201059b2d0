/* Play over the whole board by thermographs, for when some region has no single value.
 *
 * The plain strategy plays in the hottest part, at the temperature of the next hottest. A move that
 * is sente leaves the hottest part, and so is answered. Each move of the line is then chosen among
 * those of the hottest few parts, by finishing the game after each with the plain strategy. */
#include <math.h>
#include <string.h>

#include "base/integers.h"
#include "go/play/analysis.h"
#include "go/regions/effort.h"

enum {
    CANDIDATES = 5,
    MAX_PARTS_TO_LOOK_AHEAD = 60,
    LOOK_AHEAD_EFFORT = 200000, /* in each region */
    LEAST_LINE_EFFORT = 3000000
};

/* A connected part that is no number. Its mast and temperature ignore any ban on retaking. */
typedef struct hot_part {
    size_t region;
    local_position position;
    int64_t mast;
    int64_t temperature;
} hot_part;

typedef struct game_in_play {
    smx_go_analysis *analysis;
    vector parts;   /* the hottest first */
    int128 settled; /* Black's points outside them, in units of 1 / ONE_POINT */
    smx_player turn;
    int passes;
} game_in_play;

typedef struct part_move {
    size_t part;
    point_set stone; /* none for a pass */
} part_move;

typedef struct line_record {
    vector moves;
    vector miai;
    vector first_points;
    int128 result;
} line_record;

static hot_part *part_at(const game_in_play *game, size_t index) {
    return (hot_part *)game->parts.items + index;
}

static wall_search *search_for(const game_in_play *game, size_t region) {
    return &game->analysis->regions[region].thermographs.searches[NO_KOMASTER];
}

static smx_status add_parts(game_in_play *game, size_t region, const local_position *position) {
    wall_search *search = search_for(game, region);
    scored_position scored = without_territory(search->rules, position, 0);
    game->settled += (int128)scored.points * ONE_POINT;
    for (point_set rest = scored.position.points; rest != 0;) {
        point_set points = local_take_part(search->rules, &scored.position, &rest).points;
        hot_part part = {region, position_within(&scored.position, points)};
        local_position plain = without_ko_ban(part.position);
        uint32_t index = 0;
        TRY(wall_search_find(search, &plain, &index));
        TRY(find_mast(search, index, &part.mast, &part.temperature));
        if (part.temperature < 0) {
            game->settled += part.mast;
            continue;
        }
        size_t place = game->parts.count;
        if (vector_extend(&game->parts, 1) == NULL) {
            return OUT_OF_MEMORY(game->parts.context);
        }
        for (; place > 0 && part_at(game, place - 1)->temperature < part.temperature; place--) {
            *part_at(game, place) = *part_at(game, place - 1);
        }
        *part_at(game, place) = part;
    }
    return SMX_OK;
}

static bool is_over(const game_in_play *game) {
    return game->passes == 2 || game->parts.count == 0;
}

/* Black's whole points. */
static int128 final_score(const game_in_play *game) {
    int128 score = game->settled;
    for (size_t i = 0; i < game->parts.count; i++) {
        score += part_at(game, i)->mast;
    }
    return (score + (score < 0 ? -ONE_POINT : ONE_POINT) / 2) / ONE_POINT;
}

static smx_status best_in_part(const game_in_play *game, size_t index, bool wants_all,
                               point_set *best) {
    const hot_part *part = part_at(game, index);
    wall_search *search = search_for(game, part->region);
    int64_t elsewhere = game->parts.count > 1 ? part_at(game, index == 0)->temperature : 0;
    uint32_t node = 0;
    TRY(wall_search_find(search, &part->position, &node));
    int64_t temperature = max_i64(min_i64(elsewhere, part->temperature - 1), 0);
    return find_best_moves(search, node, game->turn, temperature, wants_all, best);
}

static smx_status plain_choice(const game_in_play *game, part_move *chosen) {
    *chosen = (part_move){0, 0};
    for (size_t i = 0; i < game->parts.count && chosen->stone == 0; i++) {
        chosen->part = i;
        TRY(best_in_part(game, i, false, &chosen->stone));
    }
    return SMX_OK;
}

static smx_status play(game_in_play *game, part_move chosen, local_move *move) {
    hot_part played = *part_at(game, chosen.part);
    smx_player player = game->turn;
    game->turn = other_player(player);
    game->passes = chosen.stone == 0 ? game->passes + 1 : 0;
    for (size_t i = 0; i < game->parts.count; i++) {
        part_at(game, i)->position = without_ko_ban(part_at(game, i)->position);
    }
    if (chosen.stone == 0) {
        return SMX_OK;
    }
    game->parts.count--;
    memmove(part_at(game, chosen.part), part_at(game, chosen.part + 1),
            (game->parts.count - chosen.part) * sizeof played);
    ko_play(search_for(game, played.region)->rules, &played.position, player, NO_KOMASTER,
            chosen.stone, move);
    game->settled += (int128)move->gain * ONE_POINT;
    return add_parts(game, played.region, &move->after);
}

/* From the side of the player who makes the move. */
static smx_status score_after(const game_in_play *game, part_move chosen, int128 *score) {
    game_in_play trial = *game;
    local_move move;
    trial.parts = VECTOR_OF(hot_part, game->parts.context);
    smx_status status = vector_append(&trial.parts, game->parts.items, game->parts.count)
                            ? play(&trial, chosen, &move)
                            : OUT_OF_MEMORY(game->parts.context);
    while (status == SMX_OK && !is_over(&trial)) {
        status = plain_choice(&trial, &chosen);
        status = status == SMX_OK ? play(&trial, chosen, &move) : status;
    }
    *score = player_sign(game->turn) * final_score(&trial);
    vector_free(&trial.parts);
    return status;
}

static int board_point_of(const game_in_play *game, part_move chosen) {
    const local_rules *rules = search_for(game, part_at(game, chosen.part)->region)->rules;
    return chosen.stone != 0 ? rules->board_points[__builtin_ctzll(chosen.stone)] : SMX_GO_PASS;
}

/* Unless `equals` is NULL, it gets every candidate that does as well as the one chosen. */
static smx_status look_ahead(const game_in_play *game, part_move *chosen, vector *equals) {
    int128 best = 0;
    TRY(score_after(game, *chosen, &best));
    for (size_t i = 0; i < game->parts.count && i < CANDIDATES; i++) {
        point_set stones = 0;
        TRY(best_in_part(game, i, equals != NULL, &stones));
        for (; stones != 0; stones &= stones - 1) {
            part_move candidate = {i, stones & -stones};
            int point = board_point_of(game, candidate);
            int128 score = 0;
            TRY(score_after(game, candidate, &score));
            if (equals != NULL && score >= best) {
                equals->count = score > best ? 0 : equals->count;
                TRY(vector_append(equals, &point, 1) ? SMX_OK : OUT_OF_MEMORY(equals->context));
            }
            *chosen = score > best ? candidate : *chosen;
            best = score > best ? score : best;
        }
    }
    return SMX_OK;
}

static smx_status play_and_record(game_in_play *game, part_move chosen, line_record *record) {
    const hot_part part = *part_at(game, chosen.part);
    smx_go_move shown = {colour_of_player(game->turn), board_point_of(game, chosen), part.region};
    smx_go_fraction miai = fraction_of(chosen.stone != 0 ? part.temperature : 0);
    local_move move = {0};
    TRY(play(game, chosen, &move));
    TRY(analysis_list_points(game->analysis, search_for(game, part.region)->rules, move.captured,
                             &shown.captures));
    bool has_memory =
        vector_append(&record->moves, &shown, 1) && vector_append(&record->miai, &miai, 1) &&
        (record->first_points.count > 0 || vector_append(&record->first_points, &shown.point, 1));
    return has_memory ? SMX_OK : OUT_OF_MEMORY(game->parts.context);
}

/* With the ban that the board's last move has set, if it is on the player who starts. */
static local_position starting_position(const game_in_play *game, const region_state *state) {
    const smx_go_board_info *info = &game->analysis->board->info;
    for (point_set rest = state->start.points; rest != 0; rest &= rest - 1) {
        int bit = __builtin_ctzll(rest);
        if (state->rules->board_points[bit] == info->ko_point &&
            info->to_play == colour_of_player(game->turn)) {
            return with_ko_ban(state->start, other_player(game->turn), bit);
        }
    }
    return state->start;
}

static smx_status set_out(game_in_play *game, bool looks_ahead) {
    smx_go_analysis *analysis = game->analysis;
    double stop_time = time_after_share(analysis->cache.context, 0.3);
    for (size_t i = 0; i < smx_go_region_count(analysis); i++) {
        region_state *state = &analysis->regions[i];
        const smx_go_thermograph *shown = smx_go_region_thermograph(analysis, i, SMX_GO_NO_THREATS);
        const thermograph *found = &state->thermographs.found[NO_KOMASTER];
        if (state->region.kind == SMX_GO_SETTLED || state->region.kind == SMX_GO_SEKI) {
            game->settled += units_of(shown->mast.least);
        } else if (found->is_solved) {
            wall_search *search = search_for(game, i);
            local_position start = starting_position(game, state);
            search->effort_left =
                looks_ahead ? LOOK_AHEAD_EFFORT : LEAST_LINE_EFFORT + found->effort;
            search->pace = (pacer){.context = analysis->cache.context};
            search->stop_time = stop_time;
            state->thermographs.spare_threads = analysis->cache.context->threads - 1;
            search->spare_threads = &state->thermographs.spare_threads;
            game->settled -= (int128)state->margin_points * ONE_POINT;
            TRY(add_parts(game, i, &start));
        } else if (state->has_values) {
            return FAIL(analysis->cache.context, SMX_TOO_LARGE, "a region has no thermograph");
        }
    }
    return SMX_OK;
}

static smx_status play_line(game_in_play *game, bool looks_ahead, line_record *record) {
    TRY(set_out(game, looks_ahead));
    while (!is_over(game)) {
        part_move chosen;
        TRY(plain_choice(game, &chosen));
        if (looks_ahead && game->parts.count <= MAX_PARTS_TO_LOOK_AHEAD &&
            part_at(game, 0)->temperature > 0) {
            TRY(look_ahead(game, &chosen, record->moves.count == 0 ? &record->first_points : NULL));
        }
        TRY(play_and_record(game, chosen, record));
    }
    record->result = final_score(game);
    int pass = SMX_GO_PASS;
    return record->first_points.count > 0 || vector_append(&record->first_points, &pass, 1)
               ? SMX_OK
               : OUT_OF_MEMORY(game->parts.context);
}

static smx_status keep_line(smx_go_analysis *analysis, const line_record *record,
                            solution_state *found) {
    const smx_go_board *board = analysis->board;
    double score = (double)record->result + board_score_offset(board) - board->info.komi;
    for (size_t i = 0; board->rules.scores_area && i < record->moves.count; i++) {
        const smx_go_move *move = (const smx_go_move *)record->moves.items + i;
        score += move->point == SMX_GO_PASS ? 0 : colour_sign(move->player);
    }
    TRY(smx_game_number(analysis->cache.context, analysis->cache.store, llround(4 * score), 2,
                        &found->solution.result));
    TRY(analysis_keep_points(analysis, &record->first_points, &found->solution.moves));
    found->line = analysis_keep(analysis, &record->moves);
    found->miai = analysis_keep(analysis, &record->miai);
    found->solution.line_length = record->moves.count;
    TRY(arena_commit(&analysis->pool));
    for (size_t i = record->moves.count; i-- > 0;) {
        if (found->miai[i].numerator > 0) {
            found->line[i].is_last_point = true;
            break;
        }
    }
    return SMX_OK;
}

static smx_status find_line(smx_go_analysis *analysis, smx_player first, bool looks_ahead,
                            solution_state *found) {
    smx_context *context = analysis->cache.context;
    game_in_play game = {analysis, VECTOR_OF(hot_part, context), .turn = first};
    line_record record = {VECTOR_OF(smx_go_move, context), VECTOR_OF(smx_go_fraction, context),
                          VECTOR_OF(int, context)};
    smx_status status = play_line(&game, looks_ahead, &record);
    status = status == SMX_OK ? keep_line(analysis, &record, found) : status;
    vector_free(&game.parts);
    vector_free(&record.moves);
    vector_free(&record.miai);
    vector_free(&record.first_points);
    return status;
}

smx_status smx_go_play_orthodox(smx_go_analysis *analysis, smx_player first,
                                const smx_go_solution **solution) {
    smx_context *context = analysis->cache.context;
    *solution = NULL;
    TRY(smx_go_check_komi(context, analysis->board));
    if (first != SMX_LEFT && first != SMX_RIGHT) {
        return FAIL(context, SMX_BAD_INPUT, "a player is SMX_LEFT or SMX_RIGHT");
    }
    solution_state *found = arena_take(&analysis->pool, 1, sizeof *found);
    TRY(arena_commit(&analysis->pool));
    TRY(find_line(analysis, first, false, found));

    /* If looking ahead needs too much search, the plain line stands. */
    smx_status status = find_line(analysis, first, true, found);
    TRY(status == SMX_TOO_LARGE ? SMX_OK : status);
    *solution = &found->solution;
    return SMX_OK;
}

smx_go_fraction smx_go_orthodox_miai(const smx_go_solution *solution, size_t index) {
    const solution_state *found = (const solution_state *)solution;
    return found->miai != NULL && index < solution->line_length ? found->miai[index]
                                                                : (smx_go_fraction){0, 1};
}
