/* Numbers as people type them, read exactly. */
#pragma once

#include <stdint.h>

enum number_status {
    NUMBER_OK,
    NUMBER_ROUNDED, /* it had more decimals than asked for; the value is cut towards zero */
    NUMBER_TOO_LARGE,
    NUMBER_INVALID,
};

/*
 * Reads a whole text such as "-1.5" into *scaled, as the number times 10^decimals. A decimal comma
 * and a typographic minus are understood.
 */
enum number_status number_parse(const char *text, unsigned decimals, int64_t *scaled);
