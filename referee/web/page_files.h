/* The files that embed.py builds into the program. A NUL follows the bytes of each. */
#pragma once

#include "common/base/lines.h"

extern const struct span page_html;
extern const struct span page_css;
extern const struct span page_js;
extern const struct span page_guest;
