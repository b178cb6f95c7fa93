/* Stands in for libFuzzer, so that any compiler's build can run the inputs that are kept. */
#include "common/base/files.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

enum {
    INPUT_MAX_BYTES = 1 << 20,
};

static void run_file(const char *folder, const char *name)
{
    char *path = path_join(folder, name);
    struct buffer input = {0};
    struct error err;
    fprintf(stderr, "%s\n", path);
    REQUIRE(file_read(path, INPUT_MAX_BYTES, &input, &err));
    LLVMFuzzerTestOneInput((const uint8_t *)buffer_text(&input), input.length);
    buffer_free(&input);
    free(path);
}

/* Usage: fuzz-rerun --target=NAME FOLDER. Flags after that are meant for Criterion's programs. */
int main(int argc, char **argv)
{
    struct string_list names = {0};
    struct error err;
    LLVMFuzzerInitialize(&argc, &argv);
    REQUIRE(argc >= 3 && folder_list(argv[2], &names, &err) && names.count > 0);
    for (size_t i = 0; i < names.count; i++)
        run_file(argv[2], names.items[i]);
    string_list_free(&names);
    return 0;
}
