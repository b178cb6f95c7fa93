#include "referee/web/report.h"

#include "common/base/files.h"
#include "referee/store/browse.h"
#include "referee/store/games.h"
#include "referee/store/seeds.h"
#include "referee/web/offline.h"

#include <stdlib.h>

enum {
    USUAL_REPLAYS = 20,
    /* Replays that nobody asked for should not make a page too large to send. */
    USUAL_MOST_BYTES = 10 << 20,
};

struct report {
    const struct report_config *config;
    struct store *store;
    enum public_seeds seeds;
    struct offline_page page;
};

static bool add_record(struct report *report, const struct buffer *text, enum stored_status status,
                       struct error *err)
{
    bool is_seed_public = report->seeds == PUBLIC_SEEDS_ALL ||
                          (report->seeds == PUBLIC_SEEDS_COUNTING && status == STORED_COUNTING);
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
    enum stored_status status;
    bool is_added = store_get_record(report->store, id, &text, err) &&
                    store_get_number(report->store, id, &number, err) &&
                    store_get_status(report->store, number, &status, err) &&
                    add_record(report, &text, status, err);
    buffer_free(&text);
    return is_added;
}

static bool add_latest(struct report *report, int64_t wanted, size_t most_bytes, struct error *err)
{
    int64_t number;
    bool is_added = store_get_last_number(report->store, &number, err);
    const struct buffer *answers = &report->page.answers;
    size_t bytes_before = answers->length;
    for (; is_added && number > 0 && wanted > 0 && answers->length - bytes_before < most_bytes;
         number--) {
        struct buffer text = {0};
        enum stored_status status;
        is_added = store_get_status(report->store, number, &status, err);
        if (is_added && status == STORED_COUNTING) {
            is_added = store_get_numbered(report->store, number, &text, err) &&
                       add_record(report, &text, status, err);
            wanted--;
        }
        buffer_free(&text);
    }
    return is_added;
}

/* A knockout is for presenting, which needs every replay, and must not open at the result. */
static bool add_usual(struct report *report, struct error *err)
{
    AUTO_FREE char *format = NULL;
    if (!store_get_term(report->store, "format", &format, err))
        return false;
    if (!format || strcmp(format, "knockout") != 0)
        return add_latest(report, USUAL_REPLAYS, USUAL_MOST_BYTES, err);
    report->page.start = "#/present";
    return add_latest(report, INT64_MAX, SIZE_MAX, err);
}

static bool add_replays(struct report *report, struct error *err)
{
    const struct report_config *config = report->config;
    if (config->matches.count == 0 && config->latest < 0)
        return add_usual(report, err);
    for (size_t i = 0; i < config->matches.count; i++) {
        if (!add_chosen(report, config->matches.items[i], err))
            return false;
    }
    return add_latest(report, config->latest, SIZE_MAX, err);
}

bool report_write(const char *path, const struct report_config *config, size_t *replays,
                  struct error *err)
{
    struct report report = {
        .config = config,
        .page = {.path = config->out, .is_private = config->is_private, .start = "#/standings"},
    };
    struct offline_page *page = &report.page;
    if (!offline_check_path(page, "--out", path, err) || !store_offer_games(path, err))
        return false;
    struct results_api *api = results_api_new(path);
    report.store = results_api_store(api, err);
    char *name = path_last_part(path);
    bool is_written = report.store && store_get_public_seeds(report.store, &report.seeds, err) &&
                      offline_add_standings(page, api, err) && add_replays(&report, err) &&
                      offline_save(page, config->title ? config->title : name, err);
    *replays = page->matches.count;
    free(name);
    offline_free(page);
    results_api_free(api);
    return is_written;
}
