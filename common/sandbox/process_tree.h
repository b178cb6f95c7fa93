/* The processes below one process. Not every kernel lists children, so all of /proc is searched. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

/* Set `root`, and zero the rest. */
struct process_tree {
    pid_t root;
    pid_t *members; /* without the root; a parent comes before its children */
    size_t count;
    int64_t next_search_ns;
};

/* Searches again, unless that would take over a tenth of the time on a crowded machine. */
void process_tree_refresh(struct process_tree *tree);
void process_tree_free(struct process_tree *tree);
