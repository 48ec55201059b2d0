#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "command.h"
#include "go/engine.h"
#include "go/writers.h"
#include "option_values.h"

typedef enum text_form {
    FORM_SUMMARY,
    FORM_DIAGRAM,
    FORM_SGF,
    FORM_NOT_CHOSEN
} text_form;

typedef struct go_run {
    const invocation *call;
    text_form form;
    smx_go_colour first; /* SMX_GO_EMPTY for the player whose turn it is */
    int64_t effort;
    smx_go_board *board;
    smx_store *store;
    smx_go_analysis *analysis;
    smx_go_answer *answer;
    smx_go_review *review;
    gtp_engine engine;
} go_run;

const char *const PLAYER_KEYS[] = {"black", "white", NULL};

static smx_status read_choices(go_run *run) {
    static const char *const FORMS[] = {"text", "diagram", "sgf", NULL};
    const invocation *call = run->call;
    const char *form = option_value(call, "as");
    const char *first = option_value(call, "first");
    const char *effort = option_value(call, "effort");
    const char *path = option_value(call, "output");
    const char *extension = path != NULL ? strrchr(path, '.') : NULL;
    int choice =
        extension != NULL && strcasecmp(extension, ".sgf") == 0 ? FORM_SGF : FORM_NOT_CHOSEN;
    if (form != NULL) {
        TRY(read_choice(call->context, "--as", form, FORMS, &choice));
    }
    run->form = (text_form)choice;
    if (first != NULL) {
        TRY(read_choice(call->context, "--first", first, PLAYER_KEYS, &choice));
        run->first = colour_of_player((smx_player)choice);
    }
    return effort != NULL ? read_count(call->context, "--effort", effort, &run->effort) : SMX_OK;
}

static smx_status read_board(go_run *run) {
    const invocation *call = run->call;
    const char *move_text = option_value(call, "move");
    int64_t move = SMX_GO_LAST_MOVE;
    if (move_text != NULL) {
        TRY(read_count(call->context, "--move", move_text, &move));
    }
    TRY(smx_go_load_under(call->context, call->operands[0], move, option_value(call, "rules"),
                          &run->board));
    run->engine.command = option_value(call, "engine");
    smx_go_engine engine = {run->engine.command, gtp_judge, &run->engine};
    if (option_value(call, "exact") == NULL) {
        smx_go_allow_estimate(run->board, call->seed, engine.name != NULL ? &engine : NULL);
    } else if (engine.name != NULL) {
        return FAIL(call->context, SMX_BAD_INPUT,
                    "--exact estimates nothing, so it takes no --engine");
    }
    return SMX_OK;
}

static smx_status read_scoring(const go_run *run) {
    smx_context *context = run->call->context;
    const char *komi = option_value(run->call, "komi");
    const char *prisoners = option_value(run->call, "prisoners");
    if (komi != NULL) {
        char *rest = NULL;
        double points = strtod(komi, &rest);
        if (rest == komi || *rest != '\0') {
            return FAIL(context, SMX_BAD_INPUT, "--komi takes a number such as 6.5");
        }
        TRY(smx_go_set_komi(context, run->board, points));
    }
    TRY(smx_go_check_komi(context, run->board));
    if (prisoners == NULL) {
        return SMX_OK;
    }
    count_list taken;
    TRY(read_count_list(context, "--prisoners", prisoners, &taken));
    return taken.length == 2
               ? smx_go_set_prisoners(context, run->board, taken.items[0], taken.items[1])
               : FAIL(context, SMX_BAD_INPUT,
                      "--prisoners takes two counts: the stones taken by Black, and by White");
}

