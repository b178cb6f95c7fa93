/* The scheme's games, once for each student. */
#include "referee/grading/grade.h"

#include "common/base/files.h"
#include "common/entry/house.h"

/* From the scheme's own folder, and with either kind of slash. */
static char *locate_private_bot(const char *scheme_path, const char *written)
{
    AUTO_FREE char *folder = path_parent(scheme_path);
    /* From "./", so that a "=" in a folder's name is not read as NAME=. */
    const char *start = folder[0] == '/' ? "" : "./";
    char *path =
        written[0] == '/' ? alloc_text(written) : alloc_printf("%s%s/%s", start, folder, written);
    for (char *slash = path + strlen(path) - strlen(written); (slash = strchr(slash, '\\'));)
        *slash = '/';
    return path;
}

/* No file's name holds a "/", so a student may be called `random`, or anything else. */
static bool add_opponent(struct grading *grading, const struct scheme_opponent *opponent,
                         struct error *err)
{
    struct tournament_run *run = &grading->run;
    const char *kind = opponent->path ? "staff" : "house";
    AUTO_FREE char *bot = opponent->path ? locate_private_bot(grading->scheme_path, opponent->path)
                                         : alloc_printf(HOUSE_PREFIX "%s", opponent->name);
    bool added = true;
    for (unsigned copy = 1; added && copy <= opponent->copies; copy++) {
        AUTO_FREE char *name = copy == 1 ? alloc_printf("%s/%s", kind, opponent->name)
                                         : alloc_printf("%s/%s/%u", kind, opponent->name, copy);
        added = entrants_add_opponent(&run->entrants, &run->host, run->game, name, bot, err);
    }
    if (!added)
        return error_prefix(err, "%s: line %u", grading->scheme_path, opponent->line);
    const struct entrants *entrants = &run->entrants;
    if (opponent->copies > 0)
        host_hide(&run->host, entrants->items[entrants->count - 1].entry->source);
    return true;
}

bool grade_add_opponents(struct grading *grading, struct error *err)
{
    const struct scheme *scheme = &grading->scheme;
    grading->first_copy = alloc_zeroed(scheme->opponent_count, sizeof *grading->first_copy);
    for (size_t i = 0; i < scheme->opponent_count; i++) {
        const struct scheme_opponent *opponent = &scheme->opponents[i];
        grading->first_copy[i] = grading->run.entrants.count;
        if (opponent->copies == 0)
            error_warn("%s: line %u: no game is played against %s", grading->scheme_path,
                       opponent->line, opponent->name);
        if (!add_opponent(grading, opponent, err))
            return false;
    }
    return true;
}

/*
 * Nothing of the student goes in, so all get the same luck. Nor does the seat, so that the seats of
 * one round share their dice; nor the part, so that a new name or weight replays nothing.
 */
static void derive_seed(const struct grading *grading, const struct scheme_game *game,
                        char seed[static DICE_SEED_SIZE])
{
    const struct scheme *scheme = &grading->scheme;
    AUTO(buffer) purpose = {0};
    buffer_printf(&purpose, "grade\n%s\n%u\n", scheme->opponents[game->opponent].name, game->round);
    settings_write(scheme->game, &game->settings, &purpose);
    dice_derive_seed(grading->run.seed, buffer_text(&purpose), seed);
}

static void get_fixture(const struct fixture_list *list, size_t index, struct fixture *fixture)
{
    const struct grading *grading = CONTAINER_OF(list, struct grading, fixtures);
    const struct scheme *scheme = &grading->scheme;
    const struct scheme_game *game = &scheme->games[index % scheme->game_count];
    *fixture = (struct fixture){.game = scheme->game, .settings = &game->settings};
    memcpy(fixture->seed, grading->seeds[index % scheme->game_count], DICE_SEED_SIZE);
    uint32_t next_copy = grading->first_copy[game->opponent];
    for (unsigned seat = 0; seat < fixture_players(fixture); seat++) {
        bool is_student = seat == game->seat;
        struct budget_flags flags =
            grade_budget_flags(is_student ? game->budget : game->opponent_budget);
        fixture->seats[seat] = is_student ? (uint32_t)(index / scheme->game_count) : next_copy++;
        fixture->budgets[seat] = budget_flags_resolve(&flags, 0, scheme->game, &game->settings);
    }
}

void grade_list_fixtures(struct grading *grading)
{
    const struct scheme *scheme = &grading->scheme;
    grading->seeds = alloc_zeroed(scheme->game_count, sizeof *grading->seeds);
    for (size_t i = 0; i < scheme->game_count; i++)
        derive_seed(grading, &scheme->games[i], grading->seeds[i]);
    grading->fixtures = (struct fixture_list){grading->students * scheme->game_count, get_fixture};
}
