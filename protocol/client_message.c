#include "protocol/client_message.h"

#include "protocol/fields.h"
#include "protocol/plain_action.h"

static bool read_hello(const json_t *root, struct client_message *request, struct error *err)
{
    return fields_read_count(root, "protocol", &request->hello.protocol, err) &&
           fields_read_text(root, "name", &request->hello.name, err) &&
           fields_read_text(root, "password", &request->hello.password, err) &&
           fields_read_text(root, "session", &request->hello.session, err);
}

static bool is_array_of_strings(const json_t *value)
{
    for (size_t i = 0; i < json_array_size(value); i++) {
        if (!json_is_string(json_array_get(value, i)))
            return false;
    }
    return json_is_array(value);
}

static bool read_join(const json_t *root, struct client_message *request, struct error *err)
{
    const json_t *against = json_object_get(root, "against");
    if (against && !json_is_null(against) && !is_array_of_strings(against))
        return error_set(err, ERROR_INPUT, "\"against\" must be an array of house bots' names");
    request->join.against = json_array_size(against) > 0 ? against : NULL;
    request->join.settings = json_object_get(root, "settings");
    return fields_read_text(root, "game", &request->join.game, err) &&
           fields_read_text(root, "table", &request->join.table, err) &&
           fields_read_count(root, "seat", &request->join.seat, err) &&
           fields_read_bool(root, "untimed", &request->join.untimed, err);
}

static bool read_ready(const json_t *root, struct client_message *request, struct error *err)
{
    return fields_read_bool(root, "legal", &request->ready.wants_legal, err);
}

static bool read_usage(const json_t *root, struct client_message *request, struct error *err)
{
    const json_t *usage = json_object_get(root, "usage");
    if (!usage || json_is_null(usage))
        return true;
    if (!json_is_object(usage))
        return error_set(err, ERROR_INPUT, "\"usage\" must be an object");
    return fields_read_usage(usage, &request->usage, err);
}

static bool read_action(const json_t *root, struct client_message *request, struct error *err)
{
    request->action.value = json_object_get(root, "action");
    if (!request->action.value)
        return error_set(err, ERROR_INPUT, "the move belongs in a field called \"action\"");
    return fields_read_count(root, "turn", &request->action.turn, err) &&
           fields_read_text(root, "match", &request->action.match, err) &&
           read_usage(root, request, err);
}

static bool read_forfeit(const json_t *root, struct client_message *request, struct error *err)
{
    const char *verdict = verdict_name(VERDICT_RESIGNED);
    if (!fields_read_text(root, "verdict", &verdict, err))
        return false;
    if (!verdict_parse(verdict, &request->forfeit.verdict) ||
        request->forfeit.verdict == VERDICT_OK)
        return error_set(err, ERROR_INPUT, "\"verdict\" must be a forfeit's, such as \"resigned\"");
    return fields_read_text(root, "detail", &request->forfeit.detail, err) &&
           read_usage(root, request, err);
}

static const struct {
    const char *name;
    bool (*read)(const json_t *root, struct client_message *request, struct error *err);
} types[] = {
    [CLIENT_HELLO] = {"hello", read_hello},
    [CLIENT_JOIN] = {"join", read_join},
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
    struct client_message request;
    memset(&request, 0, sizeof request);
    request.type = type;
    request.usage = (struct usage){UNMEASURED, UNMEASURED};
    if (type == CLIENT_HELLO)
        request.hello.protocol = CLIENT_ABSENT;
    else if (type == CLIENT_JOIN)
        request.join.seat = CLIENT_ABSENT;
    else if (type == CLIENT_READY)
        request.ready.wants_legal = true;
    else if (type == CLIENT_ACTION)
        request.action.turn = CLIENT_ABSENT;
    return request;
}

static bool read_request(json_t *root, struct client_message *request, struct error *err)
{
    const char *name = fields_text(root, "type");
    for (size_t type = 0; type < COUNT_OF(types); type++) {
        if (strcmp(types[type].name, name) == 0) {
            *request = client_message_of_type((enum client_message_type)type);
            request->root = root;
            return !types[type].read || types[type].read(root, request, err);
        }
    }
    return error_set(err, ERROR_INPUT, "the referee knows no message of that type");
}

bool client_message_parse(struct span line, struct client_message *request, struct error *err)
{
    if (plain_action_parse(line, request))
        return true;
    json_t *root = fields_parse_message(line, err);
    if (root && read_request(root, request, err))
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

void client_message_free(struct client_message *request)
{
    json_decref(request->root);
    request->root = NULL;
}

void client_message_refuse_long_line(struct error *err)
{
    error_set(err, ERROR_INPUT, "it sent a line that is too long: the limit is %d bytes",
              CLIENT_MESSAGE_MAX_BYTES);
}
