/* Where the students' feedback goes: a folder of pages, a zip of them, or Gradescope's results. */
#include "referee/grading/grade.h"

#include "common/base/files.h"
#include "common/base/installation.h"
#include "common/base/text.h"
#include "common/sandbox/command.h"
#include "referee/grading/gradescope_results.h"
#include "referee/grading/page_names.h"

#include <stdlib.h>

static bool is_zipped(const struct grading *grading)
{
    return text_ends_with(grading->feedback_path, ".zip");
}

bool grade_plan_feedback(struct grading *grading, struct error *err)
{
    const struct string_list *folders = &grading->config->run.entrants.folders;
    struct output_plan *plan = &grading->run.outputs;
    output_plan_file(plan, "--gradescope", grading->config->gradescope_path, OUTPUT_GRADESCOPE);
    if (is_zipped(grading))
        output_plan_file(plan, "--feedback", grading->feedback_path, OUTPUT_FEEDBACK_ZIP);
    else
        output_plan_folder(plan, "--feedback", grading->feedback_path);
    for (size_t i = 0; i < folders->count; i++) {
        if (path_is_same_file(folders->items[i], grading->feedback_path))
            return error_set(err, ERROR_INPUT,
                             "the pages would be taken for entries in %s; name another --feedback",
                             folders->items[i]);
    }
    return true;
}

bool grade_plan_pages(struct grading *grading, struct error *err)
{
    for (unsigned i = 0; i < grading->students; i++) {
        const struct entrant *entrant = &grading->run.entrants.items[i];
        const struct upload *upload = entrant->upload;
        if (i > 0 && upload == entrant[-1].upload)
            continue;
        if (i > 0 && grading->config->gradescope_path)
            return error_set(err, ERROR_INPUT,
                             "--gradescope takes one entry; name its folder as the BOT, without "
                             "--entries");
        for (size_t j = 0; !is_zipped(grading) && j < upload->student_count; j++) {
            const struct student *student = &upload->students[j];
            AUTO_FREE char *name = page_name(entrant->name, upload, student->name, student->id);
            AUTO_FREE char *path = path_join(grading->feedback_path, name);
            output_plan_file(&grading->run.outputs, "--feedback", path, OUTPUT_FEEDBACK);
        }
    }
    return true;
}

/* Into the folder, each under the name for uploading if `unaddressed` counts those without one. */
static bool save_pages(struct page page, const struct class_marks *marks, const char *folder,
                       size_t *unaddressed, struct error *err)
{
    bool saved = output_make_folder(folder, OUTPUT_FEEDBACK, err);
    for (size_t i = 0; saved && i < marks->student_count; i++) {
        const struct student_mark *student = &marks->students[i];
        if (!student->sheet)
            continue;
        const struct upload *upload = student->sheet->upload;
        bool is_in_gradebook = student->row && student->row->in_gradebook;
        AUTO_FREE char *name =
            unaddressed ? page_name_for_upload(upload, student->id, is_in_gradebook) : NULL;
        if (unaddressed && !name && upload->tag)
            ++*unaddressed;
        if (!name)
            name = page_name(student->sheet->name, upload, student->name, student->id);
        AUTO_FREE char *path = path_join(folder, name);
        page.student = student;
        page.out->length = 0;
        saved = page_write(&page, err) && output_write(path, OUTPUT_FEEDBACK, page.out, err);
    }
    return saved;
}

static bool pack(const char *folder, struct buffer *zip, struct error *err)
{
    char *helper = installation_helper("referee-pack", err);
    if (!helper)
        return false;
    AUTO(string_list) command = {0};
    string_list_adopt(&command, helper);
    string_list_adopt(&command, alloc_printf("%s.zip", folder));
    string_list_add(&command, folder);
    struct command_outcome outcome;
    bool packed = command_run(&command, &outcome, err) &&
                  (outcome.status == 0 || error_set(err, ERROR_SYSTEM, "cannot pack the pages: %s",
                                                    buffer_text(&outcome.output))) &&
                  file_read(command.items[1], INT32_MAX, zip, err);
    command_outcome_free(&outcome);
    return packed;
}

static bool save_zip(struct page page, const struct class_marks *marks, const char *path,
                     struct error *err)
{
    struct workspace workspace = {0};
    AUTO(buffer) zip = {0};
    size_t unaddressed = 0;
    AUTO_FREE char *home = workspace_new_folder(&workspace, "pages", err);
    AUTO_FREE char *folder = home ? path_join(home, OUTPUT_ZIP_FOLDER) : NULL;
    bool saved = folder && save_pages(page, marks, folder, &unaddressed, err) &&
                 pack(folder, &zip, err) && output_write(path, OUTPUT_FEEDBACK_ZIP, &zip, err);
    if (saved && unaddressed > 0)
        error_warn("%zu of the pages in %s have plain names, and must be handed out by hand; "
                   "Moodle's names need its worksheet as --gradebook",
                   unaddressed, path);
    workspace_close(&workspace);
    return saved;
}

/* Gradescope gives all of a submission's partners one score. */
static bool save_gradescope_results(struct page page, const struct class_marks *marks,
                                    const char *path, struct error *err)
{
    page.student = &marks->students[0];
    page.out->length = 0;
    return gradescope_write_results(&page, err) &&
           output_write(path, OUTPUT_GRADESCOPE, page.out, err);
}

bool grade_write_feedback(const struct grading *grading, const struct class_marks *marks,
                          struct error *err)
{
    const struct grade_config *config = grading->config;
    AUTO(buffer) text = {0};
    const struct page page = {
        .scheme = marks->scheme,
        .store = grading->run.store,
        .host = &config->run.host,
        .has_replays = config->has_replays,
        .out = &text,
    };
    bool saved = is_zipped(grading) ? save_zip(page, marks, grading->feedback_path, err)
                                    : save_pages(page, marks, grading->feedback_path, NULL, err);
    if (saved && config->gradescope_path)
        saved = save_gradescope_results(page, marks, config->gradescope_path, err);
    return saved;
}
