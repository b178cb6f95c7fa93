/* HOST:PORT, as typed and as the kernel has it. */
#pragma once

#include "common/base/error.h"

#include <sys/socket.h>

#define ADDRESS_DEFAULT "127.0.0.1:7420"

enum {
    ADDRESS_DEFAULT_PORT = 7420,
    ADDRESS_TEXT_SIZE = 64,
    ADDRESS_MAX_RESOLVED = 4,
};

struct address {
    char host[256]; /* empty until one is given */
    unsigned port;
};

/* For cli_option.parse. Takes HOST:PORT, [IPV6]:PORT, HOST, or a port alone for the loopback. */
bool address_parse(const char *text, void *address, struct error *err);
/* IPv4 first. Returns how many were found, or 0 with an error. It blocks. */
size_t address_resolve(const struct address *address,
                       struct sockaddr_storage resolved[static ADDRESS_MAX_RESOLVED],
                       struct error *err);
void address_format(const struct sockaddr_storage *address, char text[static ADDRESS_TEXT_SIZE]);
/* For what address_format wrote, with or without its port. */
bool address_is_loopback(const char *text);
