/* What a bot printed. The beginning and the end are kept, so a flood costs a fixed amount. */
#pragma once

#include "common/base/lines.h"

enum {
    BOT_LOG_HEAD_BYTES = 192 * 1024,
    BOT_LOG_TAIL_BYTES = 64 * 1024,
};

/* A zeroed log is empty and ready. */
struct bot_log {
    struct buffer kept;
    uint64_t dropped_bytes;
};

void bot_log_add(struct bot_log *log, struct span output);
/* Its last whole lines, within `most_bytes`. */
struct span bot_log_ending(const struct bot_log *log, size_t most_bytes);
/* Appends the log, with a line where something was left out. */
void bot_log_write(const struct bot_log *log, struct buffer *out);
void bot_log_free(struct bot_log *log);
