/* A configuration file, and the decoding that all files which people save go through. */
#include "common/base/encoding.h"
#include "common/base/text.h"
#include "common/games/config_file.h"
#include "common/games/registry.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

static bool parse(const struct game *game, struct span file, struct settings *settings)
{
    const struct settings before = settings_default(game);
    struct buffer warnings = {0};
    struct error err = {0};
    *settings = before;
    bool is_read = config_file_parse(game, file.bytes, file.length, settings, &warnings, &err);
    buffer_free(&warnings);
    if (!is_read) {
        require_refusal(&err);
        REQUIRE(memcmp(settings, &before, sizeof before) == 0);
    }
    return is_read;
}

static void save_as_windows_does(const char *text, struct buffer *out)
{
    buffer_append_text(out, "\xEF\xBB\xBF");
    for (; *text; text++) {
        if (*text == '\n')
            buffer_append_char(out, '\r');
        buffer_append_char(out, *text);
    }
}

static void check_game(const struct game *game, struct span file, const char *decoded)
{
    struct settings settings;
    if (!parse(game, file, &settings))
        return;
    REQUIRE(decoded);
    require_sound_settings(game, &settings);

    struct buffer resaved = {0};
    struct settings again;
    save_as_windows_does(decoded, &resaved);
    REQUIRE(parse(game, span_of(&resaved), &again));
    REQUIRE(memcmp(&settings, &again, sizeof again) == 0);
    buffer_free(&resaved);
}

void fuzz_config(struct span input)
{
    struct error err;
    char *decoded = encoding_decode(input.bytes, input.length, &err);
    if (decoded)
        REQUIRE(text_is_utf8(decoded, strlen(decoded)) && !strchr(decoded, '\r'));
    for (const struct game *const *game = all_games; *game; game++) {
        if (settings_have_lines(*game))
            check_game(*game, input, decoded);
    }
    free(decoded);
}
