#include "referee/cli/stored_draw.h"

#include "common/base/writer.h"

#include <stdlib.h>

#define NOTE "drawn tables"

static int compare_with_contestant(const void *name, const void *contestant)
{
    return strcmp(name, ((const struct contestant *)contestant)->name);
}

/* A table with an entry that has left is dropped. */
static void read_groups(const json_t *groups, const struct field *field, struct group_list *list)
{
    for (size_t i = 0; i < json_array_size(groups); i++) {
        uint32_t group[GAME_MAX_PLAYERS];
        unsigned found = 0;
        for (unsigned seat = 0; seat < list->seats; seat++) {
            const char *name = json_string_value(json_array_get(json_array_get(groups, i), seat));
            const struct contestant *contestant =
                name ? bsearch(name, field->contestants, field->count, sizeof *contestant,
                               compare_with_contestant)
                     : NULL;
            if (contestant)
                group[found++] = (uint32_t)(contestant - field->contestants);
        }
        if (found == list->seats)
            group_list_add(list, group);
    }
}

static void write_groups(const char *key, const struct group_list *list, const struct field *field,
                         struct buffer *out)
{
    writer_key(out, key);
    writer_begin_array(out);
    for (size_t i = 0; i < list->count; i++) {
        writer_begin_array(out);
        for (unsigned seat = 0; seat < list->seats; seat++)
            writer_string(out, field->contestants[group_list_at(list, i)[seat]].name);
        writer_end_array(out);
    }
    writer_end_array(out);
}

static void digest_question(const struct field *field, unsigned games_each,
                            char question[static DIGEST_TEXT_SIZE])
{
    char games[16];
    snprintf(games, sizeof games, "%u", games_each);
    struct digest digest;
    digest_begin(&digest);
    digest_add_text(&digest, games);
    for (unsigned i = 0; i < field->count; i++)
        digest_add_text(&digest, field->contestants[i].name);
    digest_end(&digest, question);
}

static bool save(struct campaign *campaign, const char *question, const struct draw *draws,
                 size_t count, struct error *err)
{
    struct buffer text = {0};
    writer_begin_object(&text);
    writer_string_field(&text, "for", question);
    writer_key(&text, "draws");
    writer_begin_array(&text);
    for (size_t i = 0; i < count; i++) {
        writer_begin_object(&text);
        write_groups("tables", &draws[i].tables, &campaign->field, &text);
        write_groups("singles", &draws[i].singles, &campaign->field, &text);
        writer_end_object(&text);
    }
    writer_end_array(&text);
    writer_end_object(&text);
    bool saved = store_set_note(campaign->store, NOTE, buffer_text(&text), err);
    buffer_free(&text);
    return saved;
}

bool stored_draws_make(struct campaign *campaign, unsigned games_each, struct draw *draws,
                       size_t count, struct error *err)
{
    const struct field *field = &campaign->field;
    char *text;
    if (!store_get_note(campaign->store, NOTE, &text, err))
        return false;
    json_t *earlier = text ? json_loads(text, 0, NULL) : NULL;
    free(text);

    char question[DIGEST_TEXT_SIZE];
    digest_question(field, games_each, question);
    const char *answered = json_string_value(json_object_get(earlier, "for"));
    bool still_holds = answered && strcmp(answered, question) == 0;
    for (size_t i = 0; i < count; i++) {
        const json_t *draw = json_array_get(json_object_get(earlier, "draws"), i);
        read_groups(json_object_get(draw, "tables"), field, &draws[i].tables);
        if (still_holds)
            read_groups(json_object_get(draw, "singles"), field, &draws[i].singles);
    }
    json_decref(earlier);
    if (still_holds)
        return true;

    struct prng prng = prng_seeded(seed_derive_number(campaign->seed, NOTE));
    draws_complete(draws, count, field->count, games_each, &prng);
    return save(campaign, question, draws, count, err);
}
