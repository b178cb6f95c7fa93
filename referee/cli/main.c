#include "common/base/cli.h"
#include "common/base/text.h"
#include "common/games/registry.h"
#include "common/io/descriptors.h"
#include "referee/cli/commands.h"
#include "referee/rules/source.h"

#include <assert.h>
#include <sodium.h>

static const struct command {
    const char *name;
    const char *arguments;
    const char *summary;
    int (*run)(int argc, char **argv);
} commands[] = {
    {"play", "GAME BOT...", "play one match", command_play},
    {"check", "GAME BOT", "try a bot before it is handed in", command_check},
    {"replay", "RECORD", "check a record against the rules, and show it", command_replay},
    {"serve", "", "hold matches for bots that connect over TCP", command_serve},
    {"control", "COMMAND", "list, drop or void at a running referee", command_control},
    {"passwords", "CLASS.csv", "make a roster from a class list", command_passwords},
    {"entries", "GAME DOWNLOAD", "draft the class list of a download", command_entries},
    {"tournament", "GAME BOT...", "play many entries against each other", command_tournament},
    {"grade", "GAME BOT...", "mark each entry against fixed opponents", command_grade},
    {"contest", "GAME [BOT...]", "take uploads, and rank them on a ladder", command_contest},
    {"standings", "DB", "rank the entries in a results file", command_standings},
    {"report", "DB", "write the standings and replays as one page", command_report},
    {"export", "DB", "print the stored records", command_export},
    {"rematch", "DB ID", "play a stored match again, for an appeal", command_rematch},
    {"merge", "OUT DB...", "join the results files of shards", command_merge},
    {"new-game", "FOLDER", "start a game of your own, in Python", command_new_game},
    {"check-game", "GAME", "try its rules in random games", command_check_game},
    {"cachex", "N RED BLUE", "play as the Cachex course's referee does", command_cachex},
    {"goats", "NP FILE...", "play the Mountain Goats course's R functions", command_goats},
    {"chutes", "N K J CONFIG", "play as the Chutes and Ladders course does", command_chutes},
};

static void print_help(void)
{
    puts("Usage: referee COMMAND [ARGUMENT]...\n\n"
         "Referees matches between bots, within budgets of time and memory.\n\nCommands:");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        int column = printf("  %s %s", commands[i].name, commands[i].arguments);
        printf("%*s%s\n", 28 - column, "", commands[i].summary);
    }
    puts("\nGames:");
    for (const struct game *const *game = all_games; *game; game++)
        printf("  %-26s%s\n", (*game)->name, (*game)->title);
    printf("  %-26s%s\n", "PATH", "one of your own: see `referee new-game`");
    assert(all_games[0]);
    printf("\nExample:\n  referee play %s random greedy\n\n"
           "`referee COMMAND --help` explains a command.\n",
           all_games[0]->name);
}

static int refuse_command(const char *name)
{
    struct buffer known = {0};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        text_list_add(&known, commands[i].name);
    struct error err;
    if (name)
        error_set(&err, ERROR_INPUT, "there is no command \"%.64s\"; choose one of %s", name,
                  buffer_text(&known));
    else
        error_set(&err, ERROR_INPUT, "name a command (%s); see `referee --help`",
                  buffer_text(&known));
    buffer_free(&known);
    return error_report(&err);
}

int main(int argc, char **argv)
{
    struct error err = {0};
    const char *name = argc > 1 ? argv[1] : NULL;
    if (!name)
        return refuse_command(NULL);
    if (!descriptors_fill_standard() || sodium_init() < 0) {
        error_set(&err, ERROR_SYSTEM, "cannot open /dev/null, or get random numbers");
        return error_report(&err);
    }
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(name, commands[i].name) != 0)
            continue;
        int status = commands[i].run(argc - 2, argv + 2);
        rules_unload_all();
        return status;
    }
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0)
        print_help();
    else if (strcmp(name, "--version") == 0 || strcmp(name, "-V") == 0)
        puts("referee " REFEREE_VERSION);
    else
        return refuse_command(name);
    return cli_exit_status(true, &err);
}
