/* From the results file to the marks, and those to the screen, the CSV and the pages. */
#include "referee/cli/grade.h"

#include "common/base/files.h"
#include "common/base/text.h"
#include "referee/store/merge.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

static bool prints_csv(const struct grade_config *config)
{
    return config->csv_path && strcmp(config->csv_path, "-") == 0;
}

/* Without making it, which a dry run or a refused command must not do. */
static bool check_folder(const char *path, struct error *err)
{
    if (path_exists(path) && !path_is_folder(path))
        return error_set(err, ERROR_INPUT, "--feedback: %s is not a folder", path);
    if (path_exists(path) || strcmp(path, ".") == 0)
        return access(path, W_OK | X_OK) == 0 ||
               error_from_errno(err, ERROR_INPUT, "--feedback: cannot write in %s", path);
    char *parent = path_parent(path);
    bool is_writable = check_folder(parent, err);
    free(parent);
    return is_writable;
}

bool grade_check_outputs(const struct grading *grading, struct error *err)
{
    const struct grade_config *config = grading->config;
    const struct string_list *folders = &config->campaign.field.folders;
    bool saves_csv = config->csv_path && !prints_csv(config);
    if (prints_csv(config) && config->json)
        return error_set(err, ERROR_INPUT, "--json and --csv - would both print; choose one");
    if (saves_csv && path_is_same_file(config->csv_path, grading->scheme_path))
        return error_set(err, ERROR_INPUT, "%s would be overwritten; name another file",
                         config->csv_path);
    for (size_t i = 0; i < folders->count; i++) {
        if (path_is_same_file(folders->items[i], grading->feedback_path))
            return error_set(err, ERROR_INPUT,
                             "the pages would be taken for entries in %s; name another --feedback",
                             folders->items[i]);
    }
    return (!saves_csv || file_check_writable(config->csv_path, err)) &&
           check_folder(grading->feedback_path, err);
}

static bool load_game(const struct grading *grading, size_t index, struct marked_game *marked,
                      struct error *err)
{
    const struct campaign *campaign = &grading->campaign;
    const struct scheme *scheme = &grading->scheme;
    struct fixture fixture;
    char id[STORE_KEY_SIZE];
    grading->fixtures.get(&grading->fixtures, index, &fixture);
    snprintf(id, sizeof id, "%016" PRIx64, fixture_id(&fixture, campaign->field.contestants));

    struct buffer text = {0};
    bool loaded = store_get_record(campaign->store, id, &text, err);
    json_t *record = json_loads(buffer_text(&text), JSON_ALLOW_NUL, NULL);
    if (loaded &&
        !marks_judge(scheme, &scheme->games[index % scheme->game_count], record, marked, err))
        loaded = error_prefix(err, "%s is damaged: match %s", store_path(campaign->store), id);
    json_decref(record);
    buffer_free(&text);
    return loaded;
}

static bool load_findings(const struct grading *grading, struct class_marks *marks, size_t *missing,
                          struct error *err)
{
    for (unsigned student = 0; scheme_has_check(marks->scheme) && student < marks->count;
         student++) {
        struct mark_sheet *sheet = &marks->sheets[student];
        if (!sheet->problem && !grade_findings_load(grading, student, sheet, err))
            return false;
        *missing += !sheet->problem && sheet->finding_count == 0;
    }
    return true;
}

static bool load_games(const struct grading *grading, struct class_marks *marks, struct error *err)
{
    size_t each = marks->scheme->game_count;
    for (size_t student = 0; student < marks->count; student++) {
        struct mark_sheet *sheet = &marks->sheets[student];
        sheet->games = alloc_zeroed(each, sizeof *sheet->games);
        for (size_t i = 0; i < each; i++) {
            if (!load_game(grading, student * each + i, &sheet->games[i], err))
                return false;
        }
        marks_add_up(marks->scheme, sheet);
    }
    return true;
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
    const struct host_config *host = &grading->config->campaign.host;
    struct budget budget = scheme->check_budget;
    write_budget_flag(flags, "cpu", budget.cpu_ms, budget_seconds(budget.cpu_ms));
    write_budget_flag(flags, "wall", budget.wall_ms, budget_seconds(budget.wall_ms));
    write_budget_flag(flags, "memory", budget.memory_kb, budget_megabytes(budget.memory_kb));
    for (size_t i = 0; i < scheme->libraries.names.count; i++) {
        text_append_shell_word(flags, "--allow-library");
        text_append_shell_word(flags, scheme->libraries.names.items[i]);
    }
    buffer_append_text(flags, host->allow_threads ? " --allow-threads" : "");
    buffer_append_text(flags, host->allow_globals ? " --allow-globals" : "");
}

static bool save_pages(const struct grading *grading, const struct class_marks *marks,
                       struct error *err)
{
    const char *db = grading->config->campaign.db;
    struct buffer results = {0};
    struct buffer flags = {0};
    text_append_shell_word(&results, db ? db : "");
    write_check_flags(grading, &flags);
    const struct page_commands commands = {db ? buffer_text(&results) : NULL, buffer_text(&flags)};

