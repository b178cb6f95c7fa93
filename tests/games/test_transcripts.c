/*
 * One random game of each kind is kept as text, so that any change to its rules, JSON or picture
 * shows as a diff. With REWRITE_TRANSCRIPTS=1 this test writes the files anew.
 */
#include "common/games/registry.h"
#include "tests/support/playout.h"

#include <stdlib.h>

enum {
    SEED = 2,
    TURNS_PER_SNAPSHOT = 25,
};

static void write_snapshot(struct buffer *out, struct text_style style)
{
    buffer_printf(out, "\n%s", playout_drawing(style));
    buffer_printf(out, "state: %s\n", playout_state());
    if (!game_is_over(playout.state))
        buffer_printf(out, "legal: %s\n", playout_legal());
    buffer_append_char(out, '\n');
}

static void write_turn(struct buffer *out, struct prng *prng)
{
    buffer_printf(out, "Seat %d ", game_progress(playout.state)->seat);
    const char *text = playout_random_turn(prng);
    json_t *event = parse_json(text);
    playout.game->describe_event(event, out);
    buffer_printf(out, "\n    %s\n", text);
    json_decref(event);
}

static char *make_transcript(const struct game *game)
{
    json_t *all_settings = read_json_lines(game->name, "settings.jsonl");
    playout_start_from_json(game, json_array_get(all_settings, 0));
    json_decref(all_settings);
    struct prng prng = prng_seeded(SEED);
    game_draw_setup(game, playout.state, &prng.chance);

    struct buffer out = {0};
    buffer_printf(&out, "%s\nsettings:", game->title);
    settings_write(game, &playout.settings, &out);
    buffer_append_text(&out, "\nsetup:");
    game_write_setup(game, playout.state, &out);
    buffer_append_char(&out, '\n');
    while (!game_is_over(playout.state)) {
        game_roll(game, playout.state, &prng.chance);
        if (game_progress(playout.state)->turns_played % TURNS_PER_SNAPSHOT == 1)
            write_snapshot(&out, (struct text_style){0});
        write_turn(&out, &prng);
    }
    write_snapshot(&out, (struct text_style){.coordinates = true});
    buffer_printf(&out, "The game ends by %s.\n", playout_ending());
    return buffer_take(&out);
}

static void write_file(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    cr_assert(file, "cannot write %s", path);
    fputs(text, file);
    cr_assert_eq(fclose(file), 0, "cannot write %s", path);
}

Test(transcripts, every_game_plays_as_its_transcript_says)
{
    for (const struct game *const *game = all_games; *game; game++) {
        char *path = data_path((*game)->name, "transcript.txt");
        char *played = make_transcript(*game);
        if (getenv("REWRITE_TRANSCRIPTS"))
            write_file(path, played);
        char *kept = read_file(path, NULL);
        cr_expect(strcmp(played, kept) == 0,
                  "%s differs; run this with REWRITE_TRANSCRIPTS=1 and read the diff", path);
        free(kept);
        free(played);
        free(path);
    }
}
