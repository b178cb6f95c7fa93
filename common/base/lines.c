#include "common/base/lines.h"

static bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t' || byte == '\r';
}

static struct span trimmed(struct span line)
{
    while (line.length > 0 && is_blank(line.bytes[0])) {
        line.bytes++;
        line.length--;
    }
    while (line.length > 0 && is_blank(line.bytes[line.length - 1]))
        line.length--;
    return line;
}

/* Takes bytes up to the next newline. Returns whether there was one. */
static bool take_piece(struct span *input, struct span *piece)
{
    const char *newline = memchr(input->bytes, '\n', input->length);
    piece->bytes = input->bytes;
    piece->length = newline ? (size_t)(newline - input->bytes) : input->length;
    size_t taken = piece->length + (newline != NULL);
    input->bytes += taken;
    input->length -= taken;
    return newline != NULL;
}

static bool would_pass_limit(const struct line_splitter *splitter, struct span piece)
{
    if (piece.length == 0)
        return false;
    bool may_be_crlf = piece.bytes[piece.length - 1] == '\r';
    return splitter->partial.length + piece.length - may_be_crlf > splitter->limit;
}

enum line_status line_splitter_next(struct line_splitter *splitter, struct span *input,
                                    struct span *line)
{
    for (;;) {
        if (splitter->partial_was_given)
            line_splitter_free(splitter);
        if (input->length == 0)
            return LINE_WANTS_MORE;

        struct span piece;
        bool ended = take_piece(input, &piece);
        if (splitter->skipping) {
            splitter->skipping = !ended;
            continue;
        }
        if (would_pass_limit(splitter, piece)) {
            line_splitter_free(splitter);
            splitter->skipping = !ended;
            return LINE_TOO_LONG;
        }
        if (!ended || splitter->partial.length > 0) {
            buffer_append(&splitter->partial, piece.bytes, piece.length);
            piece = (struct span){splitter->partial.bytes, splitter->partial.length};
            splitter->partial_was_given = ended;
        }
        if (!ended)
            return LINE_WANTS_MORE;
        *line = trimmed(piece);
        if (line->length > 0)
            return LINE_COMPLETE;
    }
}

void line_splitter_free(struct line_splitter *splitter)
{
    buffer_free(&splitter->partial);
    splitter->partial_was_given = false;
}
