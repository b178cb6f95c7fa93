/* The messages that travel to the referee. */
#pragma once

#include "common/base/budget.h"
#include "common/base/error.h"
#include "common/base/lines.h"

#include <jansson.h>

enum {
    PROTOCOL_VERSION = 1,
    REQUEST_MAX_BYTES = 16 * 1024,
    REQUEST_ABSENT = -1,
};

enum request_type {
    REQUEST_HELLO,
    REQUEST_JOIN,
    REQUEST_READY,
    REQUEST_ACTION,
    REQUEST_FORFEIT,
    REQUEST_PING,
    REQUEST_PONG,
};

/* What was left out is NULL, false or REQUEST_ABSENT. Pointers are borrowed from `root`. */
struct request {
    enum request_type type;
    json_t *root;
    struct usage usage; /* of an action or a forfeit */
    union {
        struct {
            int64_t protocol;
            const char *name;
            const char *password;
            const char *session;
        } hello;
        struct {
            const char *game;
            const char *table;
            const json_t *settings;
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

/* On success, call request_free. The error says what was sent and what is wrong with it. */
bool request_parse(struct span line, struct request *request, struct error *err);
void request_free(struct request *request);
const char *request_type_name(enum request_type type);
/* The error for a line over REQUEST_MAX_BYTES. */
void request_refuse_long_line(struct error *err);

/* Appends the request as a line. `root` is not used. */
void request_write(const struct request *request, struct buffer *out);
/* A request of this type with everything left out. */
struct request request_of_type(enum request_type type);
