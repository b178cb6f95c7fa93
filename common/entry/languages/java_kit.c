/*
 * The adapter is shipped as sources, so that building referee needs no Java. It is compiled when
 * first needed, and kept in the user's cache under a hash of those sources and of the JDK's
 * release. Where there is no cache to write in, it is kept in the workspace for the run.
 */
#include "common/entry/languages/java_kit.h"

#include "common/base/files.h"
#include "common/base/installation.h"
#include "common/base/text.h"
#include "common/entry/contents.h"
#include "common/entry/languages/compiler.h"
#include "common/sandbox/command.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define INSTALL_ADVICE "install one (apt install default-jdk-headless), or set JAVA_HOME to one"

enum {
    OLDEST_JAVA = 17,
    RELEASE_FILE_SIZE = 4096,
    JAR_MAX_BYTES = 16 << 20,
};

static char *find_home(void)
{
    const char *named = getenv("JAVA_HOME");
    if (named && *named) {
        char *resolved = realpath(named, NULL);
        return resolved ? resolved : alloc_text(named);
    }
    char *program = command_find("javac");
    if (!program)
        program = command_find("java");
    if (!program)
        return NULL;
    char *programs = path_parent(program);
    char *home = path_parent(programs);
    free(programs);
    free(program);
    return home;
}

static bool check_tools(const char *home, struct error *err)
{
    static const char *const tools[] = {"bin/java", "bin/javac", "bin/jar"};
    if (!home)
        return error_set(err, ERROR_SYSTEM, "Java bots need a JDK: " INSTALL_ADVICE);
    for (size_t i = 0; i < COUNT_OF(tools); i++) {
        char *path = path_join(home, tools[i]);
        bool is_there = access(path, X_OK) == 0;
        free(path);
        if (!is_there)
            return error_set(err, ERROR_SYSTEM,
                             "Java bots need a JDK, and %s has no %s: " INSTALL_ADVICE, home,
                             tools[i]);
    }
    return true;
}

static bool read_release(const char *home, char release[static RELEASE_FILE_SIZE],
                         struct error *err)
{
    static const char key[] = "JAVA_VERSION=\"";
    char *path = path_join(home, "release");
    contents_peek(path, release, RELEASE_FILE_SIZE);
    free(path);
    const char *version = strstr(release, key);
    if (!version || strtol(version + strlen(key), NULL, 10) < OLDEST_JAVA)
        return error_set(err, ERROR_SYSTEM,
                         "Java bots need a JDK of version %d or later, and %s is not: %s",
                         OLDEST_JAVA, home, INSTALL_ADVICE);
    return true;
}

/* Distributions move a JDK's configuration there, and leave links to it. */
static void add_configuration(struct string_list *readable)
{
    glob_t found;
    if (glob("/etc/java*", 0, NULL, &found) != 0)
        return;
    for (size_t i = 0; i < found.gl_pathc; i++)
        string_list_add(readable, found.gl_pathv[i]);
    globfree(&found);
}

struct string_list java_kit_tool(const struct java_kit *kit, const char *name)
{
    /* The user's options, such as a debugger that waits, are meant for the bot. */
    static const char *const cleaning[] = {
        "/usr/bin/env",    "-uJAVA_TOOL_OPTIONS", "-uJDK_JAVA_OPTIONS", "-uJDK_JAVAC_OPTIONS",
        "-u_JAVA_OPTIONS", "-uCLASSPATH",         "LC_ALL=C.UTF-8",
    };
    static const char *const options[] = {
        "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xmx1g", "-Xss16m",
    };
    struct string_list command = {0};
    for (size_t i = 0; i < COUNT_OF(cleaning); i++)
        string_list_add(&command, cleaning[i]);
    string_list_adopt(&command, alloc_printf("%s/bin/%s", kit->home, name));
    const char *prefix = strcmp(name, "java") == 0 ? "" : "-J";
    for (size_t i = 0; i < COUNT_OF(options); i++)
        string_list_adopt(&command, alloc_printf("%s%s", prefix, options[i]));
    return command;
}

bool java_kit_run(const struct java_kit *kit, const struct submission *submission,
                  const struct string_list *command, const char *folder, struct error *err)
{
    struct compilation compilation = {command, &kit->readable, folder};
    if (compiler_run(submission, &compilation, err))
        return true;
    /* Stopped before it could say anything, which an entry can bring about. */
    if (err->code == ERROR_INPUT && err->attached_length == 0)
        return false;
    err->code = ERROR_SYSTEM;
    return error_prefix(err, "the JDK in %s failed", kit->home);
}

static bool compile_adapter(const struct java_kit *kit, const struct submission *sources,
                            const char *folder, struct error *err)
{
    struct string_list command = java_kit_tool(kit, "javac");
    string_list_add(&command, "-g");
    string_list_add(&command, "-XDstringConcat=inline");
    string_list_add(&command, "-d");
    string_list_add(&command, "classes");
    for (size_t i = 0; i < sources->files->count; i++) {
        const char *file = sources->files->items[i];
        if (text_ends_with(file, ".java") && !text_starts_with(file, "starters/"))
            string_list_adopt(&command, contents_path(sources->path, file));
    }
    bool compiled = java_kit_run(kit, sources, &command, folder, err);
    string_list_free(&command);
    return compiled;
}

