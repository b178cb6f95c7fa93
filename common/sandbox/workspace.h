/* A private temporary folder for one run: frozen entries and scratch folders. */
#pragma once

#include "common/base/error.h"

/* A zeroed workspace is ready. Its folder is made when it is first needed. */
struct workspace {
    char *path;
    int lock;
    unsigned long folders_made;
};

/* A new empty folder in it. The caller frees the path. */
char *workspace_new_folder(struct workspace *workspace, const char *purpose, struct error *err);
/* Removes it with all that it holds. */
void workspace_close(struct workspace *workspace);
