/* The host's commands to a running daemon, over a socket that only its own user may use. */
#pragma once

#include "referee/server/server.h"

#include <sys/un.h>

/* In the abstract namespace, so no file is left behind. Returns the address's length. */
socklen_t control_address(unsigned port, struct sockaddr_un *address);
/* Gives the daemon on `port` a command, and appends its answer to `text`. It blocks. */
bool control_send(unsigned port, const struct string_list *words, struct buffer *text,
                  struct error *err);

/* NULL, with a line in the log, if the socket cannot be had. */
struct control *control_open(struct server *server);
/* NULL is ignored. */
void control_close(struct control *control);
