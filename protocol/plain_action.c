#include "protocol/plain_action.h"

enum {
    MOST_DIGITS = 9,
};

static void skip_spaces(struct span *rest)
{
    while (rest->length > 0 && *rest->bytes == ' ') {
        rest->bytes++;
        rest->length--;
    }
}

static void advance(struct span *rest, size_t count)
{
    rest->bytes += count;
    rest->length -= count;
    skip_spaces(rest);
}

static inline bool take(struct span *rest, const char *token)
{
    size_t length = strlen(token);
    if (rest->length < length || memcmp(rest->bytes, token, length) != 0)
        return false;
    advance(rest, length);
    return true;
}

static size_t count_within(struct span text, size_t from, char least, char most)
{
    size_t end = from;
    while (end < text.length && text.bytes[end] >= least && text.bytes[end] <= most)
        end++;
    return end - from;
}

static bool take_count(struct span *rest, int64_t *count)
{
    size_t digits = count_within(*rest, 0, '0', '9');
    if (digits == 0 || digits > MOST_DIGITS || (digits > 1 && *rest->bytes == '0'))
        return false;
    *count = 0;
    for (size_t i = 0; i < digits; i++)
        *count = *count * 10 + (rest->bytes[i] - '0');
    advance(rest, digits);
    return true;
}

static json_t *take_item(struct span *rest)
{
    int64_t count;
    if (take_count(rest, &count))
        return json_integer(count);
    size_t letters = count_within(*rest, 1, 'A', 'Z');
    if (rest->length < letters + 2 || rest->bytes[0] != '"' || rest->bytes[letters + 1] != '"')
        return NULL;
    json_t *word = json_stringn_nocheck(rest->bytes + 1, letters);
    advance(rest, letters + 2);
    return word;
}

static json_t *take_value(struct span *rest)
{
    if (!take(rest, "["))
        return take_item(rest);
    json_t *items = json_array();
    bool is_closed = take(rest, "]");
    while (!is_closed && json_array_append_new(items, take_item(rest)) == 0) {
        is_closed = take(rest, "]");
        if (!is_closed && !take(rest, ","))
            break;
    }
    if (is_closed)
        return items;
    json_decref(items);
    return NULL;
}

static bool take_turn(struct span *rest, int64_t *turn)
{
    return !take(rest, "\"turn\"") ||
           (take(rest, ":") && take_count(rest, turn) && take(rest, ","));
}

bool plain_action_parse(struct span line, struct client_message *message)
{
    int64_t turn = CLIENT_ABSENT;
    bool opens = take(&line, "{\"type\":") && take(&line, "\"action\",") &&
                 take_turn(&line, &turn) && take(&line, "\"action\":");
    json_t *value = opens ? take_value(&line) : NULL;
    if (!value || !take(&line, "}") || line.length > 0) {
        json_decref(value);
        return false;
    }
    *message = client_message_of_type(CLIENT_ACTION);
    message->root = value;
    message->action.value = value;
    message->action.turn = turn;
    return true;
}
