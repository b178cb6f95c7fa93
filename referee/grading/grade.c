#include "referee/grading/grade.h"

#include "common/base/text.h"

#include <stdlib.h>

static char *choose_feedback_path(const struct grade_config *config)
{
    const char *db = config->run.db;
    if (config->feedback_path || !db)
        return alloc_text(config->feedback_path ? config->feedback_path : "feedback");
    size_t length = strlen(db) - (text_ends_with(db, ".db") ? strlen(".db") : 0);
    return alloc_printf("%.*s-feedback", (int)length, db);
}

static bool gather(struct grading *grading, const struct string_list *words, struct error *err)
{
    struct tournament_run *run = &grading->run;
    run->is_marking = true;
    run->marks_every_bot = grading->scheme.marks_every_bot;
    run->libraries = &grading->scheme.libraries;
    bool minds_lateness = grading->scheme.late_penalty > 0 || grading->scheme.deadline.due != 0;
    grading->config->run.entrants.deadline = minds_lateness ? &grading->scheme.deadline : NULL;
    run_add_input(run, grading->scheme_path);
    run_add_input(run, grading->config->settings.config_path);
    const struct gradebook_config *gradebook = &run->config->entrants.gradebook;
    if (!grade_plan_outputs(grading, err) || !gradebook_plan(gradebook, &run->outputs, err) ||
        !run_gather(run, words->items + 1, words->count - 1, err))
        return false;
    grading->students = run->entrants.count;
    if (grading->students == 0)
        return error_set(err, ERROR_INPUT,
                         "there is nothing to mark; name BOTs, or a download with --entries");
    const struct class_list *list = &run->entrants.class_list;
    return grade_plan_pages(grading, err) && student_marks_check(&grading->scheme, list, err) &&
           gradebook_check(gradebook, list, scheme_total(&grading->scheme), err) &&
           grade_add_opponents(grading, err);
}

/* The scheme is no term of the file: each game's id holds all of it that bears on that game. */
static bool plan(struct grading *grading, struct error *err)
{
    if (!run_open(&grading->run, "grade", err) || !grade_keep_others(grading, err))
        return false;
    grade_list_fixtures(grading);
    return run_plan(&grading->run, &grading->fixtures, grading->fixtures.count, err);
}

static bool play(struct grading *grading, struct error *err)
{
    if (!grading->config->run.db)
        error_warn("without --db FILE no game is kept, to carry on from or to show on appeal");
    bool played = grade_run_checks(grading, err) &&
                  (grading->fixtures.count == 0 || run_play(&grading->run, err));
    run_finish_loop(&grading->run);
    return played || error_prefix(err, "no marks were written");
}

bool grade_class(struct grade_config *config, const struct game *game,
                 const struct string_list *words, struct error *err)
{
    struct grading grading = {
        .config = config,
        .run = {.config = &config->run, .game = game},
        .scheme_path =
            config->scheme_path ? alloc_text(config->scheme_path) : grade_default_scheme(game, err),
        .feedback_path = choose_feedback_path(config),
    };
    bool done = grading.scheme_path && grade_read_scheme(&grading, err) &&
                gather(&grading, words, err) && plan(&grading, err);
    if (done && config->run.dry_run)
        done = grade_run_checks(&grading, err);
    else if (done)
        done = play(&grading, err) && grade_report(&grading, err);
    run_close(&grading.run);
    scheme_free(&grading.scheme);
    free(grading.scheme_path);
    free(grading.feedback_path);
    free(grading.first_copy);
    free(grading.seeds);
    return done;
}
