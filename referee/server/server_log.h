/* The daemon's log on standard error. A thread writes it, so a slow reader cannot hold the loop. */
#pragma once

#include "common/base/alloc.h"

struct server_log;

struct server_log *server_log_open(void);
/* One line, with the time. Control characters are spelled out. */
void server_log_line(struct server_log *log, const char *format, ...) PRINTF_LIKE(2);
/* Gives what is left a moment to be written. */
void server_log_close(struct server_log *log);
