/* The kinds of file that commands write, and how an earlier one is known. */
#pragma once

#include <stdbool.h>

/* The folder in a zip of feedback pages, by which an earlier one is known. */
#define OUTPUT_ZIP_FOLDER "referee-feedback"

enum output_kind {
    OUTPUT_RECORD,
    OUTPUT_PRIVATE_RECORD, /* of a stored match, whose seed may be a secret */
    OUTPUT_BOT_LOG,
    OUTPUT_GAME_LOG,
    OUTPUT_STANDINGS,
    OUTPUT_MARKS,
    OUTPUT_FEEDBACK,
    OUTPUT_FEEDBACK_ZIP,
    OUTPUT_GRADESCOPE,
    OUTPUT_REPORT, /* a replay's page too */
    OUTPUT_PRIVATE_REPORT,
    OUTPUT_STUDY_TABLE,
    OUTPUT_STUDY_PAGE,
    OUTPUT_CHART,
    OUTPUT_CLASS_LIST,
    OUTPUT_GRADEBOOK, /* its writer judges what is there */
    OUTPUT_ROSTER,
    OUTPUT_STARTER,
    OUTPUT_RESULTS, /* only planned here: the store writes it, and judges what is there */
    OUTPUT_KIND_COUNT,
};

/* Whether only its owner should read it. */
bool output_kind_is_private(enum output_kind kind);
/* Whether the ordinary file at this canonical path is an earlier output that may be replaced. */
bool output_kind_replaces(enum output_kind kind, const char *path);
/* Why it may not, as the end of a sentence about the file. */
const char *output_kind_objection(enum output_kind kind);
