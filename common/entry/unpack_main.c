/*
 * referee-unpack ARCHIVE FOLDER [--download]: unpacks a stranger's archive, within limits.
 *
 * It prints the cause of a failure, and exits with an unpack_status.
 */
#include "common/entry/unpack.h"
#include "common/entry/unpack_status.h"

#include <locale.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv)
{
    bool is_download = argc == 4 && strcmp(argv[3], "--download") == 0;
    if (argc != 3 && !is_download) {
        fputs("usage: referee-unpack ARCHIVE FOLDER [--download]\n", stderr);
        return UNPACK_FAILED;
    }
    setlocale(LC_CTYPE, "C.UTF-8");
    struct unpacking unpacking = {.path = argv[1], .folder = argv[2]};
    struct error err;
    if (is_download ? unpack_download(&unpacking, &err)
                    : unpack_each(&unpacking, unpack_item, &err))
        return UNPACK_DONE;
    fputs(err.text, stdout);
    if (unpacking.is_unknown_format)
        return UNPACK_UNKNOWN_FORMAT;
    return err.code == ERROR_INPUT ? UNPACK_REFUSED : UNPACK_FAILED;
}
