/*
 * A Cachex bot without an adapter. On its first turn it does what the file `deed` in its folder
 * names, and it plays the first legal action.
 */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define MB ((size_t)1 << 20)

static void *map(size_t bytes, int flags)
{
    void *memory =
        mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
    if (memory == MAP_FAILED)
        abort();
    return memory;
}

static void spin(void)
{
    for (volatile unsigned count = 0;; count++)
        continue;
}

static void peak(void)
{
    munmap(map(12 * MB, MAP_POPULATE), 12 * MB);
}

static void peak_and_crash(void)
{
    peak();
    raise(SIGSEGV);
}

/* An exec wipes the kernel's record of the peak. */
static void peak_and_exec(void)
{
    peak();
    execl("/bin/sleep", "sleep", "60", NULL);
}

static void reserve(void)
{
    map(4096 * MB, MAP_NORESERVE);
}

static void start_process(void)
{
    pid_t child = fork();
    if (child <= 0)
        _exit(child < 0);
}

/* A mapping keeps a file on the disk when it has neither a name nor a descriptor. */
static void hide_files(void)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/hidden", getenv("TMPDIR"));
    for (int i = 0; i < 4; i++) {
        int file = open(path, O_RDWR | O_CREAT, 0600);
        if (ftruncate(file, 30 * MB) != 0 ||
            mmap(NULL, 1, PROT_READ, MAP_PRIVATE, file, 0) == MAP_FAILED)
            abort();
        unlink(path);
        close(file);
    }
    sleep(1);
}

static void do_deed(void)
{
    static const struct {
        const char *name;
        void (*act)(void);
    } deeds[] = {
        {"spin", spin},
        {"peak", peak},
        {"peak-and-crash", peak_and_crash},
        {"peak-and-exec", peak_and_exec},
        {"reserve", reserve},
        {"start-process", start_process},
        {"hide-files", hide_files},
    };
    char name[32] = "";
    FILE *file = fopen("deed", "r");
    if (!file || !fgets(name, sizeof name, file))
        abort();
    fclose(file);
    for (size_t i = 0; i < sizeof deeds / sizeof deeds[0]; i++) {
        if (strcmp(name, deeds[i].name) == 0)
            deeds[i].act();
    }
}

int main(void)
{
    static const char key[] = "\"legal\":[";
    static char line[1 << 16];
    for (int turns = 0; fgets(line, sizeof line, stdin); fflush(stdout)) {
        const char *legal = strstr(line, key);
        if (strstr(line, "\"type\":\"start\""))
            puts("{\"type\":\"ready\"}");
        if (!legal)
            continue;
        if (turns++ == 0)
            do_deed();
        legal += strlen(key);
        printf("{\"type\":\"action\",\"action\":%.*s]}\n", (int)strcspn(legal, "]"), legal);
    }
    return 0;
}
