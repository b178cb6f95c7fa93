#include "referee/grading/check_result_text.h"

#include "common/base/text.h"

#define INDENT "      "

void check_result_write_line(const struct check_result *check_result,
                             const struct text_style *style)
{
    style_paint(style, check_result->passed ? COLOUR_GREEN : COLOUR_RED, "%s",
                check_result->passed ? "pass" : "FAIL");
    if (check_result->matches == 0) {
        buffer_printf(style->out, "  %s\n", check_result->title);
        return;
    }
    buffer_printf(style->out, "  %-58s %7.2f s CPU %7.2f MB\n", check_result->title,
                  budget_seconds(check_result->peak.cpu_ms),
                  budget_megabytes(check_result->peak.memory_kb));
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

void check_result_write_cause(const struct check_result *check_result, const char *command,
                              struct buffer *out)
{
    AUTO(buffer) text = {0};
    if (check_result->position.length > 0) {
        buffer_append_text(&text, "Position:\n");
        buffer_append(&text, check_result->position.bytes, check_result->position.length);
        buffer_append_text(&text, "Answer: ");
        buffer_append(&text, check_result->answer.bytes, check_result->answer.length);
        buffer_append_text(&text, check_result->answer.length ? "\n" : "none that could be sent\n");
    }
    buffer_append_text(&text, "Rule: ");
    text_append_printable(&text, check_result->rule.bytes, check_result->rule.length,
                          TEXT_MANY_LINES);
    buffer_printf(&text, "\nRepeat: %s --case %.*s", command, (int)check_result->match.length,
                  check_result->match.bytes);
    append_indented(out, text.bytes, text.length);
}

void check_result_write_brief_cause(const struct check_result *check_result, const char *command,
                                    struct buffer *out)
{
    struct check_result brief = *check_result;
    const char *newline = memchr(brief.rule.bytes, '\n', brief.rule.length);
    if (newline)
        brief.rule.length = (size_t)(newline - brief.rule.bytes);
    brief.position.length = 0;
    check_result_write_cause(&brief, command, out);
}
