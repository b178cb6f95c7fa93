/* A tournament, from its entries to its standings. */
#include "common/games/registry.h"
#include "referee/store/browse.h"
#include "referee/tournament/seeding.h"
#include "referee/tournament/tournament_terms.h"

#include <math.h>
#include <stdlib.h>

static bool feed_sprt(struct tournament_run *run, const struct outcome *outcome)
{
    struct sprt_watch *sprt = &CONTAINER_OF(run, struct tournament, run)->config->sprt;
    sprt_watch_add(sprt, outcome);
    return sprt->decision == SPRT_UNDECIDED;
}

static bool play_sprt(struct tournament *tournament, struct error *err)
{
    struct tournament_run *run = &tournament->run;
    struct sprt_watch *sprt = &tournament->config->sprt;
    sprt->candidate = tournament->first->stored_id;
    run->on_outcome = feed_sprt;
    return store_each_outcome(run->store, run->game->name, sprt_watch_add, sprt, err) &&
           (sprt->decision != SPRT_UNDECIDED || run_play(run, err));
}

/* For the page and the report. An empty one stands for none. */
static bool note_decision(struct store *store, const char *decision, struct error *err)
{
    AUTO_FREE char *noted = NULL;
    return store_get_note(store, STORE_DECISION_NOTE, &noted, err) &&
           (strcmp(noted ? noted : "", decision) == 0 ||
            store_set_note(store, STORE_DECISION_NOTE, decision, err));
}

static bool show_decision(struct tournament *tournament, struct error *err)
{
    struct tournament_config *config = tournament->config;
    AUTO(buffer) text = {0};
    sprt_watch_describe(&config->sprt, tournament->first->name, &text);
    fflush(stdout);
    fprintf(standings_prints_data(&config->standings) ? stderr : stdout, "\n%s",
            buffer_text(&text));
    return note_decision(tournament->run.store, buffer_text(&text), err);
}

static bool plan_gradebook(struct tournament *tournament, struct error *err)
{
    const struct tournament_config *config = tournament->config;
    const struct gradebook_config *gradebook = &config->run.entrants.gradebook;
    if (gradebook->out_path && (config->standings.prize <= 0 || config->run.shard.count > 0))
        return error_set(err, ERROR_INPUT,
                         "--gradebook-out writes each entry's part of --share POINTS, once the "
                         "whole tournament is played; give that, and no --shard");
    return gradebook_plan(gradebook, &tournament->run.outputs, err);
}

/* Each partner gets the whole of their entry's share. */
static bool fill_gradebook(const struct tournament *tournament, struct error *err)
{
    const struct tournament_run *run = &tournament->run;
    const struct gradebook_config *gradebook = &run->config->entrants.gradebook;
    struct standings standings;
    if (!gradebook->out_path || !standings_load(run->store, run->game->name, &standings, err))
        return !gradebook->out_path;
    struct gradebook_marks marks = {0};
    for (size_t i = 0; i < standings.count; i++) {
        const struct entrant *entrant = entrants_find(&run->entrants, standings.rows[i].name);
        const struct upload *upload = entrant ? entrant->upload : NULL;
        double share = standings_share(&standings, i, tournament->config->standings.prize);
        for (size_t j = 0; upload && upload->paths.count > 0 && j < upload->student_count; j++) {
            marks.items = alloc_resize(marks.items, marks.count + 1, sizeof *marks.items);
            marks.items[marks.count++] =
                (struct gradebook_mark){upload->students[j].name, upload->students[j].row,
                                        .mark = llround(share * MARK_UNIT)};
        }
    }
    bool is_filled = gradebook_write(gradebook, &run->entrants.class_list, &marks, err);
    free(marks.items);
    standings_free(&standings);
    return is_filled;
}

static bool play_and_show(struct tournament *tournament, struct error *err)
{
    struct tournament_config *config = tournament->config;
    struct tournament_run *run = &tournament->run;
    bool has_sprt = config->sprt.is_wanted;
    bool is_finished = note_decision(run->store, "", err) &&
                       (has_sprt ? play_sprt(tournament, err) : run_play(run, err)) &&
                       run_check_all_played(run, err) &&
                       standings_show(run->store, run->game, &config->standings, err) &&
                       fill_gradebook(tournament, err) &&
                       (!has_sprt || show_decision(tournament, err));
    return run_end_page(run, is_finished, err);
}

/* A knockout that is given no entries takes those of its seeding. */
static bool gather(struct tournament *tournament, const struct string_list *words,
                   struct error *err)
{
    const struct tournament_config *config = tournament->config;
    struct tournament_run *run = &tournament->run;
    AUTO(seeding) seeding = {0};
    run_add_input(run, config->seeding_path);
    bool is_gathered =
        !config->seeding_path || seeding_read(config->seeding_path, run->game, &seeding, err);
    unsigned top = config->top < UINT32_MAX ? (unsigned)config->top : UINT32_MAX;
    size_t stored = top > 0 && top < seeding.words.count ? top : seeding.words.count;
    bool has_entries = words->count > 1 || config->run.entrants.folders.count > 0;
    is_gathered =
        is_gathered && run_gather(run, has_entries ? words->items + 1 : seeding.words.items,
                                  has_entries ? words->count - 1 : stored, err);
    if (is_gathered && config->format == &knockout_format)
        tournament->rounds.seeds = seeding_apply(&seeding, top, &run->entrants);
    return is_gathered;
}

bool tournament_hold(struct tournament_config *config, const struct string_list *words,
                     struct error *err)
{
    const struct game *game = game_find(words->items[0], err);
    if (!game)
        return false;
    if ((config->is_gauntlet || config->sprt.is_wanted) && words->count == 1)
        return error_set(err, ERROR_INPUT, "name the bot under test as the first BOT");
    struct tournament tournament = {
        .config = config,
        .run = {.config = &config->run, .game = game, .libraries = &config->libraries},
    };
    run_add_input(&tournament.run, config->settings.config_path);
    standings_plan_outputs(&config->standings, &tournament.run.outputs);
    bool done = setting_variants_expand(&config->settings, game, &tournament.variants, err) &&
                tournament_check_rounds(&tournament, err) && plan_gradebook(&tournament, err) &&
                gather(&tournament, words, err) &&
                gradebook_check(&config->run.entrants.gradebook,
                                &tournament.run.entrants.class_list, 0, err) &&
                tournament_check(&tournament, err) && tournament_plan(&tournament, err) &&
                (config->run.dry_run || play_and_show(&tournament, err));
    rounds_free(&tournament.rounds);
    schedule_free(&tournament.schedule);
    setting_variants_free(&tournament.variants);
    run_close(&tournament.run);
    return done;
}
