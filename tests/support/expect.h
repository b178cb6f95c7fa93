/* Assertions on JSON and on messages. JSON is written with ' for ", to keep it readable in C. */
#pragma once

#include "common/base/buffer.h"

#include <criterion/criterion.h>
#include <jansson.h>
#include <stdbool.h>

/* The text with " for every '. Valid until the next call. */
const char *requoted(const char *text);
/* A new reference. */
json_t *json_of(const char *text);
/* Follows a path such as "result.seats.0.rank", where -1 is an array's last item. May be NULL. */
json_t *at(const json_t *root, const char *path);
/* Compact, with ' for ", and "missing" for NULL. Valid until the next call. */
const char *spelled(const json_t *value);

#define EXPECT_JSON(value, text)                                                      \
    do {                                                                              \
        const char *actual_ = spelled(value);                                         \
        cr_assert_str_eq(actual_, text, "%s is %s, not %s", #value, actual_, (text)); \
    } while (0)

#define EXPECT_MENTION(text, part)                                                                 \
    do {                                                                                           \
        const char *actual_ = (text);                                                              \
        cr_assert_not_null(strstr(actual_, part), "\"%s\" does not hold \"%s\"", actual_, (part)); \
    } while (0)

/* Compares what a buffer holds, and then frees it. */
#define EXPECT_WRITTEN(buffer, text)                                                        \
    do {                                                                                    \
        const char *actual_ = buffer_text(buffer);                                          \
        cr_assert_str_eq(actual_, text, "\"%s\" was written, not \"%s\"", actual_, (text)); \
        buffer_free(buffer);                                                                \
    } while (0)
