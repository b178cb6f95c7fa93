/* referee report */
#include "common/base/cli.h"
#include "common/base/files.h"
#include "common/base/output.h"
#include "referee/cli/commands.h"
#include "referee/store/browse.h"
#include "referee/store/seeds.h"
#include "referee/web/offline.h"

#include <stdlib.h>

enum {
    USUAL_REPLAYS = 20,
    /* Replays that nobody asked for should not make a page too large to send. */
    USUAL_MOST_BYTES = 10 << 20,
};

struct report_config {
    const char *out;
    const char *title;
    struct string_list matches;
    int64_t latest; /* -1 unless it is given */
    bool is_private;
};

struct report {
    const struct report_config *config;
    struct store *store;
    enum public_seeds seeds;
    struct offline_page page;
};

static const struct cli_option options[] = {
    {.name = "out",
     .letter = 'o',
     .value_name = "FILE.html",
     .help = "where to write the page; - prints it",
     .parse = cli_text,
     .offset = offsetof(struct report_config, out)},
    {.name = "match",
     .value_name = "ID",
     .help = "include this replay; may be repeated",
     .parse = cli_texts,
     .offset = offsetof(struct report_config, matches)},
    {.name = "latest",
     .value_name = "N",
     .help = "include the last N matches that count (default, without --match: up to 20)",
     .parse = cli_count,
     .offset = offsetof(struct report_config, latest)},
    {.name = "title",
     .value_name = "TEXT",
     .help = "the page's heading (default: the name of the results file)",
     .parse = cli_text,
     .offset = offsetof(struct report_config, title)},
    {.name = "private",
     .help = "for staff alone: add every seed, and the cause of every forfeit",
     .parse = cli_switch,
     .offset = offsetof(struct report_config, is_private)},
    {0},
};

static bool add_record(struct report *report, const struct buffer *text, bool counts,
                       struct error *err)
{
    bool is_seed_public =
        report->seeds == PUBLIC_SEEDS_ALL || (report->seeds == PUBLIC_SEEDS_COUNTING && counts);
    struct recorded record;
    bool is_added = recorded_parse((struct span){text->bytes, text->length}, &record, err) &&
                    offline_add_match(&report->page, &record, is_seed_public, err);
    recorded_free(&record);
    return is_added || error_prefix(err, "a stored record does not hold");
}

static bool add_chosen(struct report *report, const char *id, struct error *err)
{
    struct buffer text = {0};
    int64_t number;
    bool counts;
    bool is_added = store_get_record(report->store, id, &text, err) &&
                    store_get_number(report->store, id, &number, err) &&
                    store_get_numbered(report->store, number, &counts, NULL, err) &&
                    add_record(report, &text, counts, err);
    buffer_free(&text);
    return is_added;
}

static bool add_latest(struct report *report, int64_t wanted, size_t most_bytes, struct error *err)
{
    int64_t number;
    bool is_added = store_get_last_number(report->store, &number, err);
    for (; is_added && number > 0 && wanted > 0 && report->page.answers.length < most_bytes;
         number--) {
        struct buffer text = {0};
        bool counts = false;
        is_added = store_get_numbered(report->store, number, &counts, &text, err) &&
                   (!counts || add_record(report, &text, counts, err));
        wanted -= counts;
        buffer_free(&text);
    }
    return is_added;
}

static bool add_replays(struct report *report, struct error *err)
{
    const struct report_config *config = report->config;
    if (config->matches.count == 0 && config->latest < 0)
        return add_latest(report, USUAL_REPLAYS, USUAL_MOST_BYTES, err);
    for (size_t i = 0; i < config->matches.count; i++) {
        if (!add_chosen(report, config->matches.items[i], err))
            return false;
    }
    return add_latest(report, config->latest, SIZE_MAX, err);
}

static bool write_report(const char *path, const struct report_config *config, struct error *err)
{
    struct report report = {
        .config = config,
        .page = {.path = config->out, .is_private = config->is_private},
    };
    struct offline_page *page = &report.page;
    if (!offline_check_path(page, "--out", path, err))
        return false;
    struct results_api *results_api = results_api_new(path);
    report.store = results_api_store(results_api, err);
    char *name = path_last_part(path);
    bool is_written = report.store && store_get_public_seeds(report.store, &report.seeds, err) &&
                      offline_add_standings(page, results_api, err) && add_replays(&report, err) &&
                      offline_save(page, config->title ? config->title : name, err);
    if (is_written && !output_is_standard(config->out))
        fprintf(stderr, "wrote %s, with %zu replay%s\n", config->out, page->matches.count,
                page->matches.count == 1 ? "" : "s");
    free(name);
    offline_free(page);
    results_api_free(results_api);
    return is_written;
}

int command_report(int argc, char **argv)
{
    struct report_config config = {.latest = -1};
    const struct cli_syntax syntax = {
        .command = "referee report",
        .arguments = "DB",
        .summary =
            "Writes the standings and some replays as one page for anybody, which opens from disk.",
        .example = "referee report class.db --out class.html --match 3f2a9c0d1b7e4a55",
        .groups = {{"Options", options, &config}},
    };
    struct string_list words = {0};
    struct error err;
    bool done = cli_parse(&syntax, argc, argv, &words, &err) &&
                (words.count == 1 || cli_refuse(&syntax, &err, "name one results file")) &&
                (config.out || cli_refuse(&syntax, &err, "name the page with --out FILE.html")) &&
                write_report(words.items[0], &config, &err);
    string_list_free(&words);
    string_list_free(&config.matches);
    return cli_exit_status(done, &err);
}
