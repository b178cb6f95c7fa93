#include "referee/grading/findings.h"

#include "common/base/writer.h"

void findings_add(struct findings *findings, const struct check_result *check_result)
{
    AUTO(buffer) cause = {0};
    buffer_append(&cause, check_result->rule.bytes, check_result->rule.length);
    if (check_result->position.length > 0) {
        buffer_append_text(&cause, "\n\nPosition:\n");
        buffer_append(&cause, check_result->position.bytes, check_result->position.length);
        buffer_append_text(&cause,
                           check_result->answer.length ? "Answer: " : "No answer was sent.");
        buffer_append(&cause, check_result->answer.bytes, check_result->answer.length);
    }
    findings->has_failure |= !check_result->passed;
    struct buffer *out = &findings->text;
    if (out->length == 0)
        writer_begin_array(out);
    writer_begin_object(out);
    writer_string_field(out, "title", check_result->title);
    writer_bool_field(out, "passed", check_result->passed);
    writer_bool_field(out, "scenario", check_result->matches > 0);
    writer_string_field(out, "cause", buffer_text(&cause));
    writer_key(out, "case");
    writer_string_part(out, check_result->passed ? "" : check_result->match.bytes,
                       check_result->match.length);
    writer_end_object(out);
}

const char *findings_finish(struct findings *findings)
{
    if (findings->text.length == 0)
        writer_begin_array(&findings->text);
    writer_end_array(&findings->text);
    return buffer_text(&findings->text);
}

void findings_free(struct findings *findings)
{
    buffer_free(&findings->text);
    *findings = (struct findings){0};
}
