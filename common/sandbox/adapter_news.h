/* The lines that a language adapter sends to its host, and that are no part of the match. */
#pragma once

#include "common/base/lines.h"
#include "common/base/string_list.h"
#include "common/sandbox/incident.h"

enum adapter_news {
    ADAPTER_NO_NEWS,
    ADAPTER_LOADED,   /* the interpreter and the libraries are in; the bot's code is not */
    ADAPTER_UNABLE,   /* this machine lacks something that the bot needs */
    ADAPTER_IMPORTED, /* a library, later on */
};

struct library_notes {
    struct string_list used;
    /* Allowed, and not installed. Only `loaded` adds to it, before the bot's code can speak. */
    struct string_list lacking;
};

/* Adds any libraries to `notes`. For ADAPTER_UNABLE, fills in `detail`. */
enum adapter_news adapter_news_read(struct span line, struct library_notes *notes,
                                    char detail[static DETAIL_SIZE]);
/* Tells cheaply whether a line is about an import: ADAPTER_IMPORTED, or ADAPTER_UNABLE. */
bool adapter_news_may_be_import(struct span line);

/* As JSON fields. */
void library_notes_write(const struct library_notes *notes, struct buffer *out);
void library_notes_free(struct library_notes *notes);
