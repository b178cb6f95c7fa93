/* referee new-game */
#include "common/base/cli.h"
#include "common/base/files.h"
#include "common/base/installation.h"
#include "common/games/staff/description.h"
#include "referee/cli/commands.h"

enum {
    EXAMPLE_MAX_BYTES = 1 << 20,
};

static bool parse_example(const char *text, void *field, struct error *err)
{
    *(const char **)field = text;
    return strcmp(text, "four") == 0 || strcmp(text, "auction") == 0 ||
           error_set(err, ERROR_INPUT, "give four or auction, not \"%.40s\"", text);
}

static const struct cli_option options[] = {
    {.name = "example",
     .value_name = "WORD",
     .help = "four, which has a grid; or auction, which has a die and hidden hands",
     .fallback = "four",
     .parse = parse_example},
    {0},
};

static bool copy_example(const char *example, const char *folder, struct error *err)
{
    AUTO_FREE char *name = path_last_part(folder);
    AUTO_FREE char *file = path_join(folder, "game.py");
    if (path_exists(folder))
        return error_set(err, ERROR_INPUT, "%s exists already; name a new folder", folder);
    AUTO_FREE char *wanted = alloc_printf("examples/%s.py", example);
    AUTO_FREE char *source = installation_game_data(wanted, err);
    AUTO(buffer) text = {0};
    if (!source || !staff_game_check_name(name, err) ||
        !file_read(source, EXAMPLE_MAX_BYTES, &text, err) || !folder_make(folder, err) ||
        !file_write(file, text.bytes, text.length, err))
        return false;
    printf("Wrote %s, which plays already. Edit it, and try it with:\n"
           "  referee check-game %s\n  referee play %s random random --boards\n",
           file, folder, folder);
    return true;
}

int command_new_game(int argc, char **argv)
{
    const char *example = NULL;
    const struct cli_syntax syntax = {
        .command = "referee new-game",
        .arguments = "FOLDER",
        .summary =
            "Makes a folder with a working game in Python, to edit. The game is named after it.",
        .example = "referee new-game mygame",
        .groups = {{"Options", options, &example}},
    };
    AUTO(string_list) words = {0};
    struct error err;
    bool done = cli_parse(&syntax, argc, argv, &words, &err) &&
                (words.count == 1 || cli_refuse(&syntax, &err, "name one new folder")) &&
                copy_example(example, words.items[0], &err);
    return cli_exit_status(done, &err);
}
