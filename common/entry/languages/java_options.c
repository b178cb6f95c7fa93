/*
 * A JVM collects garbage only when its heap is full, so with a default heap an honest bot would
 * outgrow any budget. Here the heap is the budget: what does not fit is an OutOfMemoryError, which
 * the adapter reports as `memory`.
 *
 * Part of the heap is the nursery, which the adapter makes resident before the meter is zeroed. A
 * full heap therefore reads as less than the budget, and the difference is room for what the JVM
 * adds for the bot outside the heap: classes, compiled code and stack.
 */
#include "common/entry/languages/java_options.h"

enum {
    NURSERY_KB = 16 * KB_PER_MB,
    FIRST_OLD_KB = 8 * KB_PER_MB,
    /* The JVM must start whatever the budget. The meter still holds the bot to a smaller one. */
    LEAST_HEAP_KB = 8 * KB_PER_MB,
    LEAST_STACK_KB = 4 * KB_PER_MB,
    MOST_STACK_KB = 1024 * KB_PER_MB, /* that a JVM accepts */
};

static const char *const fixed_options[] = {
    /* No thread may start once the bot runs, so none is left to be started on demand. */
    "-XX:+UseSerialGC",
    "-XX:-UseDynamicNumberOfCompilerThreads",
    "-XX:CICompilerCount=1",
    "-XX:+DisableAttachMechanism",
    "-Djava.util.concurrent.ForkJoinPool.common.parallelism=0",
    /* The optimising compiler's own memory and time vary by run, and would be charged. */
    "-XX:TieredStopAtLevel=1",
    /* Standard output carries the protocol. */
    "-XX:+DisplayVMOutputToStderr",
    "-Xlog:disable",
    /* These would use files that the sandbox hides. */
    "-XX:-UsePerfData",
    "-XX:-UseContainerSupport",
    "-XX:MinHeapFreeRatio=50",
    "-XX:MaxHeapFreeRatio=100",
    /* To look for a use of these, an overflow would take twice the stack's size again. */
    "-XX:StackReservedPages=0",
    "-Djava.awt.headless=true",
};

static int64_t smaller(int64_t left, int64_t right)
{
    return left < right ? left : right;
}

static void add_size(struct string_list *command, const char *option, int64_t kb)
{
    string_list_adopt(command, alloc_printf("%s%lldk", option, (long long)kb));
}

static void add_heap(int64_t budget_kb, struct string_list *command)
{
    int64_t heap_kb = budget_kb > LEAST_HEAP_KB ? budget_kb : LEAST_HEAP_KB;
    int64_t nursery_kb = smaller(NURSERY_KB, heap_kb / 3);
    add_size(command, "-Xmx", heap_kb);
    add_size(command, "-Xmn", nursery_kb);
    add_size(command, "-Xms", smaller(nursery_kb + FIRST_OLD_KB, heap_kb));
    double array_mb = budget_megabytes(smaller(budget_kb, heap_kb - nursery_kb));
    string_list_adopt(
        command, alloc_printf("-Dreferee.heap=its budget of %.6g MB, or one array is over %.0f MB",
                              budget_megabytes(budget_kb), array_mb));
}

/* A little under the budget, so that an overflow can still show where it happened. */
static int64_t stack_kb(int64_t budget_kb)
{
    int64_t kb = budget_kb == NO_LIMIT ? MOST_STACK_KB : smaller(budget_kb / 8 * 7, MOST_STACK_KB);
    return kb > LEAST_STACK_KB ? kb : LEAST_STACK_KB;
}

void java_options_add(const struct budget *budget, const char *scratch, struct string_list *command)
{
    for (size_t i = 0; i < COUNT_OF(fixed_options); i++)
        string_list_add(command, fixed_options[i]);
    add_size(command, "-Xss", stack_kb(budget->memory_kb));
    if (budget->memory_kb != NO_LIMIT) {
        add_heap(budget->memory_kb, command);
    } else {
        add_size(command, "-Xmn", NURSERY_KB);
        add_size(command, "-Xms", NURSERY_KB + FIRST_OLD_KB);
    }
    /* Java does not look at TMPDIR. */
    string_list_adopt(command, alloc_printf("-Djava.io.tmpdir=%s", scratch));
}
