#include "client/study/lineup.h"

#include "client/bots/registry.h"
#include "common/base/name.h"
#include "common/base/text.h"
#include "common/entry/bot_word.h"

#include <inttypes.h>
#include <stdlib.h>

/* A bot that went by the clock would play differently on every run. */
static void fix_work(struct house_choice *choice)
{
    const struct house_option *options = choice->bot->options;
    for (size_t i = 0; options && options[i].name; i++) {
        if (strcmp(options[i].name, "nodes") == 0 && choice->options[i] == HOUSE_OPTION_UNSET)
            choice->options[i] = LINEUP_DEFAULT_NODES;
    }
}

static char *spell(const struct house_choice *choice)
{
    const struct house_option *options = choice->bot->options;
    struct buffer text = {0};
    buffer_append_text(&text, choice->bot->name);
    char separator = ':';
    for (size_t i = 0; options && options[i].name; i++) {
        if (choice->options[i] == HOUSE_OPTION_UNSET)
            continue;
        buffer_printf(&text, "%c%s=%" PRId64, separator, options[i].name, choice->options[i]);
        separator = ',';
    }
    return buffer_take(&text);
}

static bool read_contender(const struct game *game, const char *word, struct contender *contender,
                           struct error *err)
{
    size_t name_length = bot_word_name_length(word);
    const char *bot = word + name_length;
    if (!house_parse(game, bot, &contender->choice, err)) {
        if (!contender->choice.bot)
            error_set(err, ERROR_INPUT,
                      "%s. For a bot of your own, use `referee tournament` with --csv", err->text);
        return false;
    }
    contender->strategy = strategy_find(game, contender->choice.bot->name);
    if (!contender->strategy)
        return error_set(err, ERROR_SYSTEM, "this build lacks the code of %.64s", bot);
    fix_work(&contender->choice);
    contender->spelled = spell(&contender->choice);
    if (name_length == 0) {
        contender->name = alloc_text(strchr(bot, ':') && contender->choice.bot->options
                                         ? contender->spelled
                                         : contender->choice.bot->name);
        return true;
    }
    contender->name = alloc_text_part(word, name_length - 1);
    return name_check(contender->name, err) || error_prefix(err, "in %.100s", word);
}

static void contender_free(struct contender *contender)
{
    free(contender->name);
    free(contender->spelled);
}

bool lineup_add(struct lineup *lineup, const struct game *game, const char *word, struct error *err)
{
    if (lineup->named_count == GAME_MAX_PLAYERS)
        return error_set(err, ERROR_INPUT, "name at most %d bots", GAME_MAX_PLAYERS);
    AUTO(contender) added = {0};
    if (!read_contender(game, word, &added, err))
        return false;
    unsigned index = 0;
    while (index < lineup->count &&
           !text_equal_ignoring_case(lineup->contenders[index].name, added.name))
        index++;
    lineup->named[lineup->named_count++] = (uint8_t)index;
    if (index == lineup->count) {
        lineup->contenders[lineup->count++] = added;
        added = (struct contender){0}; /* the lineup owns it now */
        return true;
    }
    const char *earlier = lineup->contenders[index].spelled;
    return strcmp(earlier, added.spelled) == 0 ||
           error_set(err, ERROR_INPUT, "%s names both %s and %s; give each its own name",
                     added.name, earlier, added.spelled);
}

void lineup_free(struct lineup *lineup)
{
    for (unsigned i = 0; i < lineup->count; i++)
        contender_free(&lineup->contenders[i]);
}

unsigned lineup_count_seats(const struct lineup *lineup, unsigned contender, unsigned players)
{
    unsigned seats = 0;
    for (unsigned place = 0; place < players; place++)
        seats += lineup_at(lineup, place) == contender;
    return seats;
}
