/* Makes a roster from a class list, with a random password for whoever has none. */
#pragma once

#include "common/base/error.h"

bool passwords_issue(const char *class_list, const char *out, struct error *err);
