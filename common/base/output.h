/*
 * The one way in which a command writes where its user told it to.
 *
 * Before any play, the command lists what it reads and writes in a plan, in any order, and has the
 * plan checked. Later it hands each file's whole content to output_write. The path "-" is standard
 * output. A NULL path stands for a flag that was not given, and is passed over.
 */
#pragma once

#include "common/base/buffer.h"
#include "common/base/error.h"
#include "common/base/output_kind.h"
#include "common/base/string_list.h"

/* A zeroed plan is empty. */
struct output_plan {
    /* Refuses even a new file in a folder that is read, for entries that are known by a hash. */
    bool keeps_folders_unchanged;
    struct string_list inputs;
    struct planned_output *outputs;
    size_t count;
};

/* A file, or a folder with all that is in it. */
void output_plan_input(struct output_plan *plan, const char *path);
/* `flag` is for messages, and must outlive the plan. For --json, plan the path "-". */
void output_plan_file(struct output_plan *plan, const char *flag, const char *path,
                      enum output_kind kind);
/* A folder that output_make_folder will make. Plan each file in it too. */
void output_plan_folder(struct output_plan *plan, const char *flag, const char *path);
/*
 * Refuses, with ERROR_INPUT, an output that cannot be written, that is an input or another output,
 * or that would replace anything but an empty file or an earlier output of its kind. It changes
 * nothing on disk, and frees the plan.
 */
bool output_plan_check(struct output_plan *plan, struct error *err);
/* For a plan that may not have been checked. */
void output_plan_free(struct output_plan *plan);
/* Adds those of its files and folders, but for an empty file, which a student may have handed in.
 */
void output_plan_list_paths(const struct output_plan *plan, struct string_list *paths);

/* If so, the command must print nothing else. */
bool output_is_standard(const char *path);
/* With its parents. A new one for a private kind is its owner's alone. */
bool output_make_folder(const char *path, enum output_kind kind, struct error *err);
/*
 * A file is replaced in one step and keeps its mode; a new one of a private kind is its owner's
 * alone. A link is followed. A device or a pipe is written to.
 */
bool output_write(const char *path, enum output_kind kind, const struct buffer *content,
                  struct error *err);
