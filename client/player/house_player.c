#include "client/player/house_player.h"

#include "client/bots/registry.h"
#include "client/lib/internal.h"
#include "common/entry/house.h"
#include "common/games/registry.h"

struct house_player {
    const char *word;
    const struct strategy *strategy;
    struct house_choice choice;
    struct prng prng;
    void *memory;
};

bool house_player_knows(const char *word)
{
    struct house_choice choice;
    struct error ignored;
    for (const struct game *const *game = all_games; *game; game++) {
        if (house_parse(*game, word, &choice, &ignored))
            return true;
    }
    return false;
}

static bool start(const referee_match *match, void *context)
{
    struct house_player *player = context;
    struct error err;
    if (player->strategy)
        return false;
    if (!house_parse(match->game, player->word, &player->choice, &err)) {
        error_report(&err);
        return false;
    }
    player->strategy = strategy_find(match->game, player->choice.bot->name);
    player->prng = prng_seeded(match->seed);
    if (player->strategy && player->strategy->begin)
        player->memory = player->strategy->begin();
    return player->strategy != NULL;
}

static referee_move choose(const referee_turn *turn, void *context)
{
    struct house_player *player = context;
    game_move legal[GAME_MAX_MOVES];
    struct strategy_turn question = {
        .game = turn->match->game,
        .settings = &turn->match->settings,
        .state = turn->position->state,
        .legal = legal,
        .legal_count = turn->match->game->rules->legal_moves(turn->position->state, legal),
        .prng = &player->prng,
        .options = player->choice.options,
        .cpu_left_ms = turn->cpu_left_ms,
        .wall_left_ms = turn->wall_left_ms,
        .memory_kb = turn->match->memory_kb,
        .memory = player->memory,
    };
    return question.legal_count > 0 ? move_marked(player->strategy->choose(&question)) : 0;
}

int house_player_run(const char *word)
{
    struct house_player player = {.word = word};
    int status = referee_run(&(referee_bot){.start = start, .choose = choose, .context = &player});
    if (player.strategy && player.strategy->end)
        player.strategy->end(player.memory);
    return status;
}

static void describe(const struct house_bot *bot)
{
    printf("  %-15s%s\n", bot->name, bot->help);
    for (const struct house_option *option = bot->options; option && option->name; option++)
        printf("  %-15s%s:%s=N  %s\n", "", bot->name, option->name, option->help);
}

void house_player_list(void)
{
    for (const struct game *const *game = all_games; *game; game++) {
        printf("%s%s\n", game == all_games ? "" : "\n", (*game)->name);
        const struct house_bot *bot;
        for (size_t i = 0; (bot = house_bot_at(*game, i)); i++)
            describe(bot);
    }
}