static smx_status read_assumptions(const go_run *run) {
    /* The region comes first, since its marks may take the board back to a problem's position. */
    static const struct {
        const char *name;
        smx_go_assumption what;
    } KINDS[] = {{"region", SMX_GO_REGION},
                 {"alive", SMX_GO_ALIVE},
                 {"territory", SMX_GO_TERRITORY},
                 {"dead", SMX_GO_DEAD}};
    const invocation *call = run->call;
    bool may_be_problem = option_value(call, "review") == NULL;
    for (size_t kind = 0; kind < COUNT_OF(KINDS); kind++) {
        const char *points = NULL;
        for (size_t i = 0; (points = option_value_at(call, KINDS[kind].name, i)) != NULL; i++) {
            may_be_problem = false;
            if (smx_go_assume(call->context, run->board, KINDS[kind].what, points) != SMX_OK) {
                return FAIL(call->context, SMX_BAD_INPUT, "--%s: %s", KINDS[kind].name,
                            smx_context_error(call->context));
            }
        }
    }
    if (may_be_problem) {
        smx_go_assume_problem(run->board);
    }
    return SMX_OK;
}

static smx_status write_text(const go_run *run, smx_player first) {
    const invocation *call = run->call;
    char *text = NULL;
    if (run->form == FORM_SGF) {
        TRY(smx_go_write_sgf(run->answer, first, &text));
    } else if (run->form == FORM_DIAGRAM) {
        TRY(smx_go_write_diagrams(run->answer, first, &text));
    } else {
        text_builder summary = {0};
        write_summary(&summary, run->answer);
        TRY(hand_over_text(call->context, &summary, &text));
    }
    smx_status status = report_text(call->out, text);
    smx_text_free(text);
    return status;
}

static void note_remarks(const go_run *run) {
    for (size_t i = 0; smx_go_board_remark(run->board, i) != NULL; i++) {
        remark(run->call, "%s", smx_go_board_remark(run->board, i));
    }
}

/* The summary says this itself; a program that reads the other forms may not look. */
static void note_gaps(const go_run *run) {
    note_remarks(run);
    if (run->answer->hottest != NULL) {
        remark(run->call, "there is no result, since the search for a line reached its limit");
    }
    for (size_t i = 0; i < run->answer->region_count; i++) {
        const named_region *named = &run->answer->regions[i];
        if (is_unsolved(named)) {
            text_builder line = {0};
            add_region_line(&line, named);
            remark(run->call, "the region at %s is %s; %s",
                   smx_go_point_name(run->board, named->region->points.points[0]),
                   text_chars(&line), TOO_LARGE_HINT);
            text_free(&line);
        }
    }
}

static smx_status write_answer(const go_run *run) {
    report *out = run->call->out;
    smx_player first =
        player_of_colour(run->first != SMX_GO_EMPTY ? run->first : run->board->info.to_play);
    if (run->answer->is_all_open) {
        remark(run->call, "%s", ALL_OPEN_HINT);
    }
    if (run->form != FORM_NOT_CHOSEN || out->kind == FORMAT_TABLE) {
        return write_text(run, first);
    }
    note_gaps(run);
    if (format_is_picture(out->kind)) {
        return write_picture(run->call, run->answer, first);
    }
    if (wants_document(run->call)) {
        return write_go_json(out, run->answer);
    }
    return write_region_table(out, run->answer);
}

static smx_status write_review(const go_run *run) {
    report *out = run->call->out;
    char *text = NULL;
    if (run->form == FORM_SGF) {
        TRY(smx_go_write_review(run->review, &text));
    } else if (run->form == FORM_SUMMARY || out->kind == FORMAT_TABLE) {
        text_builder lines = {0};
        write_review_text(&lines, run->review);
        TRY(hand_over_text(out->context, &lines, &text));
    } else if (wants_document(run->call)) {
        return write_review_json(out, run->review);
    } else {
        return write_review_table(out, run->review);
    }
    smx_status status = report_text(out, text);
    smx_text_free(text);
    return status;
}

static smx_status review(go_run *run) {
    const invocation *call = run->call;
    int64_t count = 0;
    TRY(read_optional_count(call, "--review", &count));
    if (run->form == FORM_DIAGRAM || format_is_picture(call->out->kind)) {
        return FAIL(call->context, SMX_BAD_INPUT, "a review is text, SGF, JSON or a table");
    }
    note_remarks(run);
    TRY(smx_go_review_new(call->context, run->store, run->board, (uint64_t)count,
                          (uint64_t)run->effort, &run->review));
    return write_review(run);
}

