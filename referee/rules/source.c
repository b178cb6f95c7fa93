#include "referee/rules/source.h"

#include "common/entry/rules_entry.h"
#include "common/games/registry.h"
#include "common/games/staff/description.h"
#include "referee/rules/dialogue.h"

#include <stdlib.h>

enum {
    DESCRIBING_SECONDS = 30,
};

static struct rules_source *loaded;

static json_t *ask_for_description(struct rules_source *source, struct error *err)
{
    static const char question[] = "{\"type\":\"describe\"}\n";
    struct rules_dialogue *dialogue = rules_dialogue_open(source, DESCRIBING_SECONDS, true, err);
    json_t *description =
        dialogue ? rules_dialogue_ask(dialogue, (struct span){question, strlen(question)}, err)
                 : NULL;
    rules_dialogue_close(dialogue);
    return description;
}

static bool describe(struct rules_source *source, struct error *err)
{
    const struct entry *entry = source->entry;
    json_t *description = ask_for_description(source, err);
    if (!description)
        return false;
    json_object_del(description, "type");
    json_object_set_new(description, "hash", json_string(entry->hash));
    if (!json_is_string(json_object_get(description, "title")))
        json_object_set_new(description, "title", json_string(entry->name));
    source->game = staff_game_of(entry->name, description, err);
    json_decref(description);
    if (!source->game || !game_offer(source->game, entry->folder, entry->code, err))
        return false;
    ((struct staff_game *)staff_game(source->game))->process = entry;
    return true;
}

static void unload(struct rules_source *source)
{
    entry_free(source->entry);
    host_close(&source->host);
    free(source);
}

const struct game *rules_load(const char *path, const struct host_config *config, struct error *err)
{
    struct rules_source *source = alloc_zeroed(1, sizeof *source);
    if (host_open(&source->host, config, err))
        source->entry = rules_entry_load(&source->host, path, err);
    if (!source->entry || !(describe(source, err) || error_prefix(err, "%s", path))) {
        unload(source);
        return NULL;
    }
    source->next = loaded;
    loaded = source;
    return source->game;
}

struct rules_source *rules_source_of(const struct game *game)
{
    struct rules_source *source = game->description ? loaded : NULL;
    while (source && strcmp(source->entry->hash, staff_game(game)->hash) != 0)
        source = source->next;
    return source;
}

bool rules_check_at_hand(const struct game *recorded, struct error *err)
{
    const struct rules_source *source = rules_source_of(recorded);
    if (recorded->rules && !loaded)
        return true;
    if (!loaded)
        return error_set(err, ERROR_INPUT,
                         "a record does not hold the rules of %s; give their path with --game",
                         recorded->name);
    if (source && json_equal(source->game->description, recorded->description))
        return true;
    return error_set(err, ERROR_INPUT,
                     "this match of %s was not played by the rules in %s, or they have changed "
                     "since; give the version that it was played by",
                     recorded->name, loaded->entry->source);
}

void rules_unload_all(void)
{
    while (loaded) {
        struct rules_source *next = loaded->next;
        unload(loaded);
        loaded = next;
    }
}
