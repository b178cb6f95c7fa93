#include "client/study/outputs.h"

#include "client/study/chart.h"
#include "client/study/report.h"
#include "common/base/files.h"
#include "common/base/output.h"
#include "common/games/registry.h"

#include <fnmatch.h>
#include <sys/stat.h>
#include <unistd.h>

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

static char *chart_path(const char *folder, const struct study *study, size_t measure,
                        size_t number)
{
    const char *name = study->measures.items[measure]->name;
    if (chart_count(study, measure) == 1)
        return alloc_printf("%s/%s.svg", folder, name);
    return alloc_printf("%s/%s-%zu.svg", folder, name, number + 1);
}

bool outputs_check(const struct outputs *outputs, const struct study *study,
                   const char *settings_path, struct error *err)
{
    struct output_plan plan = {0};
    output_plan_input(&plan, settings_path);
    output_plan_file(&plan, "--csv", outputs->csv_path, OUTPUT_STUDY_TABLE);
    output_plan_file(&plan, "--html", outputs->html_path, OUTPUT_STUDY_PAGE);
    output_plan_folder(&plan, "--svg", outputs->svg_folder);
    for (size_t measure = 0; outputs->svg_folder && measure < study->measures.count; measure++) {
        for (size_t number = 0; number < chart_count(study, measure); number++) {
            AUTO_FREE char *path = chart_path(outputs->svg_folder, study, measure, number);
            output_plan_file(&plan, "--svg", path, OUTPUT_CHART);
        }
    }
    return output_plan_check(&plan, err);
}

/* Whether chart_path gives this name in some study. A copy under another name is the user's. */
static bool is_chart_name(const char *name)
{
    bool fits = false;
    for (const struct game *const *game = all_games; *game; game++) {
        struct measures measures = measures_of(*game);
        for (size_t i = 0; !fits && i < measures.count; i++) {
            AUTO_FREE char *pattern =
                alloc_printf("%s?(-[1-9]?([0-9])?([0-9])).svg", measures.items[i]->name);
            fits = fnmatch(pattern, name, FNM_EXTMATCH) == 0;
        }
    }
    return fits;
}

/* An earlier study's charts would pass for this one's. */
static bool remove_other_charts(const char *folder, const struct string_list *saved,
                                struct error *err)
{
    AUTO(string_list) names = {0};
    bool done = folder_list(folder, &names, err);
    for (size_t i = 0; done && i < names.count; i++) {
        AUTO_FREE char *path = alloc_printf("%s/%s", folder, names.items[i]);
        struct stat status;
        if (!string_list_has(saved, path) && is_chart_name(names.items[i]) &&
            lstat(path, &status) == 0 && S_ISREG(status.st_mode) &&
            output_kind_replaces(OUTPUT_CHART, path) && unlink(path) != 0)
            done = error_from_errno(err, ERROR_SYSTEM, "cannot remove the old chart %s", path);
    }
    return done;
}

static bool save_charts(const char *folder, const struct study *study, struct error *err)
{
    AUTO(string_list) paths = {0};
    bool saved = true;
    for (size_t measure = 0; measure < study->measures.count; measure++) {
        for (size_t number = 0; saved && number < chart_count(study, measure); number++) {
            string_list_adopt(&paths, chart_path(folder, study, measure, number));
            AUTO(buffer) chart = {0};
            chart_write(study, measure, number, &chart);
            saved = output_write(paths.items[paths.count - 1], OUTPUT_CHART, &chart, err);
        }
    }
    return saved && remove_other_charts(folder, &paths, err);
}

bool outputs_write(const struct outputs *outputs, const struct study *study, const char *command,
                   struct error *err)
{
    AUTO(buffer) table = {0};
    AUTO(buffer) csv = {0};
    AUTO(buffer) page = {0};
    if (!output_is_standard(outputs->csv_path) && !output_is_standard(outputs->html_path)) {
        report_text(study, &table);
        fputs(buffer_text(&table), stdout);
    }
    if (outputs->csv_path)
        report_csv(study, &csv);
    if (outputs->html_path)
        report_html(study, command, &page);
    return output_make_folder(outputs->svg_folder, OUTPUT_CHART, err) &&
           output_write(outputs->csv_path, OUTPUT_STUDY_TABLE, &csv, err) &&
           output_write(outputs->html_path, OUTPUT_STUDY_PAGE, &page, err) &&
           (!outputs->svg_folder || save_charts(outputs->svg_folder, study, err));
}
