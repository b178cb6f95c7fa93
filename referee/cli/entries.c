/* referee entries: drafts the class list of a download. */
#include "common/base/csv_write.h"
#include "common/base/output.h"
#include "common/base/text.h"
#include "common/games/registry.h"
#include "referee/cli/commands.h"
#include "referee/cli/game_argument.h"
#include "referee/tournament/entrants.h"

struct entries_config {
    const char *csv_path;
    struct entrants_config entrants;
    struct host_config host;
};

static const struct cli_option options[] = {
    {.name = "csv",
     .value_name = "FILE",
     .help = "save the list as a new file (default: print it)",
     .parse = cli_text,
     .offset = offsetof(struct entries_config, csv_path)},
    {.name = "gradebook",
     .value_name = "CSV",
     .help = "Canvas's gradebook or Moodle's grading worksheet, for names and groups' members",
     .parse = cli_text,
     .offset = offsetof(struct entries_config, entrants.gradebook.path)},
    {0},
};

static void write_note(struct csv_writer *csv, const struct entrant *entrant)
{
    AUTO(buffer) note = {0};
    const char *trouble = entrant->hold_reason ? entrant->hold_reason : entrant->problem;
    if (entrant->hold_reason && entrant->candidates.count > 0)
        buffer_append_text(&note, "choose one of its bots, in the column package");
    else if (trouble)
        buffer_append(&note, trouble, strcspn(trouble, "\n"));
    else if (entrant->how_chosen)
        buffer_printf(&note, "%s plays: %s", entrant->choice, entrant->how_chosen);
    csv_write_text(csv, buffer_text(&note));
}

/* `package` stays empty, so that the list still fits after a resubmission. */
static void write_rows(struct csv_writer *csv, const struct entrant *entrant)
{
    const struct upload *upload = entrant->upload;
    AUTO(buffer) bots = {0};
    for (size_t i = 0; i < entrant->candidates.count; i++)
        text_list_add(&bots, entrant->candidates.items[i]);
    if (bots.length == 0 && entrant->choice)
        buffer_append_text(&bots, entrant->choice);
    for (size_t i = 0; i < upload->student_count; i++) {
        csv_write_text(csv, upload->tag ? "" : upload->names.items[0]);
        csv_write_text(csv, upload->students[i].id);
        csv_write_text(csv, upload->students[i].name);
        csv_write_text(csv, upload->team ? upload->team : "");
        csv_write_text(csv, "");
        csv_write_text(csv, "");
        csv_write_text(csv, buffer_text(&bots));
        write_note(csv, entrant);
        csv_end_row(csv);
    }
}

static bool write_list(const char *path, const struct entrants *entrants, struct error *err)
{
    static const char *const titles[] = {"file",    "id",      "name",       "team",
                                         "package", "exclude", "candidates", "note"};
    AUTO(buffer) out = {0};
    struct csv_writer csv = csv_begin(&out);
    for (size_t i = 0; i < COUNT_OF(titles); i++)
        csv_write_text(&csv, titles[i]);
    csv_end_row(&csv);
    unsigned doubtful = 0;
    for (unsigned i = 0; i < entrants->count; i++) {
        write_rows(&csv, &entrants->items[i]);
        doubtful += entrants->items[i].hold_reason != NULL;
    }
    bool written = output_write(path, OUTPUT_CLASS_LIST, &out, err);
    if (written)
        fprintf(stderr, "Entries: %u. In need of a person, as the column `note` says: %u.\n",
                entrants->count, doubtful);
    return written;
}

static bool draft(struct entries_config *config, const struct string_list *words, struct error *err)
{
    struct host host = {0};
    struct entrants entrants = {0};
    struct entrants_request request = {
        .host = &host,
        .game = game_find(words->items[0], err),
        .config = &config->entrants,
        .roster = &(struct roster){0},
        .is_marking = true,
        .own_files = &(struct string_list){0},
    };
    if (!request.game)
        return false;
    for (size_t i = 1; i < words->count; i++)
        string_list_add(&config->entrants.folders, words->items[i]);
    struct output_plan plan = {0};
    output_plan_file(&plan, "--csv", config->csv_path, OUTPUT_CLASS_LIST);
    bool done = output_plan_check(&plan, err) && host_open(&host, &config->host, err) &&
                entrants_load(&entrants, &request, err) &&
                write_list(config->csv_path, &entrants, err);
    entrants_free(&entrants);
    host_close(&host);
    return done;
}

int command_entries(int argc, char **argv)
{
    struct entries_config config = {.csv_path = "-"};
    const struct cli_syntax syntax = {
        .command = "referee entries",
        .arguments = "GAME DOWNLOAD...",
        .summary = "Drafts a class list: a row for each student, with the bots in their entry. It "
                   "runs no entry's code.",
        .example = "referee entries cachex submissions.zip --csv class.csv",
        .groups = {{"Options", options, &config}, {"Hosting", host_options, &config.host}},
    };
    AUTO(string_list) words = {0};
    struct error err;
    bool done = game_argument_parse(&syntax, argc, argv, NULL, &words, &err) &&
                (words.count >= 2 || cli_refuse(&syntax, &err, "name a game and a download")) &&
                draft(&config, &words, &err);
    string_list_free(&config.entrants.folders);
    return cli_exit_status(done, &err);
}
