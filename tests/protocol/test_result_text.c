#include "common/games/registry.h"
#include "protocol/result_text.h"

#include <criterion/criterion.h>

static void expect(const char *game_name, struct result result, const char *wanted)
{
    struct error unknown;
    struct buffer text = {0};
    result_summarise(&result, game_find(game_name, &unknown), &text);
    cr_expect_str_eq(buffer_text(&text), wanted);
    buffer_free(&text);
}

static struct result of_two(const char *reason, unsigned ada_rank, enum verdict ada_verdict)
{
    return (struct result){
        .reason = reason,
        .players = 2,
        .seats = {{.name = "ada", .rank = ada_rank, .score = 40500, .verdict = ada_verdict},
                  {.name = "bob", .rank = 1, .score = 55000}},
    };
}

Test(result_text, a_game_words_its_endings)
{
    expect("cachex", of_two("connection", 2, VERDICT_OK), "bob wins by joining two opposite sides");
    expect("cachex", of_two("repetition", 1, VERDICT_OK),
           "A draw, as the same position came up seven times");
}

Test(result_text, an_ending_without_words_gives_the_scores)
{
    expect("pig", of_two("goal", 2, VERDICT_OK), "bob wins, 55 to 40.5");
    expect("goats", of_two("goal", 2, VERDICT_OK), "bob wins, 55 to 40.5");
}

Test(result_text, a_connection_is_not_credited_to_the_seat_that_won_by_forfeit)
{
    expect("cachex", of_two("connection", 2, VERDICT_CRASH), "bob wins; ada forfeited (crash)");
}

Test(result_text, a_forfeit_is_told_where_the_others_played_on)
{
    struct result result = of_two("round-limit", 3, VERDICT_CRASH);
    result.seats[result.players++] = (struct seat_result){.name = "cy", .rank = 1, .score = 55000};
    expect("goats", result,
           "bob, cy share first place on points, at the limit on rounds; ada forfeited (crash)");
}
