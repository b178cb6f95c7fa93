#include "common/io/address.h"

#include "common/base/text.h"

#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    LARGEST_PORT = 65535,
};

static bool is_number(const char *text)
{
    return *text && text[strspn(text, "0123456789")] == '\0';
}

bool address_parse(const char *text, void *field, struct error *err)
{
    struct address *address = field;
    bool is_bracketed = text[0] == '[' && strchr(text, ']');
    const char *host = text + is_bracketed;
    size_t host_length = is_number(text) ? 0 : strcspn(host, is_bracketed ? "]" : ":");
    const char *rest = host + host_length + is_bracketed;
    const char *port = *rest == ':' ? rest + 1 : rest;
    bool has_good_port =
        is_number(port) && strlen(port) <= 5 && strtol(port, NULL, 10) <= LARGEST_PORT;
    if (!*text || (*rest && !has_good_port) || host_length >= sizeof address->host)
        return error_set(err, ERROR_INPUT,
                         "give HOST:PORT with a port up to %d, such as %s, not \"%.100s\"",
                         LARGEST_PORT, ADDRESS_DEFAULT, text);
    if (host_length > 0)
        snprintf(address->host, sizeof address->host, "%.*s", (int)host_length, host);
    else
        text_copy(address->host, sizeof address->host, "127.0.0.1");
    address->port = *rest ? (unsigned)strtol(port, NULL, 10) : ADDRESS_DEFAULT_PORT;
    return true;
}

size_t address_resolve(const struct address *address,
                       struct sockaddr_storage resolved[static ADDRESS_MAX_RESOLVED],
                       struct error *err)
{
    static const int families[] = {AF_INET, AF_INET6};
    char port[8];
    snprintf(port, sizeof port, "%u", address->port);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *found;
    int status = getaddrinfo(address->host, port, &hints, &found);
    if (status != 0) {
        error_set(err, ERROR_INPUT, "cannot find the host %s (%s); check its name", address->host,
                  gai_strerror(status));
        return 0;
    }
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        for (const struct addrinfo *one = found; one; one = one->ai_next) {
            if (one->ai_family == families[i] && count < ADDRESS_MAX_RESOLVED)
                memcpy(&resolved[count++], one->ai_addr, one->ai_addrlen);
        }
    }
    freeaddrinfo(found);
    if (count == 0)
        error_set(err, ERROR_INPUT, "the host %s has no IP address", address->host);
    return count;
}

void address_format(const struct sockaddr_storage *address, char text[static ADDRESS_TEXT_SIZE])
{
    char host[ADDRESS_TEXT_SIZE] = "?";
    char port[8] = "?";
    getnameinfo((const struct sockaddr *)address, sizeof *address, host, sizeof host, port,
                sizeof port, NI_NUMERICHOST | NI_NUMERICSERV);
    snprintf(text, ADDRESS_TEXT_SIZE, address->ss_family == AF_INET6 ? "[%s]:%s" : "%s:%s", host,
             port);
}

bool address_is_loopback(const char *text)
{
    return text_starts_with(text, "127.") || text_starts_with(text, "[::1]") ||
           text_starts_with(text, "[::ffff:127.");
}
