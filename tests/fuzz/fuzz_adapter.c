/* Lines from a language adapter. A bot shares the adapter's socket, so it can send any of them. */
#include "common/base/text.h"
#include "common/base/writer.h"
#include "common/sandbox/adapter_news.h"
#include "tests/fuzz/fuzz.h"

static void read_line(struct span line, struct library_notes *notes)
{
    char detail[DETAIL_SIZE] = "";
    size_t noted_before = notes->used.count + notes->lacking.count;
    enum adapter_news news = adapter_news_read(line, notes, detail);
    bool names_libraries = news == ADAPTER_LOADED || news == ADAPTER_IMPORTED;
    REQUIRE(names_libraries || notes->used.count + notes->lacking.count == noted_before);
    REQUIRE(news == ADAPTER_UNABLE || detail[0] == '\0');
    REQUIRE(text_is_utf8(detail, strlen(detail)));
}

static void require_written(const json_t *fields, const char *key, const struct string_list *names)
{
    const json_t *written = json_object_get(fields, key);
    REQUIRE(json_array_size(written) == names->count);
    for (size_t i = 0; i < names->count; i++)
        REQUIRE(strcmp(json_string_value(json_array_get(written, i)), names->items[i]) == 0);
}

/* The notes go into the match's record, which must stay readable. */
static void require_recordable(const struct library_notes *notes)
{
    struct buffer line = {0};
    writer_begin_object(&line);
    library_notes_write(notes, &line);
    writer_end_object(&line);
    buffer_append_char(&line, '\n');
    json_t *fields = require_json_line(&line);
    require_written(fields, "libraries", &notes->used);
    json_decref(fields);
    buffer_free(&line);
}

void fuzz_adapter(struct span input)
{
    struct library_notes notes = {0};
    while (input.length > 0) {
        const char *end = memchr(input.bytes, '\n', input.length);
        size_t length = end ? (size_t)(end - input.bytes) + 1 : input.length;
        read_line((struct span){input.bytes, length}, &notes);
        input = (struct span){input.bytes + length, input.length - length};
    }
    require_recordable(&notes);
    library_notes_free(&notes);
}
