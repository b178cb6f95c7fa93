#include "common/sandbox/adapter_news.h"

#include "common/base/text.h"
#include "common/base/writer.h"

#include <stdio.h>

enum {
    MOST_LIBRARIES = 100,
    LIBRARY_NAME_MAX_BYTES = 100,
};

static void note(struct string_list *names, const json_t *name)
{
    const char *text = json_string_value(name);
    if (text && strlen(text) <= LIBRARY_NAME_MAX_BYTES && names->count < MOST_LIBRARIES &&
        !string_list_has(names, text))
        string_list_add(names, text);
}

static void note_all(struct string_list *names, const json_t *array)
{
    for (size_t i = 0; i < json_array_size(array); i++)
        note(names, json_array_get(array, i));
}

static enum adapter_news read_import(const json_t *library, struct library_notes *notes,
                                     char detail[static DETAIL_SIZE])
{
    const char *name = json_string_value(library);
    if (name && string_list_has(&notes->lacking, name)) {
        snprintf(detail, DETAIL_SIZE,
                 "the bot needs %s, and its interpreter does not have it: install it", name);
        return ADAPTER_UNABLE;
    }
    note(&notes->used, library);
    return ADAPTER_IMPORTED;
}

enum adapter_news adapter_news_read(struct span line, struct library_notes *notes,
                                    char detail[static DETAIL_SIZE])
{
    json_auto_t *message = json_loadb(line.bytes, line.length, JSON_REJECT_DUPLICATES, NULL);
    const char *type = json_string_value(json_object_get(message, "type"));
    if (!type)
        return ADAPTER_NO_NEWS;
    if (strcmp(type, "loaded") == 0) {
        note_all(&notes->used, json_object_get(message, "libraries"));
        note_all(&notes->lacking, json_object_get(message, "lacking"));
        return ADAPTER_LOADED;
    }
    if (strcmp(type, "imported") == 0)
        return read_import(json_object_get(message, "library"), notes, detail);
    if (strcmp(type, "unable") != 0)
        return ADAPTER_NO_NEWS;
    const char *given = json_string_value(json_object_get(message, "detail"));
    text_copy(detail, DETAIL_SIZE, given ? given : "its adapter cannot run here");
    return ADAPTER_UNABLE;
}

bool adapter_news_may_be_import(struct span line)
{
    static const char opening[] = "{\"type\":\"imported\"";
    return line.length >= strlen(opening) && memcmp(line.bytes, opening, strlen(opening)) == 0;
}

void library_notes_write(const struct library_notes *notes, struct buffer *out)
{
    writer_key(out, "libraries");
    writer_begin_array(out);
    for (size_t i = 0; i < notes->used.count; i++)
        writer_string(out, notes->used.items[i]);
    writer_end_array(out);
}

void library_notes_free(struct library_notes *notes)
{
    string_list_free(&notes->used);
    string_list_free(&notes->lacking);
}
