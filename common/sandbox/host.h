/* What all the bots of one run share: how they are confined, and where their files go. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/cli.h"
#include "common/sandbox/launcher/report.h"
#include "common/sandbox/workspace.h"

struct host_config {
    const char *python;  /* NULL for the python3 on the PATH */
    const char *rscript; /* NULL for the Rscript on the PATH */
    bool no_sandbox;
    bool partial_sandbox; /* any bot may run, though Landlock or seccomp is missing */
    bool require_sandbox; /* every layer is demanded, seccomp notification too */
    bool allow_threads;
    bool allow_globals;
    bool opens_folders; /* as under the Cachex course's referee, a bot may read what lies beside it
                         */
};

/* For a struct host_config. */
extern const struct cli_option host_options[];

struct host {
    struct host_config config;
    char *launcher;
    int landlock_abi; /* 0 if it is not used */
    enum launch_seccomp seccomp;
    bool is_listener_taken; /* which is then why seccomp is not watched */
    struct workspace workspace;
    struct string_list hidden; /* from every bot */
};

/* Finds what the kernel offers. Close it even if it fails. */
bool host_open(struct host *host, const struct host_config *config, struct error *err);
void host_close(struct host *host);
/* Fails, with the remedy, if only house bots may run because a layer is missing. */
bool host_check_confinement(const struct host *host, struct error *err);

/* No bot may read this file or folder, even if it lies in the bot's own folder. NULL is ignored. */
void host_hide(struct host *host, const char *path);

/* A program that is given a stranger's files. */
struct tool {
    const char *folder;                 /* the only place where it may write */
    const struct string_list *readable; /* besides the system's own files */
    long file_bytes;
    bool reads_hidden;
    /* It runs in the user's folder and environment, and not in `folder` with only the PATH. */
    bool keeps_surroundings;
};

/* Begins its command, which holds it to limits of CPU and memory too. */
void host_begin_tool(const struct host *host, const struct tool *tool, struct string_list *command);
/* The active layers' names, as a JSON array. */
void host_write_layers(const struct host *host, struct buffer *out);
