#include "protocol/fields.h"

#include "common/base/text.h"

#include <stdlib.h>

enum {
    QUOTE_MAX_BYTES = 80,
};

/* Far beyond any real figure, and small enough that sums and nanoseconds cannot overflow. */
static const double LARGEST_FIGURE = 1e12;

void fields_quote(struct buffer *out, struct span sent)
{
    bool is_cut = sent.length > QUOTE_MAX_BYTES;
    text_append_printable(out, sent.bytes, is_cut ? QUOTE_MAX_BYTES : sent.length, TEXT_ONE_LINE);
    if (is_cut)
        buffer_append_text(out, "...");
}

void fields_quote_json(struct buffer *out, const json_t *value)
{
    char *text = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    if (text)
        fields_quote(out, (struct span){text, strlen(text)});
    free(text);
}

static json_t *parse_json(struct span line, struct error *err)
{
    /* jansson would accept a NUL after a number. */
    if (memchr(line.bytes, '\0', line.length)) {
        error_set(err, ERROR_INPUT, "a line may hold no NUL byte");
        return NULL;
    }
    json_error_t problem;
    json_t *root =
        json_loadb(line.bytes, line.length, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &problem);
    if (root)
        return root;

    struct buffer cause = {0};
    text_append_printable(&cause, problem.text, strlen(problem.text), TEXT_ONE_LINE);
    if (!text_is_utf8(line.bytes, line.length))
        error_set(err, ERROR_INPUT, "a line must be UTF-8");
    else if (json_error_code(&problem) == json_error_stack_overflow)
        error_set(err, ERROR_INPUT, "its JSON is nested too deeply");
    else
        error_set(err, ERROR_INPUT, "that is not valid JSON (%s)", buffer_text(&cause));
    buffer_free(&cause);
    return NULL;
}

json_t *fields_parse_message(struct span line, struct error *err)
{
    json_t *root = parse_json(line, err);
    if (root && !fields_text(root, "type")) {
        error_set(err, ERROR_INPUT, "a message must be a JSON object with a string \"type\"");
        json_decref(root);
        return NULL;
    }
    return root;
}

const char *fields_text(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static const json_t *given(const json_t *object, const char *key)
{
    const json_t *field = json_object_get(object, key);
    return json_is_null(field) ? NULL : field;
}

bool fields_read_text(const json_t *object, const char *key, const char **value, struct error *err)
{
    const json_t *field = given(object, key);
    if (field && !json_is_string(field))
        return error_set(err, ERROR_INPUT, "\"%s\" must be a string", key);
    if (field)
        *value = json_string_value(field);
    return true;
}

bool fields_read_count(const json_t *object, const char *key, int64_t *value, struct error *err)
{
    const json_t *field = given(object, key);
    if (field && (!json_is_integer(field) || json_integer_value(field) < 0))
        return error_set(err, ERROR_INPUT, "\"%s\" must be a whole number, 0 or more", key);
    if (field)
        *value = json_integer_value(field);
    return true;
}

bool fields_read_bool(const json_t *object, const char *key, bool *value, struct error *err)
{
    const json_t *field = given(object, key);
    if (field && !json_is_boolean(field))
        return error_set(err, ERROR_INPUT, "\"%s\" must be true or false", key);
    if (field)
        *value = json_is_true(field);
    return true;
}

static bool read_figure(const json_t *object, const char *key, double scale, int64_t *value,
                        struct error *err)
{
    const json_t *field = given(object, key);
    if (!field)
        return true;
    double number = json_number_value(field);
    if (!json_is_number(field) || number < 0 || number > LARGEST_FIGURE)
        return error_set(err, ERROR_INPUT, "\"%s\" must be a number from 0 to %g", key,
                         LARGEST_FIGURE);
    *value = (int64_t)(number * scale * 2 + 1) / 2;
    return true;
}

bool fields_read_usage(const json_t *object, struct usage *usage, struct error *err)
{
    return read_figure(object, "cpu_ms", 1, &usage->cpu_ms, err) &&
           read_figure(object, "memory_mb", KB_PER_MB, &usage->memory_kb, err);
}

bool fields_read_budget(const json_t *object, struct budget *budget, struct error *err)
{
    *budget = (struct budget){NO_LIMIT, NO_LIMIT, NO_LIMIT};
    return read_figure(object, "cpu_ms", 1, &budget->cpu_ms, err) &&
           read_figure(object, "wall_ms", 1, &budget->wall_ms, err) &&
           read_figure(object, "memory_mb", KB_PER_MB, &budget->memory_kb, err);
}
