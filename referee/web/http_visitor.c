/* Who is asking: their address behind a proxy, their credentials, and the site that sent them. */
#include "referee/web/http_call.h"

#include "common/base/text.h"
#include "referee/server/peer_limits.h"

#define HOST_CHARACTERS "abcdefghijklmnopqrstuvwxyz0123456789-.:"

struct forwarding {
    const char *address;
    const char *scheme;
};

static void find_direct_peer(const struct http_call *call, char peer[static ADDRESS_TEXT_SIZE])
{
    const struct sockaddr *given =
        MHD_get_connection_info(call->connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr;
    struct sockaddr_storage address = {0};
    memcpy(&address, given,
           given->sa_family == AF_INET6 ? sizeof(struct sockaddr_in6) : sizeof(struct sockaddr_in));
    address_format(&address, peer);
}

/* A proxy adds its word after whatever the visitor claimed: in the same header, or in another. */
static enum MHD_Result note_forwarding(void *context, enum MHD_ValueKind kind, const char *name,
                                       const char *value)
{
    (void)kind;
    struct forwarding *forwarding = context;
    const char *comma = value ? strrchr(value, ',') : NULL;
    const char *last = comma ? comma + 1 + strspn(comma + 1, " ") : value;
    if (strcasecmp(name, "X-Forwarded-For") == 0)
        forwarding->address = last;
    else if (strcasecmp(name, "X-Forwarded-Proto") == 0)
        forwarding->scheme = last;
    return MHD_YES;
}

/* Only a proxy on this machine is believed, and only with --public-url. */
void http_find_visitor(struct http_call *call, const char *version)
{
    const struct public_url *url = call->http->public_url;
    const char *host = http_header(call, "Host");
    struct forwarding told = {0};
    MHD_get_connection_values(call->connection, MHD_HEADER_KIND, note_forwarding, &told);
    find_direct_peer(call, call->peer);
    call->is_https = MHD_get_connection_info(call->connection, MHD_CONNECTION_INFO_GNUTLS_SESSION);
    if (!address_is_loopback(call->peer))
        return;
    /* One that sets no header is known by the name that it asks for, or by nginx's usual version.
     */
    bool has_proxy = url->origin[0] != '\0';
    bool seems_proxy =
        strcmp(version, MHD_HTTP_VERSION_1_0) == 0 || (host && strcasecmp(host, url->host) == 0);
    call->is_local = !told.address && !told.scheme && !(has_proxy && seems_proxy);
    if (call->is_local)
        return;
    call->is_https = has_proxy && told.scheme && strcmp(told.scheme, "https") == 0;
    if (!has_proxy)
        return;
    struct sockaddr_storage address = {0};
    if (!told.address || (uv_ip4_addr(told.address, 0, (struct sockaddr_in *)&address) != 0 &&
                          uv_ip6_addr(told.address, 0, (struct sockaddr_in6 *)&address) != 0))
        address = (struct sockaddr_storage){.ss_family = AF_INET}; /* all such count as one */
    address_format(&address, call->peer);
    call->visitor = peer_arrive(&call->http->visitors, call->peer);
}

void http_peer(const struct http_call *call, char peer[static ADDRESS_TEXT_SIZE])
{
    text_copy(peer, ADDRESS_TEXT_SIZE, call->peer);
}

bool http_is_secure(const struct http_call *call)
{
    return call->is_https || call->is_local || call->http->network->no_tls;
}

char *http_credentials(const struct http_call *call)
{
    char *password = NULL;
    char *name = MHD_basic_auth_get_username_password(call->connection, &password);
    char *both = name && password ? alloc_printf("%s:%s", name, password) : NULL;
    MHD_free(name);
    MHD_free(password);
    return both;
}

/* A browser sends a host's cookies to all its ports, so each referee names its own. */
static char *cookie_name(const struct http_call *call)
{
    return alloc_printf("referee-%u", call->http->port);
}

const char *http_session(const struct http_call *call)
{
    AUTO_FREE char *name = cookie_name(call);
    return MHD_lookup_connection_value(call->connection, MHD_COOKIE_KIND, name);
}

/* With no Path, it holds for the folder of the path that set it, under any proxy's prefix. */
void http_set_session(struct http_call *call, const char *value, unsigned seconds)
{
    AUTO_FREE char *name = cookie_name(call);
    call->cookie = alloc_printf("%s=%s; Max-Age=%u; HttpOnly; SameSite=Strict%s", name, value,
                                seconds, call->is_https ? "; Secure" : "");
}

bool http_is_our_host(const struct http *http, const char *host)
{
    if (origin_host_is_ours(&http->names, host))
        return true;
    if (!host || !http->network->tls_cert_path || host[strspn(host, HOST_CHARACTERS)])
        return false;
    AUTO_FREE char *name = alloc_text_part(host, strcspn(host, ":"));
    return certificate_has_name(http->certificate, name);
}

bool http_is_from_another_site(const struct http_call *call, bool is_post)
{
    const char *site = http_header(call, "Sec-Fetch-Site");
    const char *origin = http_header(call, "Origin");
    bool is_public = origin && *origin && strcmp(origin, call->http->public_url->origin) == 0;
    return !(is_public || origin_is_same(origin, http_header(call, "Host"))) ||
           (is_post && site && strcmp(site, "same-origin") != 0);
}
