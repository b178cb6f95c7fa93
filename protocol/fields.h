/* Lines into JSON objects, and their fields into C values, refusing every wrong type. */
#pragma once

#include "common/base/budget.h"
#include "common/base/error.h"
#include "common/base/lines.h"

#include <jansson.h>

/* A new reference to an object whose "type" is a string, or NULL. */
json_t *fields_parse_message(struct span line, struct error *err);
/* Borrowed. NULL unless the field is a string. */
const char *fields_text(const json_t *object, const char *key);

/* Each leaves *value alone if the field is absent or null. */
bool fields_read_text(const json_t *object, const char *key, const char **value, struct error *err);
bool fields_read_count(const json_t *object, const char *key, int64_t *value, struct error *err);
bool fields_read_bool(const json_t *object, const char *key, bool *value, struct error *err);
/* Reads "cpu_ms" and "memory_mb". */
bool fields_read_usage(const json_t *object, struct usage *usage, struct error *err);
/* A limit that is absent or null is NO_LIMIT. */
bool fields_read_budget(const json_t *object, struct budget *budget, struct error *err);

/* Appends the start of what a bot sent, safe to print, for a message about it. */
void fields_quote(struct buffer *out, struct span sent);
void fields_quote_json(struct buffer *out, const json_t *value);
