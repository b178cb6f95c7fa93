#include "client/lib/streams.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

bool streams_take(struct streams *streams, struct error *err)
{
    if (isatty(STDIN_FILENO))
        return error_set(err, ERROR_INPUT,
                         "this is a bot; play it with `referee play GAME BOT...`, or with "
                         "`player BOT --connect HOST:PORT --game GAME`");
    streams->splitter.limit = SIZE_MAX;
    streams->input = dup(STDIN_FILENO);
    streams->output = fdopen(dup(STDOUT_FILENO), "w");
    int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    bool taken = streams->input >= 0 && streams->output && nothing >= 0 &&
                 dup2(nothing, STDIN_FILENO) >= 0 && dup2(STDERR_FILENO, STDOUT_FILENO) >= 0;
    if (!taken)
        return error_from_errno(err, ERROR_SYSTEM, "cannot take over standard input and output");
    close(nothing);
    fflush(stdout); /* what main() has printed so far belongs in the log too */
    setvbuf(stdout, NULL, _IOLBF, 0);
    return true;
}

void streams_close(struct streams *streams)
{
    line_splitter_free(&streams->splitter);
    if (streams->input > 0)
        close(streams->input);
    if (streams->output)
        fclose(streams->output);
}

static void read_more(struct streams *streams)
{
    ssize_t count;
    do {
        /* Asleep in read(), we would also be woken each time that the host takes our answer. */
        poll(&(struct pollfd){.fd = streams->input, .events = POLLIN}, 1, -1);
        count = read(streams->input, streams->bytes, sizeof streams->bytes);
    } while (count < 0 && errno == EINTR);
    streams->has_ended = count <= 0;
    /* The last line needs no newline of its own. */
    streams->unread =
        count > 0 ? (struct span){streams->bytes, (size_t)count} : (struct span){"\n", 1};
}

bool streams_read(struct streams *streams, struct span *line)
{
    while (line_splitter_next(&streams->splitter, &streams->unread, line) != LINE_COMPLETE) {
        if (streams->has_ended)
            return false;
        read_more(streams);
    }
    return true;
}

bool streams_send(struct streams *streams, struct buffer *lines, struct error *err)
{
    bool sent = fputs(buffer_text(lines), streams->output) >= 0 && fflush(streams->output) == 0;
    lines->length = 0;
    return sent || error_from_errno(err, ERROR_SYSTEM, "cannot write to the referee");
}
