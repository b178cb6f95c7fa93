/* One program holds every target, because a link with the sanitizers is slow. */
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

static void (*chosen)(struct span input);

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    for (int i = 1; i < *argc; i++) {
#define X(name)                                     \
    if (strcmp((*argv)[i], "--target=" #name) == 0) \
        chosen = fuzz_##name;
        FUZZ_TARGETS(X)
#undef X
    }
    if (chosen)
        return 0;
#define X(name) " " #name
    fputs("give --target=NAME, with one of:" FUZZ_TARGETS(X) "\n", stderr);
#undef X
    exit(2);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    chosen((struct span){(const char *)data, size});
    return 0;
}
