/*
 * The loop only reads requests, and copies what they need of the tables. Four work queues do the
 * rest, each with its own connection to the results file, so that slow standings or searches hold
 * up neither the overview nor a live match. Nothing is done while nobody asks.
 */
#include "referee/web/web.h"

#include "common/base/files.h"
#include "common/base/text.h"
#include "common/base/writer.h"
#include "common/games/registry.h"
#include "protocol/fields.h"
#include "referee/store/seeds.h"
#include "referee/web/browser_connections.h"
#include "referee/web/match_cache.h"
#include "referee/web/page_files.h"
#include "referee/web/results_api.h"

#include <sodium.h>
#include <stdlib.h>

enum {
    MOST_PER_PAGE = 500,
    MATCHES_PER_PAGE = 20,
    MOST_DIGITS = 15,
    OVERVIEW_KEPT_MS = 100,
    /* The page asks every second. */
    WATCHED_WITHIN_MS = 3000,
    FAREWELL_MS = 3000,
};

struct web {
    struct http http;
    char *title;
    char *curl_flags;
    char *player_flags;
    struct overview_sources sources;
    uint32_t first_revision; /* random, so that an open page notices a restart */
    struct buffer overview;
    uint64_t overview_at_ms;
    struct browser_connections browser_connections;
    struct match_cache *match_cache;
    struct results_api *for_overview;
    struct results_api *for_lists;
    struct results_api *for_standings;
    struct work_queue match_queue;
    struct work_queue overview_queue;
    struct work_queue list_queue;
    struct work_queue standings_queue;
    uv_timer_t farewell;
};

static bool parse_address(const char *text, void *field, struct error *err)
{
    struct web_config *config = field;
    const char *colon = strrchr(text, ':');
    const char *port = colon ? colon + 1 : text;
    config->names_host = colon && colon != text;
    if (*port && port[strspn(port, "0123456789")] == '\0' &&
        address_parse(text, &config->address, err))
        return true;
    return error_set(err, ERROR_INPUT,
                     "give a port up to 65535, such as 8080, or HOST:PORT, not \"%.100s\"", text);
}

const struct cli_option web_options[] = {
    {.name = "web",
     .value_name = "[HOST:]PORT",
     .help = "serve a page for watching and playing, to others too with --lan; 0 picks a free port",
     .parse = parse_address},
    {.name = "public-url",
     .value_name = "URL",
     .help = "where visitors find the page, through a proxy on this machine",
     .parse = public_url_parse,
     .offset = offsetof(struct web_config, public_url)},
    {0},
};

size_t web_descriptors(const struct web_config *config)
{
    return web_is_wanted(config) ? http_most_connections() + browser_connections_most() : 0;
}

char *web_temporary_store(struct host *host, struct error *err)
{
    char *folder = workspace_new_folder(&host->workspace, "results", err);
    char *path = folder ? path_join(folder, "results.db") : NULL;
    host_hide(host, folder);
    free(folder);
    return path;
}

static void prepare_overview(void *context, struct work_job *job)
{
    struct web *web = context;
    uint64_t now_ms = uv_now(web->sources.loop->uv);
    if (web->overview.length == 0 || now_ms - web->overview_at_ms >= OVERVIEW_KEPT_MS) {
        web->overview.length = 0;
        web->overview_at_ms = now_ms;
        overview_write(&web->sources, &web->overview);
        writer_string_field(&web->overview, "curl_flags", web->curl_flags);
        writer_string_field(&web->overview, "player_flags", web->player_flags);
    }
    writer_begin_object(&job->answer);
    writer_raw(&job->answer, web->overview.bytes, web->overview.length);
    writer_bool_field(&job->answer, "contest", web->http.routes != NULL);
}

static enum job_outcome answer_overview(void *context, struct work_job *job)
{
    struct web *web = context;
    if (!results_api_write_summary(web->for_overview, web->first_revision, &job->answer,
                                   &job->error))
        return JOB_FAILED;
    writer_end_object(&job->answer);
    return JOB_ANSWERED;
}

/* The subject is the filter, in JSON. */
static enum job_outcome answer_matches(void *results_api, struct work_job *job)
{
    json_auto_t *asked = json_loads(job->subject, 0, NULL);
    struct match_filter filter = {fields_text(asked, "name"), fields_text(asked, "against"),
                                  fields_text(asked, "game"), fields_text(asked, "verdict")};
    return results_api_write_matches(results_api, &filter, job->paging.from, job->paging.limit,
                                     &job->answer, &job->error)
               ? JOB_ANSWERED
               : JOB_FAILED;
}

static enum job_outcome answer_standings(void *results_api, struct work_job *job)
{
    const struct game *game = game_find(job->subject, &job->error);
    if (!game)
        return JOB_NOT_FOUND;
    if (!results_api_write_standings(results_api, game, job->asked_at_ns, &job->answer,
                                     &job->error))
        return JOB_FAILED;
    if (job->answer.length > 0)
        return JOB_ANSWERED;
    error_set(&job->error, ERROR_INPUT, "no match of %s counts yet", game->name);
    return JOB_NOT_FOUND;
}

