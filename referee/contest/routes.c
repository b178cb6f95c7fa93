/* A contest's routes, and who may use each. docs/web-api.md specifies them. */
#include "referee/contest/internal.h"

#include "common/base/writer.h"

#include <stdarg.h>

enum {
    MOST_DIGITS = 15,
};

enum access {
    FOR_ANYBODY,
    FOR_MEMBERS,
    FOR_TEAMS, /* a team's members, and staff who name one */
    FOR_STAFF,
};

static const struct route {
    const char *pattern;
    enum access access;
    contest_route *get;
    contest_route *post;
} routes[] = {
    {"/api/contest", FOR_ANYBODY, .get = views_get_contest},
    {"/api/standings/*", FOR_ANYBODY, .get = ranking_get},
    {"/api/matches/*/record", FOR_ANYBODY, .get = views_get_record},
    {"/api/session", FOR_ANYBODY, .post = accounts_sign_in},
    {"/api/session/end", FOR_ANYBODY, .post = accounts_sign_out},
    {"/api/matches/*/logs", FOR_MEMBERS, .get = views_get_logs},
    {"/api/submissions/*", FOR_MEMBERS, .get = views_get_submission},
    {"/api/submissions/*/file", FOR_MEMBERS, .get = views_get_file},
    {"/api/submissions", FOR_TEAMS, .post = uploads_post},
    {"/api/team", FOR_TEAMS, .get = views_get_team},
    {"/api/games", FOR_TEAMS, .post = games_post},
    {"/api/staff", FOR_STAFF, .get = staff_get},
    {"/api/staff/pause", FOR_STAFF, .post = staff_pause},
    {"/api/staff/resume", FOR_STAFF, .post = staff_resume},
    {"/api/staff/withdraw", FOR_STAFF, .post = staff_withdraw},
    {"/api/staff/roster", FOR_STAFF, .post = staff_reread_roster},
};

void routes_answer(struct http_call *call, enum http_status status, json_t *value)
{
    struct buffer json = {0};
    writer_json(&json, value);
    json_decref(value);
    http_answer_with(call, status, &json);
}

bool routes_refuse(struct http_call *call, enum http_status status, const char *format, ...)
{
    struct error reason;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason.text, sizeof reason.text, format, arguments);
    va_end(arguments);
    http_refuse(call, status, reason.text);
    return false;
}

bool routes_refuse_for_an_hour(struct http_call *call, const struct hourly *used, const char *what)
{
    int minutes = (int)(used->since + SECONDS_PER_HOUR - contest_now()) / 60 + 1;
    return routes_refuse(call, HTTP_TOO_MANY, "your team has had this hour's %s; wait %d min", what,
                         minutes);
}

int64_t routes_number(const char *text)
{
    size_t digits = text ? strspn(text, "0123456789") : 0;
    return digits > 0 && digits <= MOST_DIGITS && !text[digits] ? strtoll(text, NULL, 10) : 0;
}

static bool admit(struct contest *contest, enum access access, struct http_call *call,
                  struct account *account)
{
    if (!accounts_identify(contest, call, account))
        return false;
    if (access == FOR_ANYBODY)
        return true;
    if (!account->member)
        return routes_refuse(call, HTTP_UNAUTHORIZED, "sign in first; with curl, add -u NAME");
    const char *named = http_query(call, "team");
    struct team *team = named ? teams_find(contest, named) : account->team;
    if (!account->is_staff && (access == FOR_STAFF || team != account->team))
        return routes_refuse(call, HTTP_FORBIDDEN, "only staff may do that");
    account->team = team;
    return (team && team->members) || (!named && access != FOR_TEAMS) ||
           routes_refuse(call, HTTP_NOT_FOUND, "name one of the teams, with team=NAME");
}

bool routes_take(struct http_routes *own, struct http_call *call, const char *path, bool is_post)
{
    struct contest *contest = CONTAINER_OF(own, struct contest, routes);
    for (const struct route *route = routes; route < routes + COUNT_OF(routes); route++) {
        AUTO_FREE char *subject = http_fit_path(route->pattern, path);
        if (!subject)
            continue;
        contest_route *answer = is_post ? route->post : route->get;
        struct account account = {0};
        /* Whoever has just read a verdict in the file must find the loop agreeing. */
        changes_settle(contest);
        if (!answer)
            routes_refuse(call, HTTP_BAD_METHOD, "use %s here", is_post ? "GET" : "POST");
        else if (admit(contest, route->access, call, &account))
            answer(contest, &account, call, subject);
        return true;
    }
    return false;
}
