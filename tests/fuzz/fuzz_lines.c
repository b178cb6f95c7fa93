/* The line splitter, against a plain model, however the bytes are cut into packets. */
#include "tests/fuzz/fuzz.h"

#define TOO_LONG "\n(too long)\n"

static bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t' || byte == '\r';
}

static void note_line(struct buffer *out, const char *bytes, size_t length)
{
    buffer_append(out, bytes, length);
    buffer_append_char(out, '\n');
}

static void split_plainly(struct span input, size_t limit, struct buffer *out)
{
    for (size_t start = 0, end = 0; start < input.length; start = ++end) {
        while (end < input.length && input.bytes[end] != '\n')
            end++;
        size_t last = end;
        if (end - start - (end > start && input.bytes[end - 1] == '\r') > limit) {
            buffer_append_text(out, TOO_LONG);
            continue;
        }
        while (start < last && is_blank(input.bytes[start]))
            start++;
        while (start < last && is_blank(input.bytes[last - 1]))
            last--;
        if (start < last && end < input.length)
            note_line(out, input.bytes + start, last - start);
    }
}

static void split_packet(struct line_splitter *splitter, struct span packet, struct buffer *out)
{
    struct span line;
    for (enum line_status status;
         (status = line_splitter_next(splitter, &packet, &line)) != LINE_WANTS_MORE;) {
        if (status == LINE_TOO_LONG)
            buffer_append_text(out, TOO_LONG);
        else
            note_line(out, line.bytes, line.length);
    }
    REQUIRE(packet.length == 0);
    REQUIRE(splitter->partial.length <= splitter->limit + 1);
}

/* Input: the limit, the longest packet, the stream. */
void fuzz_lines(struct span input)
{
    struct line_splitter splitter = {.limit = 1 + take_byte(&input) % 64};
    unsigned longest = 1 + take_byte(&input);
    struct prng cuts = prng_seeded(longest);
    struct buffer expected = {0};
    struct buffer found = {0};
    split_plainly(input, splitter.limit, &expected);
    for (size_t at = 0, length; at < input.length; at += length) {
        length = 1 + prng_below(&cuts, longest);
        length = length < input.length - at ? length : input.length - at;
        split_packet(&splitter, (struct span){input.bytes + at, length}, &found);
    }
    REQUIRE(same_bytes(&expected, &found));
    line_splitter_free(&splitter);
    buffer_free(&expected);
    buffer_free(&found);
}
