/* What the readers of the learning systems' layouts share. */
#pragma once

#include "referee/course/upload.h"

#define GRADESCOPE_METADATA "submission_metadata.yml"

/* A file or a folder at the top of a download, and what its name says. */
struct download_item {
    char *path;
    char *name;    /* as plain text */
    char *problem; /* why it could not be unpacked, or NULL */
    bool is_taken; /* by a layout, so it is no plain entry */

    char *owner; /* the student's or the group's name; NULL if the name fits no layout */
    char *id;
    char *original;  /* the name under which it was handed in */
    int64_t file_id; /* Canvas's, which grows with each upload */
    bool is_late;
    bool is_ignored; /* a file that a later one replaces, or a text typed beside the files */
};

/* Each fills in the second group, if the item's name is of that system's form. */
void canvas_parse_name(struct download_item *item);
void moodle_parse_name(struct download_item *item);
/* Each is given the items of one id, and settles which of them count, and under what names. */
void canvas_settle_files(struct download_item *items, size_t count);
void moodle_settle_files(struct download_item *items, size_t count);
/* Before Moodle 4.1, each member of a group has a copy of its files. This gives them a team. */
void moodle_find_groups(struct upload **uploads, size_t count);

/* Adds an upload for each submission in the metadata, whose one name is its folder's. */
bool gradescope_read(const char *metadata, struct uploads *uploads, struct error *err);
