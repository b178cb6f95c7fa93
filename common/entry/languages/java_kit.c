#include "common/entry/languages/java_kit.h"

#include "common/base/files.h"
#include "common/base/installation.h"
#include "common/sandbox/command.h"

#include <glob.h>
#include <stdlib.h>

static char *find_home(void)
{
    const char *named = getenv("JAVA_HOME");
    AUTO_FREE char *path = named && *named ? path_join(named, "bin/javac") : alloc_text("javac");
    AUTO_FREE char *compiler = command_find(path);
    AUTO_FREE char *programs = compiler ? path_parent(compiler) : NULL;
    return programs ? path_parent(programs) : NULL;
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

bool java_kit_open(struct java_kit *kit, struct error *err)
{
    *kit = (struct java_kit){.home = find_home(), .adapter = installation_java_adapter(err)};
    if (!kit->adapter)
        return error_prefix(err, "Java bots cannot run unless referee was built with " JAVA_NEEDED);
    if (!kit->home)
        return error_set(err, ERROR_SYSTEM,
                         "Java bots need " JAVA_NEEDED ", on PATH or in JAVA_HOME");
    string_list_add(&kit->readable, kit->home);
    string_list_add(&kit->readable, kit->adapter);
    add_configuration(&kit->readable);
    return true;
}

void java_kit_free(struct java_kit *kit)
{
    free(kit->home);
    free(kit->adapter);
    string_list_free(&kit->readable);
}
