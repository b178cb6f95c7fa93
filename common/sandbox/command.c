#include "common/sandbox/command.h"

#include "common/base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    SILENCE_LIMIT_MS = 120 * 1000,
    SIGNAL_STATUS = 128,
};

static pid_t start(const struct string_list *command, int output, int errors)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
    pid_t pid;
    int failure = posix_spawnp(&pid, command->items[0], &actions, NULL, command->items, environ);
    posix_spawn_file_actions_destroy(&actions);
    errno = failure;
    return failure ? -1 : pid;
}

/* False at the pipe's end. */
static bool read_some(int pipe, struct buffer *out)
{
    char bytes[4096];
    ssize_t count = read(pipe, bytes, sizeof bytes);
    if (count > 0 && out->length < COMMAND_OUTPUT_MAX_BYTES)
        buffer_append(out, bytes, (size_t)count);
    return count > 0 || (count < 0 && errno == EINTR);
}

static bool collect(int output, int errors, bool is_aloud, struct command_outcome *outcome)
{
    struct pollfd pipes[] = {{.fd = output, .events = POLLIN}, {.fd = errors, .events = POLLIN}};
    struct buffer *buffers[] = {&outcome->output, &outcome->errors};
    while (pipes[0].fd >= 0 || pipes[1].fd >= 0) {
        int ready = poll(pipes, COUNT_OF(pipes), SILENCE_LIMIT_MS);
        if (ready == 0)
            return false;
        for (size_t i = 0; ready > 0 && i < COUNT_OF(pipes); i++) {
            if (pipes[i].revents && !read_some(pipes[i].fd, buffers[i]))
                pipes[i].fd = -1;
        }
        if (is_aloud) {
            fputs(buffer_text(&outcome->errors), stderr);
            outcome->errors.length = 0;
        }
    }
    return true;
}

static int reap(pid_t pid)
{
    int status = 0;
    while (waitpid(pid, &status, 0) < 0 && errno == EINTR)
        continue;
    return WIFSIGNALED(status) ? SIGNAL_STATUS + WTERMSIG(status) : WEXITSTATUS(status);
}

static bool run(const struct string_list *command, bool is_aloud, struct command_outcome *outcome,
                struct error *err)
{
    *outcome = (struct command_outcome){0};
    int output[2] = {-1, -1};
    int errors[2] = {-1, -1};
    pid_t pid = -1;
    if (pipe2(output, O_CLOEXEC) == 0 && pipe2(errors, O_CLOEXEC) == 0)
        pid = start(command, output[1], errors[1]);
    if (pid < 0)
        error_from_errno(err, ERROR_SYSTEM, "cannot run %s", command->items[0]);
    close(output[1]);
    close(errors[1]);

    bool ended = pid > 0 && collect(output[0], errors[0], is_aloud, outcome);
    if (pid > 0 && !ended) {
        kill(pid, SIGKILL);
        error_set(err, ERROR_SYSTEM, "%s did not finish within %d s", command->items[0],
                  SILENCE_LIMIT_MS / 1000);
    }
    if (pid > 0)
        outcome->status = reap(pid);
    close(output[0]);
    close(errors[0]);
    return ended;
}

bool command_run(const struct string_list *command, struct command_outcome *outcome,
                 struct error *err)
{
    return run(command, false, outcome, err);
}

bool command_run_aloud(const struct string_list *command, struct command_outcome *outcome,
                       struct error *err)
{
    return run(command, true, outcome, err);
}

bool command_was_killed(const struct command_outcome *outcome)
{
    return outcome->status > SIGNAL_STATUS;
}

void command_outcome_free(struct command_outcome *outcome)
{
    buffer_free(&outcome->output);
    buffer_free(&outcome->errors);
}

static bool is_program(const char *path)
{
    return access(path, X_OK) == 0 && !path_is_folder(path);
}

char *command_find(const char *name)
{
    if (strchr(name, '/'))
        return is_program(name) ? realpath(name, NULL) : NULL;
    const char *search_path = getenv("PATH");
    AUTO(string_list) folders = string_list_split(search_path ? search_path : "/usr/bin", ':');
    for (size_t i = 0; i < folders.count; i++) {
        AUTO_FREE char *path = path_join(*folders.items[i] ? folders.items[i] : ".", name);
        if (is_program(path))
            return realpath(path, NULL);
    }
    return NULL;
}
