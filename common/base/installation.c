#include "common/base/installation.h"

#include "common/base/files.h"

#include <stdlib.h>

/* Relative to the folder of the running program. In a build tree, that is one level down. */
struct place {
    const char *installed;
    const char *built;
};

static const char BUILD_MARK[] = "../common/source-root";

static char *program_folder(void)
{
    AUTO_FREE char *program = realpath("/proc/self/exe", NULL);
    return path_parent(program ? program : ".");
}

static char *find(struct place place, const char *name, struct error *err)
{
    AUTO_FREE char *home = program_folder();
    AUTO_FREE char *mark = path_join(home, BUILD_MARK);
    const char *relative = path_exists(mark) ? place.built : place.installed;
    AUTO_FREE char *path = alloc_printf("%s/%s/%s", home, relative, name);
    char *resolved = realpath(path, NULL);
    if (!resolved)
        error_set(err, ERROR_SYSTEM, "%s is missing; install referee again", path);
    return resolved;
}

char *installation_player(struct error *err)
{
    return find((struct place){".", "../client"}, "player", err);
}

char *installation_house_player(struct error *err)
{
    return find((struct place){HELPERS_FROM_BINDIR, "../client/house"}, "player", err);
}

char *installation_helper(const char *name, struct error *err)
{
    return find((struct place){HELPERS_FROM_BINDIR, "../common"}, name, err);
}

char *installation_data(const char *name, struct error *err)
{
    return find((struct place){DATA_FROM_BINDIR, "../common/source-root/client"}, name, err);
}

char *installation_game_data(const char *name, struct error *err)
{
    const char *built = "../common/source-root/common/games";
    return find((struct place){DATA_FROM_BINDIR "/games", built}, name, err);
}

char *installation_java_adapter(struct error *err)
{
    return find((struct place){DATA_FROM_BINDIR "/java", "../client/java"}, "adapter.jar", err);
}

char *installation_c_library(struct error *err)
{
    return find((struct place){LIB_FROM_BINDIR, "../client/lib"}, "libreferee.a", err);
}

char *installation_c_headers(struct error *err)
{
    const char *built = "../common/source-root/client/lib/include";
    return find((struct place){INCLUDE_FROM_BINDIR, built}, "referee/..", err);
}

char *installation_key_path(void)
{
    const char *service = getenv("STATE_DIRECTORY"); /* systemd's */
    const char *state = getenv("XDG_STATE_HOME");
    const char *home = getenv("HOME");
    if (service && *service)
        return path_join(service, "tls.pem");
    if (state && *state)
        return path_join(state, "referee/tls.pem");
    return alloc_printf("%s/.local/state/referee/tls.pem", home ? home : "");
}