static smx_status analyse(go_run *run) {
    smx_context *context = run->call->context;
    TRY(read_choices(run));
    TRY(read_board(run));
    TRY(read_assumptions(run));
    TRY(read_scoring(run));
    run->store = smx_store_new();
    if (run->store == NULL) {
        return FAIL(context, SMX_OUT_OF_MEMORY, "out of memory");
    }
    if (option_value(run->call, "review") != NULL) {
        return review(run);
    }
    TRY(smx_go_analyse(context, run->store, run->board, (uint64_t)run->effort, &run->analysis));
    TRY(smx_go_answer_new(run->analysis, &run->answer));
    return write_answer(run);
}

static smx_status run_go(const invocation *call) {
    go_run run = {.call = call};
    smx_status status = analyse(&run);
    gtp_stop(&run.engine);
    smx_go_review_free(run.review);
    smx_go_answer_free(run.answer);
    smx_go_analysis_free(run.analysis);
    smx_store_free(run.store);
    smx_go_board_free(run.board);
    return status;
}

static const option GO_OPTIONS[] = {
    {"alive", "POINTS", "take these stones and their chains as alive", .repeats = true},
    {"dead", "POINTS", "take these stones and their chains as dead", .repeats = true},
    {"region", "POINTS", "solve only here, with the stones around taken as alive", .repeats = true},
    {"territory", "POINTS", "count the areas around these points as territory", .repeats = true},
    {"engine", "COMMAND", "ask this GTP program which stones are dead", .repeats = false},
    {"exact", NULL, "estimate nothing, even if the areas are too large to solve", .repeats = false},
    {"rules", "NAME", "japanese, chinese, aga, nz, ing, area... (default: the SGF's)",
     .repeats = false},
    {"move", "N", "the position after move N (default: the last)", .repeats = false},
    {"review", "N", "what each of the last N moves lost, and a better move", .repeats = false},
    {"komi", "POINTS", "White's compensation (default: the SGF's, or 0)", .repeats = false},
    {"prisoners", "B,W", "the stones taken so far by Black and by White", .repeats = false},
    {"as", "FORM", "text, diagram (annotated) or sgf (with the main line)", .repeats = false},
    {"first", "PLAYER", "who starts in a diagram, SGF or picture: black or white",
     .repeats = false},
    {"line", "N", "in a picture, play the first N moves of the main line", .repeats = false},
    {"kos", "PLAYER", "in a picture, the line in which this player wins the kos", .repeats = false},
    {"effort", "N", "positions to search in a region before giving up", .repeats = false},
    {0},
};

static const command GO_COMMAND = {
    .name = "go",
    .operands = {"FILE"},
    .summary = "solve a Go endgame: the values of its regions, and the best moves",
    .details = "FILE is a Sensei's Library diagram or an SGF game, - for stdin, or the rows of a\n"
               "diagram between slashes. Scores are Black's, under the file's rules. Stones that\n"
               "run off the diagram are alive. On a whole board, life and territory are estimated\n"
               "where they cannot be searched; marks win over the estimate. The answer is text on\n"
               "a terminal and JSON in a pipe.\n"
               "POINTS lists points (C3), rectangles (A1:C3), labels (a), marks (circle, square,\n"
               "triangle, cross), black, white or all.",
    .option_groups = {GO_OPTIONS},
    .examples = {"XXXXXX/O....X/XXXXXX/O..OOX/XXXXXX", "XXXXX/O..OX/XXXXX --komi 0.5 --as sgf",
                 "XXXXX/O..OX/XXXXX -o corridor.png"},
    .draws = true,
    .gives_text = true,
    .prints = PRINTS_TEXT_OR_JSON,
    .uses = USES_TABLES | USES_FILES | USES_THREADS | USES_SEED,
    .run = run_go,
};

const command *const GO_COMMANDS[] = {
    &GO_COMMAND,
    NULL,
};