static bool read_count(const struct http_call *call, const char *name, uint64_t *count)
{
    const char *text = http_query(call, name);
    if (!text)
        return true;
    size_t digits = strspn(text, "0123456789");
    *count = strtoull(text, NULL, 10);
    return digits > 0 && digits <= MOST_DIGITS && text[digits] == '\0';
}

static void add_paged(struct work_queue *queue, const struct job_kind *kind, struct http_call *call,
                      const char *subject, uint64_t usual_limit)
{
    struct paging paging = {.limit = usual_limit};
    if (!read_count(call, "from", &paging.from) || !read_count(call, "limit", &paging.limit)) {
        http_refuse(call, HTTP_BAD_REQUEST, "`from` and `limit` are whole numbers from 0");
        return;
    }
    if (paging.limit > MOST_PER_PAGE)
        paging.limit = MOST_PER_PAGE;
    work_queue_add(queue, kind, call, subject, paging);
}

static void get_overview(struct web *web, struct http_call *call, const char *subject)
{
    static const struct job_kind kind = {prepare_overview, answer_overview};
    work_queue_add(&web->overview_queue, &kind, call, subject, (struct paging){0});
}

static void get_matches(struct web *web, struct http_call *call, const char *subject)
{
    static const struct job_kind kind = {.work = answer_matches};
    static const char *const fields[] = {"name", "against", "game", "verdict"};
    (void)subject;
    json_auto_t *filter = json_object();
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        const char *text = http_query(call, fields[i]);
        if (json_object_set_new(filter, fields[i], json_string(text ? text : "")) != 0) {
            http_refuse(call, HTTP_BAD_REQUEST, "a filter is text in UTF-8");
            return;
        }
    }
    AUTO_FREE char *text = json_dumps(filter, 0);
    add_paged(&web->list_queue, &kind, call, text, MATCHES_PER_PAGE);
}

static void get_standings(struct web *web, struct http_call *call, const char *game)
{
    static const struct job_kind kind = {.work = answer_standings};
    work_queue_add(&web->standings_queue, &kind, call, game, (struct paging){0});
}

static void get_match(struct web *web, struct http_call *call, const char *id)
{
    work_queue_add(&web->match_queue, &match_cache_match, call, id, (struct paging){0});
}

static void get_frames(struct web *web, struct http_call *call, const char *id)
{
    add_paged(&web->match_queue, &match_cache_frames, call, id, MOST_PER_PAGE);
}

static void get_record(struct web *web, struct http_call *call, const char *id)
{
    work_queue_add(&web->match_queue, &match_cache_record, call, id, (struct paging){0});
}

static void post_channels(struct web *web, struct http_call *call, const char *subject)
{
    (void)subject;
    browser_connections_create(&web->browser_connections, call);
}

static void get_channel(struct web *web, struct http_call *call, const char *id)
{
    browser_connections_listen(&web->browser_connections, id, call);
}

static void post_channel(struct web *web, struct http_call *call, const char *id)
{
    browser_connections_post(&web->browser_connections, id, call);
}

static const struct route {
    const char *pattern; /* a * stands for one part of the path: the subject */
    void (*get)(struct web *web, struct http_call *call, const char *subject);
    void (*post)(struct web *web, struct http_call *call, const char *subject);
    const struct span *file;
    const char *type;
    const char *download;
} routes[] = {
    {"/api/overview", .get = get_overview},
    {"/api/matches", .get = get_matches},
    {"/api/matches/*", .get = get_match},
    {"/api/matches/*/frames", .get = get_frames},
    {"/api/matches/*/record", .get = get_record},
    {"/api/standings/*", .get = get_standings},
    {"/api/channels", .post = post_channels},
    {"/api/channels/*", .get = get_channel, .post = post_channel},
    {"/", .file = &page_html, .type = "text/html; charset=utf-8"},
    {"/page.css", .file = &page_css, .type = "text/css; charset=utf-8"},
    {"/page.js", .file = &page_js, .type = "text/javascript; charset=utf-8"},
    {"/guest.py", .file = &page_guest, .type = "text/plain; charset=utf-8", .download = "guest.py"},
};

static void on_request(struct http *http, struct http_call *call, const char *path, bool is_post)
{
    struct web *web = CONTAINER_OF(http, struct web, http);
    for (const struct route *route = routes; route < routes + COUNT_OF(routes); route++) {
        char *subject = http_fit_path(route->pattern, path);
        if (!subject)
            continue;
        if (is_post && route->post)
            route->post(web, call, subject);
        else if (!is_post && route->get)
            route->get(web, call, subject);
        else if (!is_post && route->file)
            http_answer_file(call, *route->file, route->type, route->download);
        else
            http_refuse(call, HTTP_BAD_METHOD, is_post ? "use GET here" : "use POST here");
        free(subject);
        return;
    }
    http_refuse(call, HTTP_NOT_FOUND, "there is nothing at that path");
}

