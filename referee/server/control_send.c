/* The caller's end of the control socket. */
#include "common/base/files.h"
#include "common/base/text.h"
#include "referee/server/control.h"

#include <signal.h>
#include <unistd.h>

enum {
    REPLY_MAX_BYTES = 64 << 20,
    STATUS_LINE_BYTES = 3,
};

static bool ask(unsigned port, const struct buffer *command, struct buffer *reply,
                struct error *err)
{
    struct sockaddr_un address;
    socklen_t length = control_address(port, &address);
    int descriptor = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    bool is_there =
        descriptor >= 0 && connect(descriptor, (struct sockaddr *)&address, length) == 0;
    signal(SIGPIPE, SIG_IGN);
    bool answered = is_there && file_write_all(descriptor, command->bytes, command->length) &&
                    file_read_all(descriptor, REPLY_MAX_BYTES, reply) &&
                    reply->length >= STATUS_LINE_BYTES;
    if (descriptor >= 0)
        close(descriptor);
    if (!is_there)
        return error_set(err, ERROR_INPUT,
                         "no referee on this machine listens on port %u; name its port with --port",
                         port);
    return answered ||
           error_set(err, ERROR_SYSTEM,
                     "that referee did not answer; it obeys only the user who started it");
}

bool control_send(unsigned port, const struct string_list *words, struct buffer *text,
                  struct error *err)
{
    struct buffer command = {0};
    struct buffer reply = {0};
    for (size_t i = 0; i < words->count; i++)
        buffer_printf(&command, "%s%c", words->items[i], i + 1 < words->count ? ' ' : '\n');
    bool obeyed = ask(port, &command, &reply, err);
    if (obeyed) {
        text_append_printable(text, reply.bytes + STATUS_LINE_BYTES,
                              reply.length - STATUS_LINE_BYTES, TEXT_MANY_LINES);
        const char *said = buffer_text(text);
        obeyed = text_starts_with(buffer_text(&reply), "ok") ||
                 error_set(err, ERROR_INPUT, "%.*s", (int)strcspn(said, "\n"), said);
    }
    buffer_free(&reply);
    buffer_free(&command);
    return obeyed;
}
