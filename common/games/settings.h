/*
 * A game's settings. It declares them once, and they become flags, help, JSON, the lines of a
 * configuration file, and the checks on all of those.
 */
#pragma once

#include "common/base/buffer.h"
#include "common/base/error.h"

#include <jansson.h>

enum {
    SETTINGS_MAX_VALUES = 32,
    SETTING_MAX_PARTS = 3,
    SETTING_AMOUNT_DECIMALS = 3,
    SETTING_PERCENT_DECIMALS = 6,
};

#define SETTING_ONE_PERCENT INT64_C(1000000)

enum setting_unit {
    SETTING_WHOLE,
    SETTING_AMOUNT,  /* held in thousandths; more decimals are refused */
    SETTING_PERCENT, /* held in millionths of a percent; more decimals are dropped */
};

/* One number. Its bounds and its default are in the unit in which it is held. */
struct setting_part {
    const char *name;
    enum setting_unit unit;
    int64_t least;
    int64_t most;
    int64_t fallback;
    bool optional; /* a last part that may be left out, and is then `least` */
};

enum setting_kind {
    SETTING_NUMBER, /* a flag; a number in JSON */
    SETTING_CHOICE, /* a flag; a word in JSON; held as an index into `choices` */
    SETTING_SWITCH, /* a flag that takes true or false; the same in JSON; held as 1 or 0 */
    SETTING_TEXT,   /* a flag; a string in JSON; held in the bytes of three parts */
    SETTING_LINE,   /* a line of the configuration file; an array in JSON */
};

struct settings;

struct setting {
    const char *name; /* the JSON key; the flag has "-" for "_" */
    const char *help;
    enum setting_kind kind;
    unsigned index; /* where its first part is in settings.values; the others follow */
    struct setting_part parts[SETTING_MAX_PARTS]; /* those in use have a name */
    const char *const *choices;                   /* ends with NULL */
    /* All zeros when a file is given, or any other such line, but not this one. */
    bool zero_if_missing;
    /* Optional: what the bounds cannot say about this setting's own parts. */
    bool (*check)(const int64_t *parts, struct error *err);
};

/* Flat, and equal byte for byte when the settings are the same. */
struct settings {
    int64_t values[SETTINGS_MAX_VALUES];
};

struct game;

unsigned setting_part_count(const struct setting *setting);
unsigned setting_part_decimals(const struct setting_part *part);
/* Ignores letter case. NULL if the game has no such setting. */
const struct setting *settings_find(const struct game *game, const char *name);
/* Whether the game reads a configuration file. */
bool settings_have_lines(const struct game *game);

struct settings settings_default(const struct game *game);
/* Zeroes every setting that is `zero_if_missing`. */
void settings_clear_lines(const struct game *game, struct settings *settings);

/* Reads one part as a person typed it, within its own bounds. */
bool settings_read_part(const struct setting *setting, unsigned part, const char *word,
                        int64_t *value, struct error *err);
/* Sets one setting from the words that a person typed, one for each part. */
bool settings_set(const struct setting *setting, const char *const *words, size_t word_count,
                  struct settings *settings, struct error *err);
/* The same from its value in JSON. */
bool settings_set_json(const struct setting *setting, const json_t *value,
                       struct settings *settings, struct error *err);
/* What the game demands of its settings together. Call it after the last settings_set. */
bool settings_check(const struct game *game, const struct settings *settings, struct error *err);

/* `json` is borrowed, and may be NULL. What it leaves out takes its default. */
bool settings_from_json(const struct game *game, const json_t *json, struct settings *settings,
                        struct error *err);
void settings_write(const struct game *game, const struct settings *settings, struct buffer *out);
void settings_write_value(const struct setting *setting, const int64_t *parts, struct buffer *out);
/* One setting's value as it would be typed: "10 10 5". */
void settings_describe(const struct setting *setting, const struct settings *settings,
                       struct buffer *out);
