/* What the fuzz targets share. A target takes any bytes, and aborts if an invariant is broken. */
#pragma once

#include "common/base/lines.h"
#include "common/base/prng.h"
#include "common/games/game.h"

#define FUZZ_TARGETS(X) \
    X(action)           \
    X(adapter)          \
    X(client_message)   \
    X(config)           \
    X(contest)          \
    X(control)          \
    X(csv)              \
    X(lines)            \
    X(match)            \
    X(record)           \
    X(server_message)   \
    X(scheme)           \
    X(settings)         \
    X(word)

#define X(name) void fuzz_##name(struct span input);
FUZZ_TARGETS(X)
#undef X

#define REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(__FILE__, __LINE__, #condition))
_Noreturn void fuzz_fail(const char *file, int line, const char *condition);

/* Each takes its choice off the front of the input. An empty input gives zeros. */
unsigned take_byte(struct span *input);
const struct game *take_game(struct span *input);
/* Settings under which a game is short. */
struct settings take_settings(struct span *input, const struct game *game);

/* The text up to any NUL. The caller frees it. */
char *text_of(struct span input);
struct span span_of(const struct buffer *buffer);
bool same_bytes(const struct buffer *left, const struct buffer *right);
/* Larger boards are legal, but would use up the fuzzer's time. */
bool is_small(const struct game *game, const struct settings *settings);
/* Plays up to this many turns at random, and opens the next one if there is one. */
void play_at_random(const struct game *game, void *state, unsigned turns, struct prng *prng);

/* Bad input is the sender's fault, never ours, and has a sentence that says why. */
void require_refusal(const struct error *err);
/* Settings that were accepted are in bounds, survive JSON, and can be played. */
void require_sound_settings(const struct game *game, const struct settings *settings);
/* The text is one line of JSON. Returns a new reference to it. */
json_t *require_json_line(const struct buffer *line);

/* libFuzzer's entry points. The target is named by an argument: --target=NAME. */
int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
