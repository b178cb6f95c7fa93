/* referee merge */
#include "common/base/cli.h"
#include "referee/cli/commands.h"
#include "referee/tournament/shards.h"

#include <inttypes.h>

static bool merge(const struct string_list *paths, struct error *err)
{
    struct merge_summary summary;
    if (!shards_merge(paths, &summary, err))
        return false;
    printf("%s holds %" PRId64, paths->items[0], summary.counted);
    if (summary.planned == 0)
        printf(" games that count");
    else
        printf(" of %" PRId64 " games", summary.planned);
    printf("; %" PRId64 " duplicates were dropped.\n", summary.duplicates);
    return true;
}

int command_merge(int argc, char **argv)
{
    const struct cli_syntax syntax = {
        .command = "referee merge",
        .arguments = "OUT DB...",
        .summary = "Adds the matches of each DB to OUT, once each, and names the shards that are "
                   "missing. All must be\nof one tournament.",
        .example = "referee merge class.db shard-*.db",
    };
    AUTO(string_list) words = {0};
    struct error err;
    bool done = cli_parse(&syntax, argc, argv, &words, &err) &&
                (words.count >= 2 ||
                 cli_refuse(&syntax, &err, "name the file to write, and those to read")) &&
                merge(&words, &err);
    return cli_exit_status(done, &err);
}
