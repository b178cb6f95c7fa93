#include "common/games/cachex/cachex.h"
#include "common/games/chutes/chutes.h"
#include "common/games/goats/goats.h"
#include "common/games/registry.h"
#include "tests/support/playout.h"

static const char *filled_in(const struct game *game, const char *settings)
{
    static struct buffer out;
    out.length = 0;
    playout_start(game, settings);
    settings_write(game, &playout.settings, &out);
    return buffer_text(&out);
}

static void assert_settings_refused(const struct game *game, const char *text, const char *reason)
{
    json_t *json = parse_json(text);
    struct settings settings;
    struct error err;
    cr_assert_not(settings_from_json(game, json, &settings, &err), "%s passed", text);
    assert_contains(err.text, reason);
    json_decref(json);
}

Test(settings, the_defaults_are_those_of_the_rules)
{
    assert_json(filled_in(&cachex_game, "{}"), "{'size':8}");
    assert_json(filled_in(&goats_game, "{}"), "{'players':2,'rules':'course','max_rounds':200}");
    assert_json(filled_in(&chutes_game, "{}"),
                "{'players':2,'die':6,'tokens':3,'max_rounds':10000,'board':[10,10,5],"
                "'values':[33,1.5],'treasurePotA':[15,5,50],'treasurePotB':[5,60],"
                "'Hold':[10,-3,-1],'HoldQ':[5,2,5],'PriorityHold':[5,-2,2],'JStack':[10]}");
}

Test(settings, once_a_tile_is_given_the_others_are_zeros)
{
    assert_contains(filled_in(&chutes_game, "{'board':[3,3]}"), "\"JStack\":[10]");
    assert_contains(filled_in(&chutes_game, "{'JStack':[0.1]}"),
                    "\"treasurePotA\":[0,0,0],\"treasurePotB\":[0,0],\"Hold\":[0,0,0],"
                    "\"HoldQ\":[0,0,0],\"PriorityHold\":[0,0,0],\"JStack\":[0.1]");
}

static void assert_reads_back(const struct game *game, const char *text)
{
    const char *written = filled_in(game, text);
    struct settings first = playout.settings;
    playout_start(game, written);
    cr_assert_arr_eq(&playout.settings, &first, sizeof first, "%s", written);
}

Test(settings, what_is_written_reads_back_the_same)
{
    for (const struct game *const *game = all_games; *game; game++)
        assert_reads_back(*game, "{}");
    assert_reads_back(&goats_game, "{'rules':'published','max_rounds':1000000}");
    assert_reads_back(&chutes_game, "{'Hold':[33.333333,-1000000,1000000],'JStack':[0.000001],"
                                    "'values':[999999999.999,99999.999]}");
}

Test(settings, numbers_out_of_range_are_refused)
{
    assert_settings_refused(&cachex_game, "{'size':2}", "size must be from 3 to 15");
    assert_settings_refused(&cachex_game, "{'size':16}", "size must be from 3 to 15");
    assert_settings_refused(&cachex_game, "{'size':1e300}", "size must be from 3 to 15");
    assert_settings_refused(&goats_game, "{'players':6}", "from 2 to 5");
    assert_settings_refused(&goats_game, "{'max_rounds':0}", "from 1 to 1000000");
    assert_settings_refused(&chutes_game, "{'max_rounds':1000001}", "from 1 to 1000000");
    assert_settings_refused(&chutes_game, "{'players':33}", "from 2 to 32");
    assert_settings_refused(&chutes_game, "{'die':1}", "from 2 to 1000");
    assert_settings_refused(&chutes_game, "{'tokens':33}", "from 1 to 32");
    assert_settings_refused(&chutes_game, "{'Hold':[60,1,2],'JStack':[41]}", "add up to 101%");
}

Test(settings, wrong_names_and_shapes_are_refused)
{
    assert_settings_refused(&cachex_game, "[]", "must be an object");
    assert_settings_refused(&cachex_game, "{'Size':8}", "no setting \"Size\"");
    assert_settings_refused(&cachex_game, "{'players':3}", "no setting \"players\"");
    assert_settings_refused(&cachex_game, "{'size':'8'}", "must be a number");
    assert_settings_refused(&cachex_game, "{'size':8.5}", "whole number");
    assert_settings_refused(&goats_game, "{'rules':'house'}", "one of course, published");
    assert_settings_refused(&chutes_game, "{'board':500}", "array of numbers");
    assert_settings_refused(&chutes_game, "{'board':[2,2,2,2]}", "takes 3 numbers");
}
