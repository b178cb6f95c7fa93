#include "protocol/client_message.h"

#include "protocol/fields.h"
#include "protocol/plain_json.h"

static bool read_hello(const json_t *root, struct client_message *message, struct error *err)
{
    return fields_read_count(root, "protocol", &message->hello.protocol, err) &&
           fields_read_text(root, "name", &message->hello.name, err) &&
           fields_read_text(root, "password", &message->hello.password, err) &&
           fields_read_text(root, "session", &message->hello.session, err) &&
           fields_read_bool(root, "yields", &message->hello.yields, err);
}

static bool is_array_of_strings(const json_t *value)
{
    for (size_t i = 0; i < json_array_size(value); i++) {
        if (!json_is_string(json_array_get(value, i)))
            return false;
    }
    return json_is_array(value);
}

static bool read_join(const json_t *root, struct client_message *message, struct error *err)
{
    const json_t *against = json_object_get(root, "against");
    if (against && !json_is_null(against) && !is_array_of_strings(against))
        return error_set(err, ERROR_INPUT, "\"against\" must be an array of house bots' names");
    message->join.against = json_array_size(against) > 0 ? against : NULL;
    message->join.settings = json_object_get(root, "settings");
    return fields_read_text(root, "game", &message->join.game, err) &&
           fields_read_text(root, "config", &message->join.config, err) &&
           fields_read_text(root, "table", &message->join.table, err) &&
           fields_read_count(root, "seat", &message->join.seat, err) &&
           fields_read_bool(root, "untimed", &message->join.untimed, err);
}

static bool read_ready(const json_t *root, struct client_message *message, struct error *err)
{
    return fields_read_bool(root, "legal", &message->ready.wants_legal, err);
}

static bool read_usage(const json_t *root, struct client_message *message, struct error *err)
{
    const json_t *usage = json_object_get(root, "usage");
    if (!usage || json_is_null(usage))
        return true;
    if (!json_is_object(usage))
        return error_set(err, ERROR_INPUT, "\"usage\" must be an object");
    return fields_read_usage(usage, &message->usage, err);
}

static bool read_action(const json_t *root, struct client_message *message, struct error *err)
{
    message->action.value = json_object_get(root, "action");
    if (!message->action.value)
        return error_set(err, ERROR_INPUT, "the move belongs in a field called \"action\"");
    return fields_read_count(root, "turn", &message->action.turn, err) &&
           fields_read_text(root, "match", &message->action.match, err) &&
           read_usage(root, message, err);
}

static bool read_forfeit(const json_t *root, struct client_message *message, struct error *err)
{
    const char *verdict = verdict_name(VERDICT_RESIGNED);
    if (!fields_read_text(root, "verdict", &verdict, err))
        return false;
    if (!verdict_parse(verdict, &message->forfeit.verdict) ||
        message->forfeit.verdict == VERDICT_OK)
        return error_set(err, ERROR_INPUT, "\"verdict\" must be a forfeit's, such as \"resigned\"");
    return fields_read_text(root, "detail", &message->forfeit.detail, err) &&
           read_usage(root, message, err);
}

static const struct {
    const char *name;
    bool (*read)(const json_t *root, struct client_message *message, struct error *err);
} types[] = {
    [CLIENT_HELLO] = {"hello", read_hello},
    [CLIENT_JOIN] = {"join", read_join},
    [CLIENT_LEAVE] = {"leave", NULL},
    [CLIENT_READY] = {"ready", read_ready},
    [CLIENT_ACTION] = {"action", read_action},
    [CLIENT_FORFEIT] = {"forfeit", read_forfeit},
    [CLIENT_PING] = {"ping", NULL},
    [CLIENT_PONG] = {"pong", NULL},
};

const char *client_message_type_name(enum client_message_type type)
{
    return types[type].name;
}

struct client_message client_message_of_type(enum client_message_type type)
{
    struct client_message message;
    memset(&message, 0, sizeof message);
    message.type = type;
    message.usage = (struct usage){UNMEASURED, UNMEASURED};
    if (type == CLIENT_HELLO)
        message.hello.protocol = CLIENT_ABSENT;
    else if (type == CLIENT_JOIN)
        message.join.seat = CLIENT_ABSENT;
    else if (type == CLIENT_READY)
        message.ready.wants_legal = true;
    else if (type == CLIENT_ACTION)
        message.action.turn = CLIENT_ABSENT;
    return message;
}

static bool read_message(json_t *root, struct client_message *message, struct error *err)
{
    const char *name = fields_text(root, "type");
    for (size_t type = 0; type < COUNT_OF(types); type++) {
        if (strcmp(types[type].name, name) == 0) {
            *message = client_message_of_type((enum client_message_type)type);
            message->root = root;
            return !types[type].read || types[type].read(root, message, err);
        }
    }
    return error_set(err, ERROR_INPUT, "the referee knows no message of that type");
}

bool client_message_parse(struct span line, struct client_message *message, struct error *err)
{
    if (plain_action_parse(line, message))
        return true;
    json_t *root = fields_parse_message(line, err);
    if (root && read_message(root, message, err))
        return true;
    json_decref(root);

    /* What is said here may reach a log or a record. */
    static const char secret[] = "password";
    if (memmem(line.bytes, line.length, secret, strlen(secret)))
        return error_set(
            err, ERROR_INPUT,
            "it sent a line with a password that is no valid message; `hello` is "
            "{\"type\":\"hello\",\"protocol\":1,\"name\":\"...\",\"password\":\"...\"}");
    struct buffer sent = {0};
    fields_quote(&sent, line);
    error_set(err, ERROR_INPUT, "it sent `%s`, but %s", buffer_text(&sent), err->text);
    buffer_free(&sent);
    return false;
}

void client_message_free(struct client_message *message)
{
    json_decref(message->root);
    message->root = NULL;
}

void client_message_refuse_long_line(struct error *err)
{
    error_set(err, ERROR_INPUT, "it sent a line that is too long: the limit is %d bytes",
              CLIENT_MESSAGE_MAX_BYTES);
}
