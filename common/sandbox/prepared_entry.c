#include "common/sandbox/prepared_entry.h"

#include "common/base/files.h"
#include "common/base/writer.h"

const char *entry_find_lost_copy(const struct entry *entry)
{
    for (size_t i = 0; i < entry->copies.count; i++) {
        if (!path_exists(entry->copies.items[i]))
            return entry->copies.items[i];
    }
    return NULL;
}

void entry_write_fields(const struct entry *entry, struct buffer *out)
{
    writer_string_field(out, "bot", entry->spelled);
    writer_string_field(out, "language", entry->language);
    if (entry->hash[0])
        writer_string_field(out, "hash", entry->hash);
    if (entry->house_version > 0)
        writer_integer_field(out, "version", entry->house_version);
    if (entry->interpreter && entry->interpreter_version) {
        writer_string_field(out, "interpreter", entry->interpreter);
        writer_string_field(out, "interpreter_version", entry->interpreter_version);
    }
    if (entry->library_rule)
        writer_string_field(out, "allowed_libraries", entry->library_rule);
}
