/*
 * Landlock's first version refuses every rename from one folder to another. There the host does it
 * for the bot, if both folders are within its scratch folder.
 */
#pragma once

#include <linux/seccomp.h>
#include <stdbool.h>

bool is_rename(const struct seccomp_data *call);
/* False if it is the kernel's to judge. Otherwise sets *error to 0 or a negative errno. */
bool rename_in_scratch(const struct seccomp_notif *question, const char *scratch, int *error);
