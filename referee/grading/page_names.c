#include "referee/grading/page_names.h"

#include "common/base/files.h"
#include "common/base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

enum {
    FILE_STEM_MAX_BYTES = 120,
    FILE_TAG_DIGITS = 12,
};

/* Windows takes these for devices, whatever follows a dot. */
static bool is_device_name(const char *name)
{
    static const char *const devices[] = {"aux", "con", "nul", "prn", "com", "lpt"};
    size_t length = strcspn(name, ".");
    bool has_length = length == 3 || (length == 4 && isdigit((unsigned char)name[3]));
    for (size_t i = 0; has_length && i < COUNT_OF(devices); i++) {
        if (strncasecmp(name, devices[i], 3) == 0)
            return true;
    }
    return false;
}

/* A name that had to change gets "~" and a tag, which no unchanged name can hold. */
static char *safe_name(const char *name)
{
    char stem[FILE_STEM_MAX_BYTES];
    text_copy(stem, sizeof stem, name);
    bool is_device = is_device_name(name);
    for (char *at = stem; *at; at++) {
        unsigned char byte = (unsigned char)*at;
        bool may_be_dot = at > stem && !is_device;
        if (!isalnum(byte) && byte < 0x80 && !(may_be_dot && strchr(".-", byte)))
            *at = '_';
    }
    if (strcmp(stem, name) == 0 && !is_device)
        return alloc_printf("%s.html", stem);
    char tag[DIGEST_TEXT_SIZE];
    struct digest digest;
    digest_begin(&digest);
    digest_add_text(&digest, name);
    digest_end(&digest, tag);
    return alloc_printf("%s~%.*s.html", stem, FILE_TAG_DIGITS, tag);
}

char *page_name(const char *entry, const struct upload *upload, const char *student, const char *id)
{
    if (upload->student_count == 1)
        return safe_name(entry);
    AUTO_FREE char *own = alloc_printf("%s (%s)", student, *id ? id : entry);
    return safe_name(own);
}

/* Moodle splits a name at underscores, and takes the second piece for the participant's number. */
static char *moodle_name(const char *id)
{
    bool is_number = *id && !id[strspn(id, "0123456789")];
    return is_number ? alloc_printf("Participant_%s_assignfeedback_file_feedback.html", id) : NULL;
}

/* Canvas wants the user's id, and then that of a file which this user handed in. */
static char *canvas_name(const char *file, const char *id)
{
    AUTO_FREE char *joined = alloc_printf("_%s", file);
    AUTO_FREE char *wanted = alloc_printf("_%s_", id);
    const char *found = *id ? strstr(joined, wanted) : NULL;
    const char *file_id = found ? found + strlen(wanted) : "";
    size_t digits = strspn(file_id, "0123456789");
    if (digits == 0 || file_id[digits] != '_')
        return NULL;
    return alloc_printf("%.*sfeedback.html", (int)(file_id + digits - joined), file);
}

char *page_name_for_upload(const struct upload *upload, const char *id, bool is_in_gradebook)
{
    char *name = NULL;
    for (size_t i = 0; upload->tag && !name && i < upload->paths.count; i++) {
        AUTO_FREE char *file = path_last_part(upload->paths.items[i]);
        bool is_moodles = strstr(upload->paths.items[i], "_assignsubmission_");
        /* Only the worksheet shows that the number is a participant's, and not a group's. */
        if (!is_moodles || is_in_gradebook)
            name = is_moodles ? moodle_name(id) : canvas_name(file, id);
    }
    return name;
}
