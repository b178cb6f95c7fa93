/* A marking scheme: one that is accepted can be played, and every part of it can be earned. */
#include "common/base/encoding.h"
#include "referee/grading/scheme.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

static void check_games(const struct scheme *scheme)
{
    REQUIRE(scheme->game_count <= SCHEME_MAX_GAMES);
    for (size_t i = 0; i < scheme->game_count; i++) {
        const struct scheme_game *game = &scheme->games[i];
        unsigned players = scheme->game->players(&game->settings);
        struct error err;
        REQUIRE(game->part < scheme->part_count && game->opponent < scheme->opponent_count);
        REQUIRE(game->seat < players);
        REQUIRE(scheme->opponents[game->opponent].copies >= players - 1);
        REQUIRE(settings_check(scheme->game, &game->settings, &err));
        REQUIRE(game->budget.cpu_ms >= NO_LIMIT && game->budget.wall_ms >= NO_LIMIT);
    }
    if (scheme->game_count > 0)
        require_sound_settings(scheme->game, &scheme->games[scheme->game_count - 1].settings);
}

static void check_parts(const struct scheme *scheme)
{
    int64_t total = 0;
    REQUIRE(scheme->part_count > 0);
    for (size_t part = 0; part < scheme->part_count; part++) {
        size_t games = 0;
        for (size_t i = 0; i < scheme->game_count; i++)
            games += scheme->games[i].part == part;
        REQUIRE(scheme->parts[part].basis != BASIS_WINS || games > 0);
        REQUIRE(scheme->parts[part].basis != BASIS_FINISHING || scheme->game_count > 0);
        REQUIRE(scheme->parts[part].marks >= 0);
        total += scheme->parts[part].marks;
    }
    REQUIRE(total == scheme_total(scheme));
    for (size_t i = 0; i < SCHEME_MAX_ENDINGS; i++)
        REQUIRE(scheme->draw_worth[i] >= SCHEME_DRAW_SPLIT && scheme->draw_worth[i] <= MARK_UNIT);
}

/* Input: the game, the file. */
void fuzz_scheme(struct span input)
{
    const struct game *game = take_game(&input);
    struct error err = {0};
    char *text = encoding_decode(input.bytes, input.length, &err);
    if (!text)
        return;
    struct scheme scheme;
    if (scheme_parse(game, text, &(struct scheme_overrides){0}, &scheme, &err)) {
        check_games(&scheme);
        check_parts(&scheme);
    } else {
        require_refusal(&err);
    }
    scheme_free(&scheme);
    free(text);
}
