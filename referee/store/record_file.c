#include "referee/store/record_file.h"

#include "common/base/files.h"

enum {
    RECORD_MAX_BYTES = 256 << 20,
};

bool record_file_read(const char *path, struct recorded *record, struct error *err)
{
    AUTO_FREE char *text = file_read_text(path, RECORD_MAX_BYTES, err);
    if (!text)
        return false;
    return recorded_parse((struct span){text, strlen(text)}, record, err) ||
           error_prefix(err, "%s", path);
}
