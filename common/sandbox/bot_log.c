#include "common/sandbox/bot_log.h"

#include <ctype.h>
#include <inttypes.h>

enum {
    KEPT_BYTES = BOT_LOG_HEAD_BYTES + BOT_LOG_TAIL_BYTES,
};

void bot_log_add(struct bot_log *log, struct span output)
{
    struct buffer *kept = &log->kept;
    buffer_append(kept, output.bytes, output.length);
    /* Cut only now and then, so that a flood of short writes does not move the tail each time. */
    if (kept->length <= KEPT_BYTES + BOT_LOG_TAIL_BYTES)
        return;
    memmove(kept->bytes + BOT_LOG_HEAD_BYTES, kept->bytes + kept->length - BOT_LOG_TAIL_BYTES,
            BOT_LOG_TAIL_BYTES);
    log->dropped_bytes += kept->length - KEPT_BYTES;
    kept->length = KEPT_BYTES;
}

struct span bot_log_ending(const struct bot_log *log, size_t most_bytes)
{
    size_t end = log->kept.length;
    while (end > 0 && isspace((unsigned char)log->kept.bytes[end - 1]))
        end--;
    if (end <= most_bytes)
        return (struct span){end ? log->kept.bytes : "", end};

    const char *start = log->kept.bytes + end - most_bytes;
    const char *newline = memchr(start, '\n', most_bytes);
    size_t skipped = newline ? (size_t)(newline + 1 - start) : 0;
    return (struct span){start + skipped, most_bytes - skipped};
}

void bot_log_write(const struct bot_log *log, struct buffer *out)
{
    const struct buffer *kept = &log->kept;
    uint64_t total = kept->length + log->dropped_bytes;
    if (total <= KEPT_BYTES) {
        buffer_append(out, kept->bytes, kept->length);
        return;
    }
    buffer_append(out, kept->bytes, BOT_LOG_HEAD_BYTES);
    buffer_printf(out, "\n[%" PRIu64 " bytes of output were left out here]\n", total - KEPT_BYTES);
    buffer_append(out, kept->bytes + kept->length - BOT_LOG_TAIL_BYTES, BOT_LOG_TAIL_BYTES);
}

void bot_log_free(struct bot_log *log)
{
    buffer_free(&log->kept);
}
