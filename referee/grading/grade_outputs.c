/* The marks on the screen, in the CSV and on the feedback pages. */
#include "referee/grading/grade.h"

#include "common/base/files.h"
#include "common/base/text.h"

#include <stdlib.h>

bool grade_plan_outputs(struct grading *grading, struct error *err)
{
    const struct grade_config *config = grading->config;
    const struct string_list *folders = &config->run.entrants.folders;
    struct output_plan *plan = &grading->run.outputs;
    output_plan_file(plan, "--csv", config->csv_path, OUTPUT_MARKS);
    output_plan_file(plan, "--json", config->json ? "-" : NULL, OUTPUT_MARKS);
    output_plan_folder(plan, "--feedback", grading->feedback_path);
    for (size_t i = 0; i < folders->count; i++) {
        if (path_is_same_file(folders->items[i], grading->feedback_path))
            return error_set(err, ERROR_INPUT,
                             "the pages would be taken for entries in %s; name another --feedback",
                             folders->items[i]);
    }
    return true;
}

static char *page_path(const struct grading *grading, const char *student)
{
    char *name = marks_page_name(student);
    char *path = path_join(grading->feedback_path, name);
    free(name);
    return path;
}

void grade_plan_pages(struct grading *grading)
{
    for (unsigned i = 0; i < grading->students; i++) {
        const struct entrant *entrant = &grading->run.entrants.items[i];
        if (i > 0 && entrant->upload == entrant[-1].upload)
            continue;
        char *path = page_path(grading, entrant->name);
        output_plan_file(&grading->run.outputs, "--feedback", path, OUTPUT_FEEDBACK);
        free(path);
    }
}

static void write_budget_flag(struct buffer *flags, const char *name, int64_t limit, double value)
{
    if (limit == NO_LIMIT)
        buffer_printf(flags, " --%s none", name);
    else if (limit != 0)
        buffer_printf(flags, " --%s %.10g", name, value);
}

static void write_check_flags(const struct grading *grading, struct buffer *flags)
{
    const struct scheme *scheme = &grading->scheme;
    const struct host_config *host = &grading->config->run.host;
    struct budget budget = scheme->check_budget;
    write_budget_flag(flags, "cpu", budget.cpu_ms, budget_seconds(budget.cpu_ms));
    write_budget_flag(flags, "wall", budget.wall_ms, budget_seconds(budget.wall_ms));
    write_budget_flag(flags, "memory", budget.memory_kb, budget_megabytes(budget.memory_kb));
    library_rule_write_flags(&scheme->libraries, flags);
    buffer_append_text(flags, host->allow_threads ? " --allow-threads" : "");
    buffer_append_text(flags, host->allow_globals ? " --allow-globals" : "");
}

static bool save_pages(const struct grading *grading, const struct class_marks *marks,
                       struct error *err)
{
    const char *db = grading->config->run.db;
    struct buffer results = {0};
    struct buffer flags = {0};
    char *db_name = path_last_part(db ? db : "none");
    text_append_shell_word(&results, db_name);
    free(db_name);
    write_check_flags(grading, &flags);
    const struct page_commands commands = {db ? buffer_text(&results) : NULL, buffer_text(&flags)};

    bool saved = output_make_folder(grading->feedback_path, OUTPUT_FEEDBACK, err);
    for (size_t i = 0; saved && i < marks->count; i++) {
        struct buffer page = {0};
        char *path = page_path(grading, marks->sheets[i].name);
        marks_write_page(marks->scheme, &marks->sheets[i], &commands, &page);
        saved = output_write(path, OUTPUT_FEEDBACK, &page, err);
        free(path);
        buffer_free(&page);
    }
    buffer_free(&flags);
    buffer_free(&results);
    return saved;
}

static bool save_csv(const struct grading *grading, const struct class_marks *marks,
                     struct error *err)
{
    const struct grade_config *config = grading->config;
    if (!config->csv_path)
        return true;
    struct buffer out = {0};
    marks_write_csv(marks, &out);
    bool saved = grade_keep_other_rows(grading, &out, err) &&
                 output_write(config->csv_path, OUTPUT_MARKS, &out, err);
    buffer_free(&out);
    return saved;
}

static void print(const struct grade_config *config, const struct class_marks *marks)
{
    struct buffer out = {0};
    if (config->json)
        marks_write_json(marks, &out);
    else if (!output_is_standard(config->csv_path))
        marks_write_text(marks, &out);
    fputs(buffer_text(&out), stdout);
    fflush(stdout);
    buffer_free(&out);
}

bool grade_write_outputs(const struct grading *grading, const struct class_marks *marks,
                         struct error *err)
{
    if (!save_pages(grading, marks, err) || !save_csv(grading, marks, err))
        return false;
    print(grading->config, marks);
    fprintf(stderr, "The feedback pages are in %s\n", grading->feedback_path);
    return true;
}
