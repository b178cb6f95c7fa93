#include "common/base/prng.h"
#include "protocol/fields.h"
#include "protocol/plain_json.h"

#include <criterion/criterion.h>

static const char *const usual_lines[] = {
    "{\"type\":\"action\",\"action\":[\"PLACE\",10,0]}",
    "{\"type\": \"action\", \"turn\": 12, \"action\": [5, 9]}",
    "{\"type\":\"action\",\"action\":[]}",
    "{\"type\":\"action\",\"turn\":1,\"action\":2}",
    "{\"type\":\"action\",\"action\":{\"A\":-10,\"e\":null}}",
};

/* Returns whether the quick reader took the line. */
static bool agrees_with_jansson(struct span line)
{
    json_auto_t *plain = plain_json_parse(line);
    json_auto_t *general =
        json_loadb(line.bytes, line.length, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, NULL);
    cr_assert(!plain || json_equal(plain, general), "%.*s", (int)line.length, line.bytes);

    struct client_message quick;
    if (!plain_action_parse(line, &quick))
        return false;
    struct error err;
    json_t *message = fields_parse_message(line, &err);
    cr_assert_not_null(message, "%.*s", (int)line.length, line.bytes);
    const json_t *turn = json_object_get(message, "turn");
    cr_assert_str_eq(fields_text(message, "type"), "action");
    cr_assert(json_equal(json_object_get(message, "action"), quick.action.value));
    cr_assert_eq(quick.action.turn, turn ? json_integer_value(turn) : CLIENT_ABSENT);
    cr_assert_eq(json_object_size(message), turn ? 3 : 2);
    json_decref(message);
    client_message_free(&quick);
    return true;
}

Test(plain_action, takes_the_lines_that_bots_usually_write)
{
    for (size_t i = 0; i < COUNT_OF(usual_lines); i++)
        cr_assert(agrees_with_jansson((struct span){usual_lines[i], strlen(usual_lines[i])}));
}

Test(plain_action, whatever_it_takes_of_mangled_lines_means_the_same_to_jansson)
{
    static const char marks[] = "0019 ,,[]\"\"{}:.-eA\\";
    struct prng prng = prng_seeded(1);
    unsigned taken = 0;
    for (unsigned round = 0; round < 200000; round++) {
        char line[80];
        const char *usual = usual_lines[round % COUNT_OF(usual_lines)];
        size_t length = (size_t)snprintf(line, sizeof line, "%s", usual);
        for (uint32_t edits = 1 + prng_below(&prng, 3); edits > 0; edits--) {
            size_t at = prng_below(&prng, (uint32_t)length);
            size_t removed = prng_below(&prng, 2);
            size_t added = prng_below(&prng, 2);
            memmove(line + at + added, line + at + removed, length - at - removed);
            length += added - removed;
            if (added)
                line[at] = marks[prng_below(&prng, sizeof marks - 1)];
        }
        taken += agrees_with_jansson((struct span){line, length});
    }
    cr_assert(taken > 1000 && taken < 100000);
}
