/* The grid of settings that --vary asks for. Its points count from 0, the last axis fastest. */
#pragma once

#include "common/games/game.h"

enum {
    SWEEP_MAX_POINTS = 1000,
};

/* One number of a game's settings. */
struct sweep_key {
    const struct setting *setting;
    unsigned part;
};

/* One --vary. All its keys take each value together. */
struct sweep_axis {
    char *name;
    struct sweep_key keys[SETTINGS_MAX_VALUES];
    size_t key_count;
    int64_t *values; /* as settings hold them */
    size_t count;
};

/* A zeroed sweep has one point. */
struct sweep {
    struct sweep_axis axes[SETTINGS_MAX_VALUES];
    size_t axis_count;
};

/* Adds an axis from KEY=VALUES. Free the sweep either way. */
bool sweep_add(struct sweep *sweep, const struct game *game, const char *text, struct error *err);
void sweep_free(struct sweep *sweep);

size_t sweep_count_points(const struct sweep *sweep);
/* How far apart two points are that differ only by one step along this axis. */
size_t sweep_stride(const struct sweep *sweep, size_t axis);
/* Which of an axis's values a point has. */
size_t sweep_step(const struct sweep *sweep, size_t axis, size_t point);
/* Whether an axis sets settings.values[index]. */
bool sweep_varies(const struct sweep *sweep, unsigned index);

/* Puts a point's values into `settings`, and checks that they make a game. */
bool sweep_apply(const struct sweep *sweep, size_t point, const struct game *game,
                 struct settings *settings, struct error *err);

/* As it would be typed. */
void sweep_write_value(const struct sweep_axis *axis, size_t step, struct buffer *out);
/* "die = 6, tokens = 2", without the axis `left_out`, which may be NULL. */
void sweep_write_point(const struct sweep *sweep, size_t point, const struct sweep_axis *left_out,
                       struct buffer *out);