/* Only a lobby's seeds are shown: a tournament may get more to play while its page is open. */
struct web *web_open(const struct web_plan *plan, struct error *err)
{
    struct store *store = store_open(plan->store_path, STORE_READ, err);
    enum public_seeds seeds;
    if (!store || !store_get_public_seeds(store, &seeds, err)) {
        store_close(store);
        return NULL;
    }
    struct audience audience = {.are_seeds_public = seeds == PUBLIC_SEEDS_ALL};
    struct address address = plan->config->address;
    if (plan->network->lan && !plan->config->names_host)
        text_copy(address.host, sizeof address.host, "0.0.0.0");
    uv_loop_t *loop = plan->loop->uv;
    struct web *web = alloc_zeroed(1, sizeof *web);
    web->http.on_request = on_request;
    web->http.routes = plan->contest;
    web->http.network = plan->network;
    web->http.public_url = &plan->config->public_url;
    if (!http_open(&web->http, loop, &address, err)) {
        store_close(store);
        free(web);
        return NULL;
    }
    /* -k sets aside the authorities, and not the fingerprint. */
    const struct certificate *certificate = web->http.certificate;
    web->curl_flags =
        certificate && !certificate->trusted_name[0] && !plan->config->public_url.origin[0]
            ? alloc_printf(" -k --pinnedpubkey %s", certificate->fingerprint)
            : alloc_text("");
    web->player_flags = plan->server ? server_client_flags(plan->server) : alloc_text("");
    web->title = plan->is_store_temporary ? NULL : path_last_part(plan->store_path);
    web->sources = (struct overview_sources){web->title, plan->loop, plan->server, plan->tournament,
                                             plan->phase};
    web->first_revision = randombytes_random();
    web->browser_connections.server = plan->server;
    web->match_cache =
        match_cache_new(plan->loop, store, plan->tournament || plan->contest, audience);
    web->for_overview = results_api_new(plan->store_path);
    web->for_lists = results_api_new(plan->store_path);
    web->for_standings = results_api_new(plan->store_path);
    work_queue_open(&web->match_queue, loop, web->match_cache, 1);
    work_queue_open(&web->overview_queue, loop, web, 3);
    web->overview_queue.shares_answers = true;
    work_queue_open(&web->list_queue, loop, web->for_lists, 3);
    work_queue_open(&web->standings_queue, loop, web->for_standings, 3);
    uv_timer_init(loop, &web->farewell);
    return web;
}

void web_announce(const struct web *web, FILE *stream)
{
    if (!web)
        return;
    const struct certificate *certificate = web->http.certificate;
    const struct public_url *public = web->http.public_url;
    const char *scheme = certificate ? "https" : "http";
    fprintf(stream, "web on %s://%s/\n", scheme, web->http.listener.bound);
    AUTO(string_list) addresses = {0};
    if (public->origin[0])
        fprintf(stream, "give out: %s%s\n", public->origin, public->path);
    else
        server_list_addresses(web->http.listener.bound, certificate, &addresses);
    for (size_t i = 0; i < addresses.count; i++) {
        fprintf(stream, "give out: %s://%s/\n", scheme, addresses.items[i]);
        if (certificate && web->sources.server)
            fprintf(stream, "give out: curl%s -O https://%s/guest.py\n", web->curl_flags,
                    addresses.items[i]);
    }
    if (web->curl_flags[0])
        fprintf(stream, "a browser will warn of the certificate, whose SHA-256 is %s\n",
                certificate->browser_fingerprint);
    fflush(stream);
}

void web_stop(struct web *web)
{
    if (!web || web->http.is_stopping)
        return;
    uv_close((uv_handle_t *)&web->farewell, NULL);
    work_queue_stop(&web->match_queue);
    work_queue_stop(&web->overview_queue);
    work_queue_stop(&web->list_queue);
    work_queue_stop(&web->standings_queue);
    browser_connections_stop(&web->browser_connections);
    http_stop(&web->http);
}

static void on_farewell(uv_timer_t *timer)
{
    web_stop(CONTAINER_OF(timer, struct web, farewell));
}

void web_set_phase(struct web *web, enum phase phase)
{
    if (web)
        web->sources.phase = phase;
}

void web_finish(struct web *web)
{
    if (!web || web->http.is_stopping)
        return;
    struct loop *loop = web->sources.loop;
    bool is_watched =
        web->overview.length > 0 && uv_now(loop->uv) - web->overview_at_ms < WATCHED_WITHIN_MS;
    uv_update_time(loop->uv); /* the loop may have stood still, while the results were saved */
    if (is_watched && loop->signals.last_signal != SIGINT)
        uv_timer_start(&web->farewell, on_farewell, FAREWELL_MS, 0);
    else
        web_stop(web);
}

void web_close(struct web *web)
{
    if (!web)
        return;
    match_cache_free(web->match_cache);
    results_api_free(web->for_overview);
    results_api_free(web->for_lists);
    results_api_free(web->for_standings);
    buffer_free(&web->overview);
    free(web->title);
    free(web->curl_flags);
    free(web->player_flags);
    free(web);
}
