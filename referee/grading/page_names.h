/* The file names of the feedback pages. The caller frees them. */
#pragma once

#include "referee/course/upload.h"

/* Safe anywhere. Partners have a page each, since an extension or an override is one student's. */
char *page_name(const char *entry, const struct upload *upload, const char *student,
                const char *id);
/* The name by which Moodle or Canvas hands a file to this student, or NULL if there is none. */
char *page_name_for_upload(const struct upload *upload, const char *id, bool is_in_gradebook);
