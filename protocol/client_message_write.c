#include "protocol/client_message.h"

#include "protocol/envelope.h"

static void write_text_if_given(struct buffer *out, const char *key, const char *text)
{
    if (text)
        writer_string_field(out, key, text);
}

static void write_count_if_given(struct buffer *out, const char *key, int64_t count)
{
    if (count != CLIENT_ABSENT)
        writer_integer_field(out, key, count);
}

static void write_json_if_given(struct buffer *out, const char *key, const json_t *value)
{
    if (!value)
        return;
    writer_key(out, key);
    writer_json(out, value);
}

static void write_bool_unless(struct buffer *out, const char *key, bool value, bool fallback)
{
    if (value != fallback)
        writer_bool_field(out, key, value);
}

static void write_usage(const struct usage *usage, struct buffer *out)
{
    if (usage->cpu_ms == UNMEASURED && usage->memory_kb == UNMEASURED)
        return;
    writer_key(out, "usage");
    writer_begin_object(out);
    budget_write_ms(out, "cpu_ms", usage->cpu_ms);
    budget_write_megabytes(out, "memory_mb", usage->memory_kb);
    writer_end_object(out);
}

void client_message_write(const struct client_message *message, struct buffer *out)
{
    envelope_open(out, client_message_type_name(message->type));
    switch (message->type) {
    case CLIENT_HELLO:
        writer_integer_field(out, "protocol", PROTOCOL_VERSION);
        write_text_if_given(out, "name", message->hello.name);
        write_text_if_given(out, "password", message->hello.password);
        write_text_if_given(out, "session", message->hello.session);
        write_bool_unless(out, "yields", message->hello.yields, false);
        break;
    case CLIENT_JOIN:
        write_text_if_given(out, "game", message->join.game);
        write_json_if_given(out, "settings", message->join.settings);
        write_text_if_given(out, "config", message->join.config);
        write_text_if_given(out, "table", message->join.table);
        write_json_if_given(out, "against", message->join.against);
        write_count_if_given(out, "seat", message->join.seat);
        write_bool_unless(out, "untimed", message->join.untimed, false);
        break;
    case CLIENT_READY:
        write_bool_unless(out, "legal", message->ready.wants_legal, true);
        break;
    case CLIENT_ACTION:
        write_text_if_given(out, "match", message->action.match);
        write_count_if_given(out, "turn", message->action.turn);
        write_json_if_given(out, "action", message->action.value);
        break;
    case CLIENT_FORFEIT:
        writer_string_field(out, "verdict", verdict_name(message->forfeit.verdict));
        write_text_if_given(out, "detail", message->forfeit.detail);
        break;
    case CLIENT_LEAVE:
    case CLIENT_PING:
    case CLIENT_PONG:
        break;
    }
    write_usage(&message->usage, out);
    envelope_close(out);
}
