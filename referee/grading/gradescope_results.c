#include "referee/grading/gradescope_results.h"

#include "common/base/writer.h"

static void write_mark(struct buffer *out, const char *key, int64_t mark)
{
    writer_key(out, key);
    writer_decimal(out, mark, MARK_DECIMALS);
}

static bool write_test(const struct page *page, size_t part, struct error *err)
{
    const struct scheme_part *wanted = &page->scheme->parts[part];
    AUTO(buffer) html = {0};
    struct page section = *page;
    section.out = &html;
    buffer_append_text(&html, "<p>");
    page_write_basis(&section, part);
    buffer_append_text(&html, "</p>\n");
    if (basis_is_check(wanted->basis))
        page_write_checks(&section);
    bool written = page_write_games(&section, part, err);

    struct buffer *out = page->out;
    writer_begin_object(out);
    writer_string_field(out, "name", wanted->name);
    if (!page->student->is_held) {
        write_mark(out, "score", page->student->parts[part].mark);
        write_mark(out, "max_score", wanted->marks);
    }
    writer_string_field(out, "output", buffer_text(&html));
    writer_end_object(out);
    return written;
}

bool gradescope_write_results(const struct page *page, struct error *err)
{
    AUTO(buffer) html = {0};
    struct page summary = *page;
    summary.out = &html;
    page_write_summary(&summary);

    struct buffer *out = page->out;
    writer_begin_object(out);
    writer_string_field(out, "output_format", "html");
    writer_string_field(out, "test_output_format", "html");
    writer_string_field(out, "output", buffer_text(&html));
    /* Gradescope adds up missing scores to 0, but shows no total while tests are withheld. */
    if (page->student->is_held)
        writer_string_field(out, "visibility", "after_published");
    else
        write_mark(out, "score", page->student->mark);
    writer_key(out, "tests");
    writer_begin_array(out);
    bool written = true;
    for (size_t part = 0; written && part < page->scheme->part_count; part++)
        written = write_test(page, part, err);
    writer_end_array(out);
    writer_end_object(out);
    buffer_append_char(out, '\n');
    return written;
}
