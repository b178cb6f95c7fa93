#include "common/sandbox/process_tree.h"

#include "common/base/budget.h"
#include "common/sandbox/procfs.h"

#include <stdlib.h>
#include <time.h>
#include <uv.h>

enum {
    REST_PER_SEARCH = 9,
};

struct kinship {
    pid_t child;
    pid_t parent;
};

static void note_parent(pid_t pid, void *kinships)
{
    struct process_stat stat;
    if (procfs_read_stat(pid, &stat))
        buffer_append(kinships, &(struct kinship){pid, stat.parent}, sizeof(struct kinship));
}

static void add_children(struct process_tree *tree, pid_t parent, struct kinship *all, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (all[i].parent == parent) {
            tree->members[tree->count++] = all[i].child;
            all[i].parent = -1;
        }
    }
}

/* Not the wall clock: a search in which we were stopped would put off the next for long. */
static int64_t own_cpu_ns(void)
{
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return used.tv_sec * NS_PER_SECOND + used.tv_nsec;
}

void process_tree_refresh(struct process_tree *tree)
{
    if ((int64_t)uv_hrtime() < tree->next_search_ns)
        return;
    int64_t began_ns = own_cpu_ns();
    AUTO(buffer) found = {0};
    procfs_each_process(note_parent, &found);
    struct kinship *all = (struct kinship *)(void *)found.bytes;
    size_t count = found.length / sizeof *all;

    tree->members = alloc_resize(tree->members, count, sizeof *tree->members);
    tree->count = 0;
    add_children(tree, tree->root, all, count);
    for (size_t i = 0; i < tree->count; i++)
        add_children(tree, tree->members[i], all, count);

    tree->next_search_ns = (int64_t)uv_hrtime() + REST_PER_SEARCH * (own_cpu_ns() - began_ns);
}

void process_tree_free(struct process_tree *tree)
{
    free(tree->members);
    *tree = (struct process_tree){0};
}
