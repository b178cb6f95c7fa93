#include "common/host/process_tree.h"

#include "common/base/buffer.h"
#include "common/host/procfs.h"

#include <stdlib.h>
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

void process_tree_refresh(struct process_tree *tree)
{
    int64_t began_ns = (int64_t)uv_hrtime();
    if (began_ns < tree->next_search_ns)
        return;
    struct buffer found = {0};
    procfs_each_process(note_parent, &found);
    struct kinship *all = (struct kinship *)(void *)found.bytes;
    size_t count = found.length / sizeof *all;

    tree->members = alloc_resize(tree->members, count, sizeof *tree->members);
    tree->count = 0;
    add_children(tree, tree->root, all, count);
    for (size_t i = 0; i < tree->count; i++)
        add_children(tree, tree->members[i], all, count);
    buffer_free(&found);

    int64_t ended_ns = (int64_t)uv_hrtime();
    tree->next_search_ns = ended_ns + REST_PER_SEARCH * (ended_ns - began_ns);
}

void process_tree_free(struct process_tree *tree)
{
    free(tree->members);
    *tree = (struct process_tree){0};
}
