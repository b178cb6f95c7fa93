#include "tests/server/wire.h"

#include "tests/server/world.h"

#include <errno.h>
#include <unistd.h>

enum {
    READ_BYTES = 4096,
};

void wire_connect(struct wire *wire)
{
    wire->socket = world_connect();
    wire->is_up = true;
}

void wire_break(struct wire *wire, bool is_silent)
{
    if (wire->abandoned)
        close(wire->abandoned);
    if (wire->is_up && !is_silent)
        close(wire->socket);
    wire->abandoned = is_silent ? wire->socket : 0;
    wire->is_up = false;
    wire->held_until = 0;
    wire->unsent.length = 0;
    wire->unread.length = 0;
}

void wire_free(struct wire *wire)
{
    wire_break(wire, false);
    buffer_free(&wire->unsent);
    buffer_free(&wire->unread);
}

void wire_hold(struct wire *wire, int64_t ticks)
{
    if (wire->held_until < world.tick + ticks)
        wire->held_until = world.tick + ticks;
}

void wire_flush(struct wire *wire, size_t most)
{
    size_t length = most < wire->unsent.length ? most : wire->unsent.length;
    if (length == 0 || world.tick < wire->held_until)
        return;
    CHECK(write(wire->socket, wire->unsent.bytes, length) == (ssize_t)length);
    buffer_drop_front(&wire->unsent, length);
}

json_t *wire_receive(struct wire *wire)
{
    while (wire->is_up) {
        const char *text = buffer_text(&wire->unread);
        const char *end = strchr(text, '\n');
        if (end) {
            json_t *message = json_loadb(text, (size_t)(end - text), 0, NULL);
            CHECK(message);
            buffer_drop_front(&wire->unread, (size_t)(end - text) + 1);
            return message;
        }
        ssize_t count = read(wire->socket, buffer_reserve(&wire->unread, READ_BYTES), READ_BYTES);
        if (count < 0 && errno == EAGAIN)
            break;
        CHECK(count > 0); /* the daemon hangs up on nobody here */
        wire->unread.length += (size_t)count;
    }
    return NULL;
}
