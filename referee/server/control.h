/* The host's commands to a running daemon, over a socket that only its own user may use. */
#pragma once

#include "referee/server/server.h"

#include <sys/un.h>

/* In the abstract namespace, so no file is left behind. Returns the address's length. */
socklen_t control_address(unsigned port, struct sockaddr_un *address);
/* Whether the other end of a connected socket is this user, or root. */
bool control_trusts_peer(int descriptor);

/* NULL, with a line in the log, if the socket cannot be had. */
struct control *control_open(struct server *server);
/* NULL is ignored. */
void control_close(struct control *control);
