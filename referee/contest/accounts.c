/* Who is asking: by a name and a password, or by a session that they opened. */
#include "referee/contest/internal.h"

#include "common/base/text.h"
#include "referee/server/peer_limits.h"

enum {
    SESSION_SECONDS = 12 * SECONDS_PER_HOUR,
    SESSIONS_PER_MEMBER = 8,
};

struct session {
    TAILQ_ENTRY(session) link;
    char token[DICE_SEED_SIZE];
    char *name;
    char password_digest[DIGEST_TEXT_SIZE]; /* so that a new password ends it */
    int64_t ends;
};

/* A wrong password is answered once its penalty is over, so only a guesser ever meets one. */
struct slow_refusal {
    STAILQ_ENTRY(slow_refusal) link;
    struct http_call *call;
    struct peer *peer;
    uint64_t due_ms;
};

struct accounts {
    TAILQ_HEAD(, session) sessions; /* the oldest first */
    STAILQ_HEAD(, slow_refusal) refusals;
    void *peers;
};

struct accounts *accounts_new(void)
{
    struct accounts *accounts = alloc_zeroed(1, sizeof *accounts);
    TAILQ_INIT(&accounts->sessions);
    STAILQ_INIT(&accounts->refusals);
    return accounts;
}

static uint64_t now_ms(void)
{
    return uv_hrtime() / NS_PER_MS;
}

static void end_session(struct accounts *accounts, struct session *session)
{
    TAILQ_REMOVE(&accounts->sessions, session, link);
    free(session->name);
    free(session);
}

static void end_sessions_until(struct accounts *accounts, int64_t time)
{
    for (struct session *session = TAILQ_FIRST(&accounts->sessions), *next;
         session && session->ends <= time; session = next) {
        next = TAILQ_NEXT(session, link);
        end_session(accounts, session);
    }
}

bool accounts_tick(struct accounts *accounts)
{
    end_sessions_until(accounts, contest_now());
    for (struct slow_refusal *first; (first = STAILQ_FIRST(&accounts->refusals));) {
        if (first->due_ms > now_ms())
            return true;
        STAILQ_REMOVE_HEAD(&accounts->refusals, link);
        routes_refuse(first->call, HTTP_UNAUTHORIZED, "that name or password is wrong");
        peer_leave(&accounts->peers, first->peer);
        free(first);
    }
    return false;
}

/* A name may hold a colon, and so may a password. */
static const struct roster_member *split(const struct roster *roster, char *credentials,
                                         const char **password)
{
    const struct roster_member *member = NULL;
    char *colon = credentials;
    for (unsigned tries = 0; !member && tries < 4 && (colon = strchr(colon, ':')); tries++) {
        *colon = '\0';
        member = roster_find(roster, credentials);
        *colon++ = ':';
        *password = colon;
    }
    return member;
}

/* NULL if the call is refused. */
static const struct roster_member *check_password(struct contest *contest, struct http_call *call,
                                                  char *credentials)
{
    struct accounts *accounts = contest->accounts;
    const char *password = NULL;
    const struct roster_member *member = split(&contest->roster, credentials, &password);
    char address[ADDRESS_TEXT_SIZE];
    http_peer(call, address);
    struct peer *peer = peer_arrive(&accounts->peers, address);
    bool may_guess = peer_may_guess(peer, member, now_ms());
    if (may_guess && !roster_is_password(member, password)) {
        peer_penalise(peer, member, now_ms());
        struct slow_refusal *refusal = alloc_zeroed(1, sizeof *refusal);
        *refusal =
            (struct slow_refusal){.call = call, .peer = peer, .due_ms = now_ms() + PEER_PENALTY_MS};
        STAILQ_INSERT_TAIL(&accounts->refusals, refusal, link);
        return NULL;
    }
    peer_leave(&accounts->peers, peer);
    if (!may_guess)
        routes_refuse(call, HTTP_TOO_MANY, "a wrong password was just given; wait a second");
    return may_guess ? member : NULL;
}

static struct session *find_session(struct accounts *accounts, const struct http_call *call)
{
    const char *token = http_session(call);
    if (!token || strlen(token) != DICE_SEED_SIZE - 1)
        return NULL;
    struct session *session;
    TAILQ_FOREACH (session, &accounts->sessions, link) {
        if (sodium_memcmp(token, session->token, sizeof session->token) == 0)
            return session;
    }
    return NULL;
}

bool accounts_identify(struct contest *contest, struct http_call *call, struct account *account)
{
    AUTO_FREE char *credentials = http_credentials(call);
    if (!http_is_secure(call))
        return !credentials || routes_refuse(call, HTTP_FORBIDDEN, HTTP_NOT_SECURE);
    const struct session *session = credentials ? NULL : find_session(contest->accounts, call);
    const struct roster_member *member = credentials ? check_password(contest, call, credentials)
                                         : session   ? roster_find(&contest->roster, session->name)
                                                     : NULL;
    if (member && (!session || strcmp(session->password_digest, member->password_digest) == 0))
        *account =
            (struct account){member, teams_of_member(contest, member), member_is_staff(member)};
    return member || !credentials;
}

json_t *account_describe(const struct account *account)
{
    return !account->member
               ? json_null()
               : json_pack("{ss ss? sb}", "name", account->member->name, "team",
                           account->team ? account->team->name : NULL, "staff", account->is_staff);
}

void accounts_sign_in(struct contest *contest, const struct account *account,
                      struct http_call *call, const char *subject)
{
    (void)subject;
    struct accounts *accounts = contest->accounts;
    /* A session must not be able to prolong itself. */
    AUTO_FREE char *credentials = http_credentials(call);
    if (!credentials) {
        routes_refuse(call, HTTP_UNAUTHORIZED, "give your name and your password");
        return;
    }
    struct session *session;
    struct session *oldest = NULL;
    unsigned count = 0;
    TAILQ_FOREACH (session, &accounts->sessions, link) {
        if (strcmp(session->name, account->member->name) == 0 && count++ == 0)
            oldest = session;
    }
    if (count >= SESSIONS_PER_MEMBER)
        end_session(accounts, oldest);
    session = alloc_zeroed(1, sizeof *session);
    dice_random_seed(session->token);
    session->name = alloc_text(account->member->name);
    text_copy(session->password_digest, DIGEST_TEXT_SIZE, account->member->password_digest);
    session->ends = contest_now() + SESSION_SECONDS;
    TAILQ_INSERT_TAIL(&accounts->sessions, session, link);
    http_set_session(call, session->token, SESSION_SECONDS);
    routes_answer(call, HTTP_OK, account_describe(account));
}

void accounts_sign_out(struct contest *contest, const struct account *account,
                       struct http_call *call, const char *subject)
{
    (void)account;
    (void)subject;
    struct session *session = find_session(contest->accounts, call);
    if (session)
        end_session(contest->accounts, session);
    http_set_session(call, "", 0);
    routes_answer(call, HTTP_OK, json_object());
}

void accounts_free(struct accounts *accounts)
{
    end_sessions_until(accounts, INT64_MAX);
    free(accounts);
}
