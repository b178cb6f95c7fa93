#include "client/player/commands.h"

#include "common/base/cli.h"
#include "common/base/files.h"
#include "common/base/installation.h"
#include "common/base/output.h"
#include "common/base/text.h"
#include "common/entry/contents.h"
#include "common/games/registry.h"
#include "common/games/staff/description.h"

#include <strings.h>

enum {
    STARTER_FILE_MAX_BYTES = 1 << 20,
};

static const char *const languages[] = {"python", "r", "java", "c"};

static const char *find_language(const char *name, struct error *err)
{
    AUTO(buffer) known = {0};
    for (size_t i = 0; i < COUNT_OF(languages); i++) {
        text_list_add(&known, languages[i]);
        if (strcasecmp(languages[i], name) == 0)
            return languages[i];
    }
    error_set(err, ERROR_INPUT, "there is no starter in \"%.40s\"; choose one of %s", name,
              buffer_text(&known));
    return NULL;
}

/* Beside a student's own work, a starter would be a second bot. */
static bool check_vacant(const char *folder, struct error *err)
{
    AUTO(string_list) files = {0};
    struct error ignored;
    bool is_vacant =
        !path_exists(folder) ||
        (path_is_folder(folder) && contents_list(folder, &files, &ignored) && files.count == 0);
    return is_vacant ||
           error_set(err, ERROR_INPUT, "%s is there already; name a new or empty folder", folder);
}

static bool copy_file(const char *starter, const char *file, const char *folder, struct error *err)
{
    AUTO_FREE char *source = path_join(starter, file);
    AUTO_FREE char *copy = path_join(folder, file);
    AUTO_FREE char *parent = path_parent(copy);
    AUTO(buffer) bytes = {0};
    bool copied = file_read(source, STARTER_FILE_MAX_BYTES, &bytes, err) &&
                  output_make_folder(parent, OUTPUT_STARTER, err) &&
                  output_write(copy, OUTPUT_STARTER, &bytes, err);
    if (copied)
        printf("wrote %s\n", copy);
    return copied;
}

static void print_next_steps(const struct game *game, const char *word, const char *folder)
{
    /* With a slash, so that a folder called greedy is not taken for the house bot. */
    AUTO_FREE char *path = alloc_printf("%s%s", strchr(folder, '/') ? "" : "./", folder);
    AUTO(buffer) words = {0};
    text_append_shell_word(&words, word);
    text_append_shell_word(&words, path);
    const char *both = buffer_text(&words);
    printf("\nPlay it:   referee play%s %s\n", both, game->rules ? "greedy" : "random");
    printf("Check it:  referee check%s\n", both);
}

static bool write_starter(const struct string_list *words, struct error *err)
{
    const char *word = words->items[0];
    const struct game *game = game_find(word, err);
    if (!game && path_exists(word))
        game = staff_game_by_name("any", NULL, err);
    const char *language = game ? find_language(words->items[1], err) : NULL;
    const char *folder = words->items[2];
    if (!language || !check_vacant(folder, err))
        return false;
    struct output_plan plan = {0};
    output_plan_folder(&plan, "DIR", folder);
    if (!output_plan_check(&plan, err))
        return false;

    AUTO_FREE char *name = alloc_printf("%s/starters/%s", language, game_family(game));
    AUTO_FREE char *starter = installation_data(name, err);
    AUTO(string_list) files = {0};
    bool written = starter && contents_list(starter, &files, err);
    for (size_t i = 0; written && i < files.count; i++)
        written = copy_file(starter, files.items[i], folder, err);
    if (written)
        print_next_steps(game, word, folder);
    return written;
}

int command_new(int argc, char **argv)
{
    const struct cli_syntax syntax = {
        .command = "player new",
        .arguments = "GAME LANGUAGE DIR",
        .summary = "Writes a bot that plays at once into a new folder. LANGUAGE is python, r, java "
                   "or c.\nGAME is a built-in game, or the path of one that staff wrote.",
        .example = "player new cachex python my_team",
    };
    AUTO(string_list) words = {0};
    struct error err;
    bool done = cli_parse(&syntax, argc, argv, &words, &err) &&
                ((words.count == 3 && *words.items[2]) ||
                 cli_refuse(&syntax, &err, "name a game, a language and a folder")) &&
                write_starter(&words, &err);
    return cli_exit_status(done, &err);
}
