/* The marks on the screen and in the CSV. */
#include "referee/grading/grade.h"

bool grade_plan_outputs(struct grading *grading, struct error *err)
{
    const struct grade_config *config = grading->config;
    struct output_plan *plan = &grading->run.outputs;
    output_plan_file(plan, "--csv", config->csv_path, OUTPUT_MARKS);
    output_plan_file(plan, "--json", config->json ? "-" : NULL, OUTPUT_MARKS);
    return grade_plan_feedback(grading, err);
}

static bool save_csv(const struct grading *grading, const struct class_marks *marks,
                     struct error *err)
{
    const struct grade_config *config = grading->config;
    if (!config->csv_path)
        return true;
    AUTO(buffer) out = {0};
    marks_write_csv(marks, &out);
    return grade_keep_other_rows(grading, &out, err) &&
           output_write(config->csv_path, OUTPUT_MARKS, &out, err);
}

static void print(const struct grade_config *config, const struct class_marks *marks)
{
    AUTO(buffer) out = {0};
    if (config->json)
        marks_write_json(marks, &out);
    else if (!output_is_standard(config->csv_path) && !output_is_standard(config->gradescope_path))
        marks_write_text(marks, &out);
    fputs(buffer_text(&out), stdout);
    fflush(stdout);
}

bool grade_write_outputs(const struct grading *grading, const struct class_marks *marks,
                         struct error *err)
{
    if (!grade_write_feedback(grading, marks, err) || !save_csv(grading, marks, err))
        return false;
    print(grading->config, marks);
    fprintf(stderr, "The feedback pages are in %s\n", grading->feedback_path);
    return true;
}
