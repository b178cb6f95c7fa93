#include "tests/server/simulation/connection.h"

#include "tests/server/simulation/daemon.h"

#include <errno.h>
#include <unistd.h>

enum {
    READ_BYTES = 4096,
};

void bot_connection_connect(struct bot_connection *connection)
{
    connection->socket = simulation_connect();
    connection->is_up = true;
}

void bot_connection_break(struct bot_connection *connection, bool is_silent)
{
    if (connection->abandoned)
        close(connection->abandoned);
    if (connection->is_up && !is_silent)
        close(connection->socket);
    connection->abandoned = is_silent ? connection->socket : 0;
    connection->is_up = false;
    connection->held_until = 0;
    connection->unsent.length = 0;
    connection->unread.length = 0;
}

void bot_connection_free(struct bot_connection *connection)
{
    bot_connection_break(connection, false);
    buffer_free(&connection->unsent);
    buffer_free(&connection->unread);
}

void bot_connection_hold(struct bot_connection *connection, int64_t ticks)
{
    if (connection->held_until < simulation.tick + ticks)
        connection->held_until = simulation.tick + ticks;
}

void bot_connection_flush(struct bot_connection *connection, size_t most)
{
    size_t length = most < connection->unsent.length ? most : connection->unsent.length;
    if (length == 0 || simulation.tick < connection->held_until)
        return;
    CHECK(write(connection->socket, connection->unsent.bytes, length) == (ssize_t)length);
    buffer_drop_front(&connection->unsent, length);
}

json_t *bot_connection_receive(struct bot_connection *connection)
{
    while (connection->is_up) {
        const char *text = buffer_text(&connection->unread);
        const char *end = strchr(text, '\n');
        if (end) {
            json_t *message = json_loadb(text, (size_t)(end - text), 0, NULL);
            CHECK(message);
            buffer_drop_front(&connection->unread, (size_t)(end - text) + 1);
            return message;
        }
        ssize_t count =
            read(connection->socket, buffer_reserve(&connection->unread, READ_BYTES), READ_BYTES);
        if (count < 0 && errno == EAGAIN)
            break;
        CHECK(count > 0); /* the daemon hangs up on nobody here */
        connection->unread.length += (size_t)count;
    }
    return NULL;
}
