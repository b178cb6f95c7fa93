#include "referee/web/offline.h"

#include "common/base/output.h"
#include "common/base/writer.h"
#include "common/games/registry.h"
#include "referee/ratings/standings_view.h"
#include "referee/ratings/standings_write.h"
#include "referee/web/frames.h"
#include "referee/web/overview.h"
#include "referee/web/page_files.h"

#include <assert.h>
#include <stdlib.h>

#define STYLE_LINE "<link rel=\"stylesheet\" href=\"page.css\">"
#define SCRIPT_LINE "<script src=\"page.js\"></script>"

static enum output_kind kind_of(const struct offline_page *page)
{
    return page->is_private ? OUTPUT_PRIVATE_REPORT : OUTPUT_REPORT;
}

bool offline_check_path(const struct offline_page *page, const char *flag, const char *source,
                        struct error *err)
{
    struct output_plan plan = {0};
    output_plan_input(&plan, source);
    output_plan_file(&plan, flag, page->path, kind_of(page));
    return output_plan_check(&plan, err);
}

/* The parts need no escaping: they are ours, or an id that frames_record_id has passed. */
static void begin_answer(struct buffer *out, const char *route, const char *subject,
                         const char *rest)
{
    writer_separate(out);
    buffer_printf(out, "\"/api/%s/%s%s\":", route, subject, rest);
}

bool offline_add_standings(struct offline_page *page, struct results_api *results_api,
                           struct error *err)
{
    /* Most pairs of a large field never meet, and their zeros would fill the file. */
    const struct standings_extras extras = {.cross = true, .is_sparse = true, .for_page = true};
    page->store = results_api_store(results_api, err);
    bool is_read = page->store && results_api_write_summary(results_api, 0, &page->summary, err);
    for (size_t i = 0; is_read && game_at(i); i++) {
        struct standings standings;
        if (!standings_load(page->store, game_at(i)->name, &standings, err))
            return false;
        if (standings.games > 0 || standings.rounds) {
            begin_answer(&page->answers, "standings", game_at(i)->name, "");
            standings_write_json(&standings, game_at(i)->name, &extras, &page->answers);
        }
        standings_free(&standings);
    }
    return is_read;
}

bool offline_add_match(struct offline_page *page, const struct recorded *record,
                       bool is_seed_public, struct error *err)
{
    const char *id = frames_record_id(record->root);
    if (string_list_has(&page->matches, id))
        return true;
    int64_t number;
    enum stored_status status = STORED_NOWHERE;
    if (page->store && !(store_get_number(page->store, id, &number, err) &&
                         store_get_status(page->store, number, &status, err)))
        return false;
    struct audience audience = {.is_staff = page->is_private, .are_seeds_public = is_seed_public};
    struct frames *frames = frames_of_record(record, audience, err);
    if (!frames)
        return false;
    string_list_add(&page->matches, id);
    begin_answer(&page->answers, "matches", id, "");
    frames_write_match(frames, &page->answers);
    begin_answer(&page->answers, "matches", id, "/frames");
    frames_write(frames, status, 0, UINT64_MAX, SIZE_MAX, &page->answers);
    frames_free(frames);
    writer_begin_object(&page->listings);
    results_api_write_listing(record->root, status, &page->listings);
    writer_end_object(&page->listings);
    return true;
}

static void write_overview(const struct offline_page *page, const char *title, struct buffer *out)
{
    static const char lone_match[] =
        "\"finished\":1,\"revision\":0,\"decision\":null,\"format\":null,\"standings\":[]";
    writer_key(out, "/api/overview");
    writer_begin_object(out);
    overview_write(&(struct overview_sources){.title = title, .phase = PHASE_FILE}, out);
    if (page->summary.length > 0)
        writer_raw(out, page->summary.bytes, page->summary.length);
    else
        writer_raw(out, lone_match, strlen(lone_match));
    writer_end_object(out);
}

static void write_list(const struct offline_page *page, struct buffer *out)
{
    writer_key(out, "/api/matches");
    writer_begin_object(out);
    writer_integer_field(out, "total", (int64_t)page->matches.count);
    writer_integer_field(out, "from", 0);
    writer_key(out, "matches");
    writer_begin_array(out);
    writer_raw(out, page->listings.bytes, page->listings.length);
    writer_end_array(out);
    writer_end_object(out);
}

static void write_data(const struct offline_page *page, const char *title, struct buffer *out)
{
    char *start =
        page->start ? alloc_text(page->start) : alloc_printf("#/match/%s", page->matches.items[0]);
    writer_begin_object(out);
    writer_string_field(out, "start", start);
    writer_key(out, "answers");
    writer_begin_object(out);
    write_overview(page, title, out);
    write_list(page, out);
    writer_raw(out, page->answers.bytes, page->answers.length);
    writer_end_object(out);
    writer_end_object(out);
    free(start);
}

/* In JSON a < can only be in a string, where it could end the script or begin a comment. */
static void append_inert(struct buffer *out, const struct buffer *json)
{
    for (size_t i = 0; i < json->length; i++) {
        if (json->bytes[i] == '<')
            buffer_append_text(out, "\\u003c");
        else
            buffer_append_char(out, json->bytes[i]);
    }
}

/* Appends what comes before `line`, and returns what follows it. */
static const char *copy_up_to(const char *html, const char *line, struct buffer *out)
{
    const char *found = strstr(html, line);
    assert(found);
    buffer_append(out, html, (size_t)(found - html));
    return found + strlen(line);
}

bool offline_save(const struct offline_page *page, const char *title, struct error *err)
{
    struct buffer data = {0};
    write_data(page, title, &data);

    struct buffer out = {0};
    const char *rest = copy_up_to(page_html.bytes, STYLE_LINE, &out);
    buffer_printf(&out, "<style>%s</style>", page_css.bytes);
    rest = copy_up_to(rest, SCRIPT_LINE, &out);
    buffer_append_text(&out, "<script type=\"application/json\" id=\"embedded\">");
    append_inert(&out, &data);
    buffer_printf(&out, "</script>\n<script>%s</script>%s", page_js.bytes, rest);
    bool is_saved = output_write(page->path, kind_of(page), &out, err);
    buffer_free(&out);
    buffer_free(&data);
    return is_saved;
}

void offline_free(struct offline_page *page)
{
    buffer_free(&page->answers);
    buffer_free(&page->summary);
    buffer_free(&page->listings);
    string_list_free(&page->matches);
}
