/* Words for what became of a bot's process, and for how its author can mend that. */
#pragma once

#include "common/sandbox/bot_log.h"
#include "common/sandbox/incident.h"
#include "common/sandbox/launcher/report.h"

/* `status` is as from waitpid. The end of the log is quoted. */
void diagnose_exit(int status, const struct bot_log *log, struct incident *incident);
/* True if the failed launch is the entry's own fault, and false if it is ours. */
bool diagnose_launch(const struct launch_report *report, struct incident *incident);
/* Appends a sentence if `detail` shows that the sandbox kept the bot from a file. */
void diagnose_file_refusal(const char *detail, struct buffer *out);
/* Appends the spelling that opens the folder around `source`, if `detail` shows a need for it. */
bool diagnose_missing_neighbour(const char *source, const char *detail, struct buffer *out);
/* Appends a sentence for a refused call, where the guard is not asked and so cannot name it. */
void diagnose_call_refusal(const char *detail, struct buffer *out);
/* Appends a sentence for a bot that was late, and may have written a line that never came. */
void diagnose_silence(bool is_in_mid_line, struct buffer *out);
/* The flag of `ulimit` for one of a launch report's short limits that could explain it, or NULL. */
const char *diagnose_short_limit(uint32_t short_limits, const struct budget *budget,
                                 const char *detail);