    bool saved = folder_make(grading->feedback_path, err);
    for (size_t i = 0; saved && i < marks->count; i++) {
        struct buffer page = {0};
        char *name = marks_page_name(marks->sheets[i].name);
        char *path = path_join(grading->feedback_path, name);
        marks_write_page(marks->scheme, &marks->sheets[i], &commands, &page);
        saved = file_write(path, page.bytes, page.length, err);
        free(path);
        free(name);
        buffer_free(&page);
    }
    buffer_free(&flags);
    buffer_free(&results);
    return saved;
}

static bool save_csv(const struct grade_config *config, const struct class_marks *marks,
                     struct error *err)
{
    if (!config->csv_path || prints_csv(config))
        return true;
    struct buffer out = {0};
    marks_write_csv(marks, &out);
    bool saved = file_write(config->csv_path, out.bytes, out.length, err);
    buffer_free(&out);
    return saved;
}

static void print(const struct grade_config *config, const struct class_marks *marks)
{
    struct buffer out = {0};
    if (config->json)
        marks_write_json(marks, &out);
    else if (prints_csv(config))
        marks_write_csv(marks, &out);
    else
        marks_write_text(marks, &out);
    fputs(buffer_text(&out), stdout);
    fflush(stdout);
    buffer_free(&out);
}

static void warn_of_forfeits(const struct class_marks *marks, size_t opponent)
{
    const struct scheme *scheme = marks->scheme;
    const struct marked_game *example = NULL;
    size_t count = 0;
    for (size_t student = 0; student < marks->count; student++) {
        for (size_t i = 0; i < scheme->game_count; i++) {
            const struct marked_game *game = &marks->sheets[student].games[i];
            if (scheme->games[i].opponent == opponent && game->fate == FATE_OPPONENT_FORFEIT &&
                count++ == 0)
                example = game;
        }
    }
    if (example)
        error_warn("%s forfeited %zu of its games, such as match %s",
                   scheme->opponents[opponent].name, count, example->id);
}

static bool check_none_held(const struct class_marks *marks, struct error *err)
{
    for (size_t i = 0; i < marks->scheme->opponent_count; i++)
        warn_of_forfeits(marks, i);
    size_t held = 0;
    for (size_t i = 0; i < marks->count; i++)
        held += marks->sheets[i].is_held;
    bool is_skipping = marks->scheme->on_opponent_forfeit == FORFEIT_SKIP;
    return held == 0 ||
           error_set(
               err, ERROR_SYSTEM,
               "%zu of %zu marks are held, because an opponent forfeited%s; mend it or its "
               "budgets, or write \"opponent-forfeit = %s\" in the scheme, and run this again",
               held, marks->count, is_skipping ? " every game of a part" : "",
               is_skipping ? "win" : "skip\" or \"opponent-forfeit = win");
}

static bool publish(const struct grading *grading, struct class_marks *marks, struct error *err)
{
    if (!load_games(grading, marks, err) || !save_pages(grading, marks, err) ||
        !save_csv(grading->config, marks, err))
        return false;
    print(grading->config, marks);
    fprintf(stderr, "The feedback pages are in %s\n", grading->feedback_path);
    return check_none_held(marks, err);
}

/* For a shard that is the expected end, and no failure. */
static bool report_missing(const struct grading *grading, size_t games, size_t checks,
                           struct error *err)
{
    if (grading->config->campaign.shard.count == 0)
        return error_set(err, ERROR_SYSTEM,
                         "no marks were written: %zu games and %zu checks are missing", games,
                         checks);
    fprintf(stderr,
            "No marks were written: %zu games and %zu checks are left to the other shards. Join "
            "them with\n`referee merge`, and run this on the joined file without --shard.\n",
            games, checks);
    return true;
}

bool grade_report(const struct grading *grading, struct error *err)
{
    struct class_marks marks = {
        .scheme = &grading->scheme,
        .sheets = alloc_zeroed(grading->students, sizeof *marks.sheets),
        .count = grading->students,
    };
    for (size_t i = 0; i < marks.count; i++) {
        const struct contestant *student = &grading->campaign.field.contestants[i];
        marks.sheets[i] =
            (struct mark_sheet){student->name, student->hash, .problem = student->problem};
    }
    int64_t stored = 0;
    size_t missing_checks = 0;
    bool done = store_count_matches(grading->campaign.store, &stored, err) &&
                load_findings(grading, &marks, &missing_checks, err);
    size_t missing_games = grading->fixtures.count - (size_t)stored;
    if (done && (missing_games > 0 || missing_checks > 0))
        done = report_missing(grading, missing_games, missing_checks, err);
    else if (done)
        done = publish(grading, &marks, err);
    for (size_t i = 0; i < marks.count; i++)
        mark_sheet_free(marks.scheme, &marks.sheets[i]);
    free(marks.sheets);
    return done;
}
