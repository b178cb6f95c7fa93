/*
 * referee-pack ZIP FOLDER: packs the files of a folder, under its name. A program of its own, since
 * linking libarchive would slow every start of `referee`.
 */
#include "common/base/files.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static bool holds(bool is_done, struct archive *zip, struct error *err)
{
    return is_done || error_set(err, ERROR_SYSTEM, "%s", archive_error_string(zip));
}

static bool add_file(struct archive *zip, const char *folder, const char *name, struct error *err)
{
    AUTO_FREE char *path = path_join(folder, name);
    AUTO_FREE char *top = path_last_part(folder);
    AUTO_FREE char *member = path_join(top, name);
    AUTO(buffer) bytes = {0};
    struct archive_entry *item = archive_entry_new();
    bool added = file_read(path, INT32_MAX, &bytes, err);
    archive_entry_set_pathname(item, member);
    archive_entry_set_mode(item, AE_IFREG | 0600);
    archive_entry_set_mtime(item, time(NULL), 0);
    archive_entry_set_size(item, (la_int64_t)bytes.length);
    added = added && holds(archive_write_header(zip, item) >= ARCHIVE_WARN &&
                               archive_write_data(zip, bytes.bytes, bytes.length) >= 0,
                           zip, err);
    archive_entry_free(item);
    return added;
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: referee-pack ZIP FOLDER\n", stderr);
        return EXIT_FAILURE;
    }
    setlocale(LC_CTYPE, "C.UTF-8"); /* so that names are marked as UTF-8 */
    struct error err;
    AUTO(string_list) names = {0};
    struct archive *zip = archive_write_new();
    archive_write_set_format_zip(zip);
    bool packed = folder_list(argv[2], &names, &err) &&
                  holds(archive_write_open_filename(zip, argv[1]) == ARCHIVE_OK, zip, &err);
    for (size_t i = 0; packed && i < names.count; i++)
        packed = add_file(zip, argv[2], names.items[i], &err);
    packed = packed && holds(archive_write_close(zip) == ARCHIVE_OK, zip, &err);
    if (!packed)
        fputs(err.text, stdout);
    archive_write_free(zip);
    return packed ? EXIT_SUCCESS : EXIT_FAILURE;
}
