#include "referee/runner/table_record.h"

#include "common/base/text.h"
#include "common/base/writer.h"
#include "referee/match/record.h"

#include <time.h>

/* Not uv_cpu_info, which reads several files for every core. */
static const char *processor_name(void)
{
    static char name[256];
    FILE *file = name[0] ? NULL : fopen("/proc/cpuinfo", "re");
    if (!file)
        return name;
    char line[sizeof name];
    text_copy(name, sizeof name, "unknown");
    while (fgets(line, sizeof line, file)) {
        if (text_starts_with(line, "model name") && strchr(line, ':')) {
            line[strcspn(line, "\n")] = '\0';
            const char *value = strchr(line, ':') + 1;
            text_copy(name, sizeof name, value + strspn(value, " "));
            break;
        }
    }
    fclose(file);
    return name;
}

static void write_measured(const struct table *table, const struct host *host, struct buffer *out)
{
    char date[32];
    struct tm parts;
    time_t began = table->began_at_seconds;
    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&began, &parts));
    writer_string_field(out, "date", date);
    writer_string_field(out, "processor", processor_name());
    writer_key(out, "confinement");
    host_write_layers(host, out);
}

void table_write_record(const struct table *table, const struct host *host, struct buffer *out)
{
    AUTO(buffer) entries = {0};
    for (unsigned seat = 0; seat < table->match->timeline->players; seat++) {
        const struct buffer *description = &table->places[seat].description;
        writer_begin_object(&entries);
        writer_string_field(&entries, "name", table->match->seats[seat].name);
        writer_raw(&entries, description->bytes, description->length);
        writer_end_object(&entries);
    }
    AUTO(buffer) measured = {0};
    write_measured(table, host, &measured);

    struct record_context context = {
        .entries = {entries.bytes, entries.length},
        .measured = {measured.bytes, measured.length},
    };
    record_write(table->match, &context, out);
}
