/* A private temporary folder for one run: frozen entries and scratch folders. */
#pragma once

#include "common/base/error.h"
#include "common/base/string_list.h"

/* A zeroed workspace is ready. Its folder is made when it is first needed. */
struct workspace {
    char *path;
    int lock;
    unsigned long folders_made;
    struct string_list *made; /* NULL, or the list of its folders */
};

/* A new empty folder in it. The caller frees the path. */
char *workspace_new_folder(struct workspace *workspace, const char *purpose, struct error *err);
/*
 * A workspace in the same folder, which must have been made, for another thread to prepare one
 * entry in. It adds its folders to `made`, and is not to be closed.
 */
struct workspace workspace_share(struct workspace *workspace, struct string_list *made);
/* Removes it with all that it holds. */
void workspace_close(struct workspace *workspace);