static bool pack_adapter(const struct java_kit *kit, const struct submission *sources,
                         const char *folder, struct error *err)
{
    struct string_list command = java_kit_tool(kit, "jar");
    string_list_adopt(&command, alloc_printf("-J-Djava.io.tmpdir=%s", folder));
    string_list_add(&command, "-c0fm");
    string_list_add(&command, "adapter.jar");
    string_list_adopt(&command, path_join(sources->path, "adapter/manifest.txt"));
    string_list_add(&command, "-C");
    string_list_add(&command, "classes");
    string_list_add(&command, ".");
    bool packed = java_kit_run(kit, sources, &command, folder, err);
    string_list_free(&command);
    return packed;
}

/* NULL if the user has no home. */
static char *cache_folder(void)
{
    const char *cache = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    if (cache && cache[0] == '/')
        return path_join(cache, "referee");
    return home && home[0] == '/' ? path_join(home, ".cache/referee") : NULL;
}

/* Sets kit->adapter if that folder has the jar. Another user's could hold anything. */
static bool find_in(const char *folder, const char *name, struct java_kit *kit)
{
    struct stat status;
    char *path = folder ? path_join(folder, name) : NULL;
    if (path && stat(path, &status) == 0 && status.st_uid == geteuid() && status.st_size > 0)
        kit->adapter = realpath(path, NULL);
    free(path);
    return kit->adapter != NULL;
}

/*
 * Runs may begin together. None may see half a jar, nor replace one that another is using: Landlock
 * grants the file, not its name. So the first link stands, and only an unusable jar is replaced.
 */
static bool keep_in(const char *folder, const char *name, const struct buffer *jar,
                    struct java_kit *kit, struct error *err)
{
    if (!folder)
        return false;
    char *path = path_join(folder, name);
    char *draft = alloc_printf("%s.%d", path, getpid());
    if (folder_make(folder, err) && file_write(draft, jar->bytes, jar->length, err)) {
        if (link(draft, path) == 0 || (!find_in(folder, name, kit) && rename(draft, path) == 0))
            kit->adapter = path_resolve(path);
        if (!kit->adapter)
            error_from_errno(err, ERROR_SYSTEM, "cannot write %s", path);
        unlink(draft);
    }
    free(draft);
    free(path);
    return kit->adapter != NULL;
}

static bool build_adapter(const struct java_kit *kit, const struct submission *sources,
                          struct buffer *jar, struct error *err)
{
    char *folder = workspace_new_folder(&sources->host->workspace, "java-adapter", err);
    if (!folder)
        return false;
    char *path = path_join(folder, "adapter.jar");
    bool built = compile_adapter(kit, sources, folder, err) &&
                 pack_adapter(kit, sources, folder, err) &&
                 file_read(path, JAR_MAX_BYTES, jar, err);
    path_remove_tree(folder);
    free(path);
    free(folder);
    return built;
}

static bool find_or_build(struct java_kit *kit, const struct submission *sources, const char *name,
                          struct error *err)
{
    const struct workspace *workspace = &sources->host->workspace;
    char *cache = cache_folder();
    struct buffer jar = {0};
    struct error ignored;
    bool found = find_in(cache, name, kit) || find_in(workspace->path, name, kit);
    if (!found && build_adapter(kit, sources, &jar, err))
        found = keep_in(cache, name, &jar, kit, &ignored) ||
                keep_in(workspace->path, name, &jar, kit, err);
    buffer_free(&jar);
    free(cache);
    return found;
}

static char *jar_name(const struct submission *sources, const char *release, struct error *err)
{
    char hash[DIGEST_TEXT_SIZE];
    if (!contents_hash(sources->path, hash, err))
        return NULL;
    struct digest digest;
    digest_begin(&digest);
    digest_add_text(&digest, hash);
    digest_add_text(&digest, release);
    digest_end(&digest, hash);
    return alloc_printf("java-adapter-%.16s.jar", hash);
}

static bool provide_adapter(struct java_kit *kit, struct host *host, const char *release,
                            struct error *err)
{
    char *folder = installation_data("java", err);
    struct string_list files = {0};
    struct submission sources = {
        .host = host,
        .path = folder,
        .files = &files,
        .shown = "referee's Java adapter",
    };
    char *name =
        folder && contents_list(folder, &files, err) ? jar_name(&sources, release, err) : NULL;
    bool provided = name && find_or_build(kit, &sources, name, err);
    if (!provided)
        err->code = ERROR_SYSTEM;
    free(name);
    string_list_free(&files);
    free(folder);
    return provided;
}

bool java_kit_open(struct java_kit *kit, const struct submission *submission, struct error *err)
{
    char release[RELEASE_FILE_SIZE];
    *kit = (struct java_kit){.home = find_home()};
    if (!check_tools(kit->home, err) || !read_release(kit->home, release, err))
        return false;
    string_list_add(&kit->readable, kit->home);
    add_configuration(&kit->readable);
    if (!provide_adapter(kit, submission->host, release, err))
        return false;
    string_list_add(&kit->readable, kit->adapter);
    return true;
}

void java_kit_free(struct java_kit *kit)
{
    free(kit->home);
    free(kit->adapter);
    string_list_free(&kit->readable);
}
