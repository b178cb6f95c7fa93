#include "common/host/intake/description.h"

#include "common/base/name.h"
#include "common/host/command.h"

static const char *text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static void add_texts(struct string_list *list, const json_t *array)
{
    for (size_t i = 0; i < json_array_size(array); i++) {
        if (json_is_string(json_array_get(array, i)))
            string_list_add(list, json_string_value(json_array_get(array, i)));
    }
}

static void fill_entry(json_t *description, struct entry *entry)
{
    entry->folder = alloc_text(text_at(description, "folder"));
    entry->code = alloc_text(text_at(description, "code"));
    if (!entry->name && text_at(description, "name"))
        entry->name = name_from_text(text_at(description, "name"));
    add_texts(&entry->command, json_object_get(description, "command"));
    add_texts(&entry->readable, json_object_get(description, "readable"));
    const char *key;
    json_t *value;
    json_object_foreach (json_object_get(description, "environment"), key, value) {
        if (json_is_string(value))
            string_list_adopt(&entry->environment,
                              alloc_printf("%s=%s", key, json_string_value(value)));
    }
    entry->is_staged = true;
    entry->is_course_bot = json_is_true(json_object_get(description, "course_bot"));
    const json_t *speaks = json_object_get(description, "speaks_protocol");
    entry->speaks_protocol = speaks ? json_is_true(speaks) : !entry->is_course_bot;
}

static bool read_outcome(struct command_outcome *outcome, const char *program,
                         const struct submission *submission, struct entry *entry,
                         struct error *err)
{
    json_t *description = json_loads(buffer_text(&outcome->output), 0, NULL);
    const char *refusal = text_at(description, "error");
    const char *fault = text_at(description, "fault");
    bool is_whole = text_at(description, "folder") && text_at(description, "code") &&
                    json_array_size(json_object_get(description, "command")) > 0;
    if (refusal)
        error_set(err, fault && strcmp(fault, "machine") == 0 ? ERROR_SYSTEM : ERROR_INPUT, "%s",
                  refusal);
    else if (!is_whole)
        error_set(err, ERROR_SYSTEM, "%s could not look into %s (exit status %d): %s", program,
                  submission->shown, outcome->status, buffer_text(&outcome->errors));
    else
        fill_entry(description, entry);
    json_decref(description);
    return !refusal && is_whole;
}

bool description_fetch(const struct string_list *command, const struct submission *submission,
                       struct entry *entry, struct error *err)
{
    struct command_outcome outcome;
    bool described = command_run(command, &outcome, err) &&
                     read_outcome(&outcome, command->items[0], submission, entry, err);
    command_outcome_free(&outcome);
    return described;
}
