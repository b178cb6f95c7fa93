/* A real server on a thread of the fuzzer, so that its coverage guides the inputs. */
#pragma once

#include "common/base/error.h"
#include "common/base/lines.h"

#include <netinet/in.h>

/*
 * Calls `run` with a new temporary folder, and returns the port in the first line that it prints.
 * At the exit, it is stopped by SIGINT, and must return true.
 */
unsigned running_start(bool (*run)(const char *folder, struct error *err));
/* Sends it on a new connection, and appends all that comes until the server hangs up. */
void running_exchange(const void *address, socklen_t length, struct span request,
                      struct buffer *answer);
struct sockaddr_in running_address(unsigned port);
