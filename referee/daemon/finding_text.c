#include "referee/daemon/finding_text.h"

#include "common/base/text.h"

#define INDENT "      "

void finding_write_line(const struct finding *finding, const struct picture *picture)
{
    picture_paint(picture, finding->passed ? INK_GREEN : INK_RED, "%s",
                  finding->passed ? "pass" : "FAIL");
    if (finding->matches == 0) {
        buffer_printf(picture->out, "  %s\n", finding->title);
        return;
    }
    buffer_printf(picture->out, "  %-58s %7.2f s CPU %7.2f MB\n", finding->title,
                  budget_seconds(finding->peak.cpu_ms), budget_megabytes(finding->peak.memory_kb));
}

static void append_indented(struct buffer *out, const char *text, size_t length)
{
    for (const char *end = text + length; text < end;) {
        const char *newline = memchr(text, '\n', (size_t)(end - text));
        const char *line_end = newline ? newline : end;
        buffer_printf(out, INDENT "%.*s\n", (int)(line_end - text), text);
        text = newline ? newline + 1 : end;
    }
}

void finding_write_cause(const struct finding *finding, const char *command, struct buffer *out)
{
    struct buffer text = {0};
    if (finding->position.length > 0) {
        buffer_append_text(&text, "Position:\n");
        buffer_append(&text, finding->position.bytes, finding->position.length);
        buffer_append_text(&text, "Answer: ");
        buffer_append(&text, finding->answer.bytes, finding->answer.length);
        buffer_append_text(&text, finding->answer.length ? "\n" : "none that could be sent\n");
    }
    buffer_append_text(&text, "Rule: ");
    text_append_printable(&text, finding->rule.bytes, finding->rule.length, TEXT_MANY_LINES);
    buffer_printf(&text, "\nRepeat: %s --case %.*s", command, (int)finding->match.length,
                  finding->match.bytes);
    append_indented(out, text.bytes, text.length);
    buffer_free(&text);
}

void finding_write_brief_cause(const struct finding *finding, const char *command,
                               struct buffer *out)
{
    struct finding brief = *finding;
    const char *newline = memchr(brief.rule.bytes, '\n', brief.rule.length);
    if (newline)
        brief.rule.length = (size_t)(newline - brief.rule.bytes);
    brief.position.length = 0;
    finding_write_cause(&brief, command, out);
}
