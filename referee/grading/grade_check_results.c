/* An entry's check results in the results file: one JSON array, under a key. */
#include "referee/grading/grade.h"

#include "protocol/fields.h"
#include "referee/grading/scenario_match.h"
#include "referee/store/check_results.h"

#include <stdlib.h>

static void make_key(const struct grading *grading, unsigned student, bool is_unconfined,
                     bool has_failure, char key[static DIGEST_TEXT_SIZE])
{
    const struct scheme *scheme = &grading->scheme;
    const struct entrant *entrant = &grading->run.entrants.items[student];
    const struct library_rule *libraries = &entrant->upload->libraries;
    AUTO(buffer) terms = {0};
    buffer_printf(&terms, "%s\n%s\n%d %d\n", entrant->name, entrant->hash, libraries->allows_any,
                  libraries->allows_course_list);
    for (size_t i = 0; i < libraries->names.count; i++)
        buffer_printf(&terms, "%s\n", libraries->names.items[i]);

    struct budget_flags flags = grade_budget_flags(scheme->check_budget);
    struct scenario scenario;
    for (unsigned i = 0; scenario_at(scheme->game, i, &scenario); i++) {
        struct budget budget = budget_flags_resolve(&flags, 0, scheme->game, &scenario.settings);
        buffer_printf(&terms, "\n%s %s\n", scenario.name, scenario.opponent);
        settings_write(scheme->game, &scenario.settings, &terms);
        budget_write(&budget, &terms);
    }
    buffer_append_text(&terms, is_unconfined ? "\nunconfined" : "");
    /* Sound code can fail under an interpreter that is too old. */
    if (has_failure && entrant->entry && entrant->entry->interpreter_version)
        buffer_printf(&terms, "\n%s", entrant->entry->interpreter_version);
    struct digest digest;
    digest_begin(&digest);
    digest_add_text(&digest, buffer_text(&terms));
    digest_end(&digest, key);
}

static bool runs_own_code(const struct grading *grading, unsigned student)
{
    return grading->run.entrants.items[student].upload->paths.count > 0;
}

/* A file that is played with --no-sandbox has that as a term, so its keys need not say it. */
static bool lacks_a_layer(const struct grading *grading, unsigned student)
{
    const struct host *host = &grading->run.host;
    return runs_own_code(grading, student) && host->config.partial_sandbox &&
           (host->landlock_abi == 0 || host->seccomp == LAUNCH_SECCOMP_OFF);
}

void grade_checks_key(const struct grading *grading, unsigned student, bool has_failure,
                      char key[static DIGEST_TEXT_SIZE])
{
    make_key(grading, student, lacks_a_layer(grading, student), has_failure, key);
}

static char *copy_field(const json_t *object, const char *key)
{
    const char *text = fields_text(object, key);
    return alloc_text(text ? text : "");
}

static bool read_check_results(const char *text, struct mark_sheet *sheet)
{
    json_auto_t *array = json_loads(text, 0, NULL);
    sheet->check_result_count = json_array_size(array);
    sheet->check_results = alloc_zeroed(sheet->check_result_count, sizeof *sheet->check_results);
    for (size_t i = 0; i < sheet->check_result_count; i++) {
        const json_t *object = json_array_get(array, i);
        sheet->check_results[i] = (struct marked_check_result){
            .title = copy_field(object, "title"),
            .passed = json_is_true(json_object_get(object, "passed")),
            .is_scenario = json_is_true(json_object_get(object, "scenario")),
            .cause = copy_field(object, "cause"),
            .match = copy_field(object, "case"),
        };
    }
    return sheet->check_result_count > 0;
}

static bool fetch(const struct grading *grading, unsigned student, bool is_unconfined, char **text,
                  struct error *err)
{
    char passed[DIGEST_TEXT_SIZE];
    char failed[DIGEST_TEXT_SIZE];
    make_key(grading, student, is_unconfined, false, passed);
    make_key(grading, student, is_unconfined, true, failed);
    return store_get_check_results(grading->run.store, passed, text, err) &&
           (*text || store_get_check_results(grading->run.store, failed, text, err));
}

bool grade_checks_load(const struct grading *grading, unsigned student, struct mark_sheet *sheet,
                       struct error *err)
{
    struct store *store = grading->run.store;
    const struct host_config *host = &grading->run.host.config;
    char *text;
    bool loaded = fetch(grading, student, false, &text, err);
    sheet->was_unconfined = host->no_sandbox && runs_own_code(grading, student);
    if (loaded && !text && host->partial_sandbox) {
        loaded = fetch(grading, student, true, &text, err);
        sheet->was_unconfined = true;
    }
    loaded =
        loaded && (!text || read_check_results(text, sheet) ||
                   error_set(err, ERROR_INPUT, "%s is damaged: the findings on %s cannot be read",
                             store_path(store), grading->run.entrants.items[student].name));
    free(text);
    return loaded;
}
