#include "client/study/outputs.h"

#include "client/study/chart.h"
#include "client/study/report.h"
#include "common/base/files.h"

#include <stdlib.h>

const struct cli_option outputs_options[] = {
    {.name = "csv",
     .value_name = "FILE",
     .help = "save the figures for a spreadsheet; - prints them",
     .parse = cli_text,
     .offset = offsetof(struct outputs, csv_path)},
    {.name = "html",
     .value_name = "FILE",
     .help = "save one page with the charts and the figures; - prints it",
     .parse = cli_text,
     .offset = offsetof(struct outputs, html_path)},
    {.name = "svg",
     .value_name = "DIR",
     .help = "save each chart as a file there",
     .parse = cli_text,
     .offset = offsetof(struct outputs, svg_folder)},
    {0},
};

static bool is_printed(const char *path)
{
    return path && strcmp(path, "-") == 0;
}

static bool check_file(const char *path, struct error *err)
{
    return !path || is_printed(path) || file_check_writable(path, err);
}

static bool prepare_folder(const char *folder, struct error *err)
{
    char *sample = path_join(folder, "chart.svg");
    bool is_ready = folder_make(folder, err) && file_check_writable(sample, err);
    free(sample);
    return is_ready;
}

/* Neither need exist yet. */
static bool are_same_place(const char *one, const char *other)
{
    char *resolved = path_resolve(one);
    char *other_resolved = path_resolve(other);
    bool are_same = resolved && other_resolved && strcmp(resolved, other_resolved) == 0;
    free(resolved);
    free(other_resolved);
    return are_same;
}

bool outputs_prepare(const struct outputs *outputs, struct error *err)
{
    if (outputs->csv_path && outputs->html_path &&
        are_same_place(outputs->csv_path, outputs->html_path))
        return error_set(err, ERROR_INPUT, "--csv and --html both name %s; give each its own file",
                         outputs->csv_path);
    return (!outputs->svg_folder || prepare_folder(outputs->svg_folder, err)) &&
           check_file(outputs->csv_path, err) && check_file(outputs->html_path, err);
}

/* Frees the bytes. */
static bool deliver(const char *path, struct buffer *bytes, struct error *err)
{
    bool delivered = true;
    if (is_printed(path))
        fputs(buffer_text(bytes), stdout);
    else
        delivered = file_write(path, bytes->bytes, bytes->length, err);
    buffer_free(bytes);
    return delivered;
}

static bool save_charts(const char *folder, const struct study *study, size_t measure,
                        struct error *err)
{
    const char *name = study->measures.items[measure]->name;
    size_t count = chart_count(study, measure);
    bool saved = true;
    for (size_t number = 0; saved && number < count; number++) {
        char *path = count == 1 ? alloc_printf("%s/%s.svg", folder, name)
                                : alloc_printf("%s/%s-%zu.svg", folder, name, number + 1);
        struct buffer chart = {0};
        chart_write(study, measure, number, &chart);
        saved = deliver(path, &chart, err);
        free(path);
    }
    return saved;
}

bool outputs_write(const struct outputs *outputs, const struct study *study, const char *command,
                   struct error *err)
{
    struct buffer bytes = {0};
    bool written = true;
    if (!is_printed(outputs->csv_path) && !is_printed(outputs->html_path)) {
        report_text(study, &bytes);
        written = deliver("-", &bytes, err);
    }
    if (written && outputs->csv_path) {
        report_csv(study, &bytes);
        written = deliver(outputs->csv_path, &bytes, err);
    }
    if (written && outputs->html_path) {
        report_html(study, command, &bytes);
        written = deliver(outputs->html_path, &bytes, err);
    }
    for (size_t i = 0; written && outputs->svg_folder && i < study->measures.count; i++)
        written = save_charts(outputs->svg_folder, study, i, err);
    return written;
}
