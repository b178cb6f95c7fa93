#include "common/games/move_input.h"

#include "common/base/writer.h"

#include <ctype.h>
#include <stdlib.h>

/* False if there is too much of it, or something that no move holds. */
static bool take_apart(const char *text, struct typed *typed)
{
    *typed = (struct typed){0};
    size_t letters = 0;
    while (*text) {
        unsigned char next = (unsigned char)*text;
        bool is_number = isdigit(next) || (next == '-' && isdigit((unsigned char)text[1]));
        if (is_number && typed->number_count < MOVE_INPUT_MAX_NUMBERS) {
            char *end;
            typed->numbers[typed->number_count++] = strtoll(text, &end, 10);
            text = end;
        } else if ((isalpha(next) || next == '?') && letters + 1 < sizeof typed->word) {
            typed->word[letters++] = (char)tolower(next);
            text++;
        } else if (isspace(next) || strchr(",;()[]\"'", next)) {
            text++;
        } else {
            return false;
        }
    }
    return true;
}

bool typed_is(const struct typed *typed, const char *word)
{
    return typed->word[0] && strncmp(word, typed->word, strlen(typed->word)) == 0;
}

const char *move_input_example(const struct game *game)
{
    if (!game->rules)
        return "one of the legal actions";
    return game->move_input ? game->move_input->example : "an action in JSON";
}

/* TYPED_ACTION if it is none of the other kinds. */
static enum typed_kind read_command(const char *text)
{
    struct typed typed;
    bool is_plain = take_apart(text, &typed);
    if (text[strspn(text, " \t\r")] == '\0')
        return TYPED_NOTHING;
    if (is_plain && typed.number_count == 0 && (typed_is(&typed, "help") || typed_is(&typed, "?")))
        return TYPED_HELP;
    if (is_plain && (strcmp(typed.word, "resign") == 0 || strcmp(typed.word, "quit") == 0))
        return TYPED_RESIGN;
    return TYPED_ACTION;
}

/* Its words and numbers in lower case, each followed by a space. */
static void write_words(const char *text, struct buffer *out)
{
    static const char marks[] = " \t\r,;:()[]{}\"'";
    out->length = 0;
    while (*(text += strspn(text, marks))) {
        for (; !strchr(marks, *text); text++)
            buffer_append_char(out, (char)tolower((unsigned char)*text));
        buffer_append_char(out, ' ');
    }
}

enum typed_kind move_input_pick(const json_t *legal, const char *text, json_t **action,
                                struct error *slip)
{
    json_auto_t *exact = json_loads(text, JSON_DECODE_ANY, NULL);
    AUTO(buffer) typed = {0};
    AUTO(buffer) words = {0};
    json_t *meant = NULL;
    size_t matches = 0;
    write_words(text, &typed);
    for (size_t i = 0; i < json_array_size(legal); i++) {
        json_t *item = json_array_get(legal, i);
        if (json_equal(item, exact)) {
            *action = json_incref(item);
            return TYPED_ACTION;
        }
        AUTO(buffer) json = {0};
        writer_json(&json, item);
        write_words(buffer_text(&json), &words);
        if (typed.length > 0 && strcmp(buffer_text(&words), buffer_text(&typed)) == 0) {
            meant = item;
            matches++;
        }
    }
    *action = matches == 1 ? json_incref(meant) : NULL;
    if (matches == 1 || (matches == 0 && read_command(text) != TYPED_ACTION))
        return matches == 1 ? TYPED_ACTION : read_command(text);
    error_set(slip, ERROR_INPUT, "%s",
              matches ? "that could be several actions; type it in JSON, as ? lists it"
                      : "that is not a legal action; ? lists them");
    return TYPED_SLIP;
}

enum typed_kind move_input_read(const struct game *game, const void *state, const char *text,
                                json_t **action, struct error *slip)
{
    *action = NULL;
    if (read_command(text) != TYPED_ACTION)
        return read_command(text);
    struct typed typed;
    json_t *meant = NULL;
    if (!game->move_input)
        meant = json_loads(text, JSON_DECODE_ANY, NULL);
    else if (take_apart(text, &typed))
        meant = game->move_input->meaning(&typed);
    game_move move;
    if (meant && game->rules->read_action(state, meant, &move, slip)) {
        *action = meant;
        return TYPED_ACTION;
    }
    if (!meant)
        error_set(slip, ERROR_INPUT, "that is not a move; type %s", move_input_example(game));
    json_decref(meant);
    return TYPED_SLIP;
}
