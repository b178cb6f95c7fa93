/* The messages that travel to the referee. */
#pragma once

#include "common/base/error.h"
#include "common/base/lines.h"
#include "protocol/verdict.h"

#include <jansson.h>

enum {
    PROTOCOL_VERSION = 1,
    CLIENT_MESSAGE_MAX_BYTES = 16 * 1024,
    CLIENT_ABSENT = -1,
};

enum client_message_type {
    CLIENT_HELLO,
    CLIENT_JOIN,
    CLIENT_LEAVE,
    CLIENT_READY,
    CLIENT_ACTION,
    CLIENT_FORFEIT,
    CLIENT_PING,
    CLIENT_PONG,
};

/* What was left out is NULL, false or CLIENT_ABSENT. Pointers are borrowed from `root`. */
struct client_message {
    enum client_message_type type;
    json_t *root;
    struct usage usage; /* of an action or a forfeit */
    union {
        struct {
            int64_t protocol;
            const char *name;
            const char *password;
            const char *session;
            bool yields;
        } hello;
        struct {
            const char *game;
            const char *table;
            const json_t *settings;
            const char *config;    /* a configuration file's text */
            const json_t *against; /* an array of strings */
            int64_t seat;
            bool untimed;
        } join;
        struct {
            bool wants_legal;
        } ready;
        struct {
            const json_t *value;
            int64_t turn;
            const char *match;
        } action;
        struct {
            enum verdict verdict;
            const char *detail;
        } forfeit;
    };
};

/* On success, call client_message_free. The error says what was sent and what is wrong with it. */
bool client_message_parse(struct span line, struct client_message *message, struct error *err);
void client_message_free(struct client_message *message);
const char *client_message_type_name(enum client_message_type type);
/* The error for a line over CLIENT_MESSAGE_MAX_BYTES. */
void client_message_refuse_long_line(struct error *err);

/* Appends the message as a line. `root` is not used. */
void client_message_write(const struct client_message *message, struct buffer *out);
/* A message of this type with everything left out. */
struct client_message client_message_of_type(enum client_message_type type);
