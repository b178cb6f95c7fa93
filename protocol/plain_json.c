#include "protocol/plain_json.h"

enum {
    MOST_DIGITS = 9,
    MOST_KEY_BYTES = 31,
    MOST_DEPTH = 8,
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

/* Printable ASCII without escapes. */
static bool take_word(struct span *rest, struct span *word)
{
    if (rest->length == 0 || *rest->bytes != '"')
        return false;
    for (size_t end = 1; end < rest->length; end++) {
        char letter = rest->bytes[end];
        if (letter == '"') {
            *word = (struct span){rest->bytes + 1, end - 1};
            advance(rest, end + 1);
            return true;
        }
        if (letter < ' ' || letter > '~' || letter == '\\')
            break;
    }
    return false;
}

static json_t *take_value(struct span *rest, unsigned depth);

static bool take_field(struct span *rest, unsigned depth, json_t *object)
{
    struct span word;
    char key[MOST_KEY_BYTES + 1];
    if (!take_word(rest, &word) || word.length > MOST_KEY_BYTES || !take(rest, ":"))
        return false;
    memcpy(key, word.bytes, word.length);
    key[word.length] = '\0';
    size_t fields = json_object_size(object);
    return json_object_set_new_nocheck(object, key, take_value(rest, depth)) == 0 &&
           json_object_size(object) > fields;
}

/* Fills an array or an object, up to its closing bracket. On failure it frees it. */
static json_t *take_members(struct span *rest, unsigned depth, json_t *whole)
{
    const char *closing = json_is_array(whole) ? "]" : "}";
    bool is_closed = take(rest, closing);
    while (!is_closed &&
           (json_is_array(whole) ? json_array_append_new(whole, take_value(rest, depth)) == 0
                                 : take_field(rest, depth, whole))) {
        is_closed = take(rest, closing);
        if (!is_closed && !take(rest, ","))
            break;
    }
    if (is_closed)
        return whole;
    json_decref(whole);
    return NULL;
}

/* `depth` is how many brackets may still open. */
static json_t *take_value(struct span *rest, unsigned depth)
{
    int64_t count;
    struct span word;
    if (take_count(rest, &count))
        return json_integer(count);
    if (take_word(rest, &word))
        return json_stringn_nocheck(word.bytes, word.length);
    if (depth > 0 && take(rest, "["))
        return take_members(rest, depth - 1, json_array());
    if (depth > 0 && take(rest, "{"))
        return take_members(rest, depth - 1, json_object());
    if (rest->length > 1 && rest->bytes[1] != ' ' && take(rest, "-"))
        return take_count(rest, &count) ? json_integer(-count) : NULL;
    return take(rest, "null") ? json_null() : NULL;
}

json_t *plain_json_parse(struct span text)
{
    json_t *value = take_value(&text, MOST_DEPTH);
    if (text.length == 0)
        return value;
    json_decref(value);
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
    json_t *value = opens ? take_value(&line, 1) : NULL;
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
