#include "referee/runner/local_match.h"

#include "common/base/name.h"
#include "common/base/output.h"
#include "referee/rules/source.h"
#include "referee/runner/table_record.h"

const struct cli_option local_match_options[] = {
    {.name = "seed",
     .value_name = "TEXT",
     .help = "decides the dice, the board and the bots' own seeds (default: a random one)",
     .parse = cli_seed,
     .offset = offsetof(struct local_match_config, seed)},
    {.name = "record",
     .value_name = "FILE",
     .help = "write the match's record there; - prints only it",
     .parse = cli_text,
     .offset = offsetof(struct local_match_config, record_path)},
    {.name = "logs",
     .value_name = "DIR",
     .help = "write what each bot printed to DIR/NAME.log",
     .parse = cli_text,
     .offset = offsetof(struct local_match_config, logs_folder)},
    {.name = "json",
     .help = "print only the record",
     .parse = cli_switch,
     .offset = offsetof(struct local_match_config, json)},
    {.name = "freeze",
     .help = "run a private read-only copy of each entry",
     .parse = cli_switch,
     .offset = offsetof(struct local_match_config, freeze)},
    {0},
};

struct play {
    const struct local_match_config *config;
    struct host host;
    unsigned players;
    struct entry *entries[GAME_MAX_PLAYERS];
    const char *names[GAME_MAX_PLAYERS]; /* all different */
    struct string_list claimed_names;
    struct match_watcher *watcher; /* or NULL */
    struct error *err;
    bool succeeded;
};

static void on_begin(struct table *table)
{
    struct play *play = table->owner;
    play->watcher->on_begin(play->watcher, table->match->timeline, play->names);
}

static void on_progress(struct table *table)
{
    struct play *play = table->owner;
    play->watcher->on_progress(play->watcher, table->match->timeline);
}

static void on_output(struct table *table, unsigned seat, struct span output)
{
    struct play *play = table->owner;
    play->watcher->on_output(play->watcher, seat, output);
}

/* A stored name may hold a slash, as a marking's opponents do. */
static char *log_path(const struct play *play, unsigned seat)
{
    const char *folder = play->config->logs_folder;
    char *path = alloc_printf("%s/%.240s.log", folder, play->names[seat]);
    for (char *slash = path + strlen(folder); (slash = strchr(slash + 1, '/'));)
        *slash = '_';
    return path;
}

static bool save_logs(const struct play *play, const struct table *table)
{
    bool saved = true;
    for (unsigned seat = 0; seat < play->players && play->config->logs_folder; seat++) {
        const struct buffer *log = &table->places[seat].log;
        AUTO_FREE char *path = log_path(play, seat);
        saved = output_write(path, OUTPUT_BOT_LOG, log, play->err) && saved;
    }
    return saved;
}

static enum output_kind record_kind(const struct local_match_config *config)
{
    return config->as_stored.match ? OUTPUT_PRIVATE_RECORD : OUTPUT_RECORD;
}

bool local_match_prints_record(const struct local_match_config *config)
{
    return config->json || output_is_standard(config->record_path);
}

static bool save_record(const struct play *play, const struct table *table)
{
    const struct local_match_config *config = play->config;
    AUTO(buffer) record = {0};
    table_write_record(table, &play->host, &record);
    bool saved = output_write(config->record_path, record_kind(config), &record, play->err);
    /* A record that cannot be saved is not lost. */
    if (config->json || !saved)
        fputs(buffer_text(&record), stdout);
    return saved;
}

static void on_done(struct table *table)
{
    struct play *play = table->owner;
    struct result result;
    match_result(table->match, &result);
    if (play->watcher)
        play->watcher->on_end(play->watcher, table->match->timeline, &result);

    bool saved_logs = save_logs(play, table);
    play->succeeded = save_record(play, table) && saved_logs;
    if (!result_is_void(&result))
        return;
    play->succeeded = error_set(play->err, ERROR_SYSTEM, "the match is void: %s", result.detail);
    error_attach_rest(play->err);
}

static void on_stop(struct loop *loop)
{
    tables_void_all(loop, LOOP_STOPPED);
}

static void run_match(struct play *play, struct timeline *timeline)
{
    struct match_watcher *watcher = play->watcher;
    struct table_events events = {
        .on_begin = watcher ? on_begin : NULL,
        .on_progress = watcher ? on_progress : NULL,
        .on_output = watcher && watcher->on_output ? on_output : NULL,
        .on_done = on_done,
    };
    const struct budget_flags *budgets = &play->config->budgets;
    const char *stored = play->config->as_stored.match;
    struct table_plan plan = {
        .match = {.id = stored ? stored : "1", .timeline = timeline, .anonymous = stored != NULL},
        .shows_rules_output = events.on_output != NULL,
        .host = &play->host,
        .events = &events,
        .owner = play,
    };
    for (unsigned seat = 0; seat < play->players; seat++) {
        int64_t wall_ms = budget_list_value(&budgets->wall_ms, seat, NO_LIMIT);
        plan.occupants[seat].entry = play->entries[seat];
        plan.match.seats[seat].name = play->names[seat];
        plan.match.seats[seat].budget =
            play->entries[seat]->is_person
                ? (struct budget){NO_LIMIT, wall_ms, NO_LIMIT}
                : budget_flags_resolve(budgets, seat, timeline->game, &timeline->settings);
    }
    struct loop loop;
    loop_open(&loop, on_stop);
    table_start(&loop, &plan);
    loop_finish(&loop);
}

static bool seat_as_stored(struct play *play, struct error *err)
{
    const struct stored_seating *seating = &play->config->as_stored;
    for (unsigned seat = 0; seating->match && seat < play->players; seat++) {
        const struct entry *entry = play->entries[seat];
        play->names[seat] = seating->names[seat];
        if (seating->hashes[seat] && strcmp(seating->hashes[seat], entry->hash) != 0)
            return error_set(err, ERROR_INPUT,
                             "%s has changed since that match; name the version to play, as %s=BOT",
                             entry->spelled, seating->names[seat]);
        const char *version = seating->interpreter_versions[seat];
        if (version && entry->interpreter_version &&
            strcmp(version, entry->interpreter_version) != 0)
            error_warn("%s played the stored match under version %.40s, and %s is version %s",
                       seating->names[seat], version, entry->interpreter,
                       entry->interpreter_version);
    }
    return true;
}

static bool load_entries(struct play *play, const struct game *game, char *const *bots)
{
    const struct stored_seating *seating = &play->config->as_stored;
    for (unsigned seat = 0; seat < play->players; seat++) {
        struct entry_request request = {
            .game = game,
            .word = bots[seat],
            .may_be_person = true,
            .freeze = play->config->freeze,
            .libraries = seating->match ? seating->libraries[seat] : NULL,
        };
        play->entries[seat] = entry_load(&play->host, &request, play->err);
        if (!play->entries[seat])
            return false;
        play->names[seat] = name_claim(&play->claimed_names, play->entries[seat]->name);
    }
    return seat_as_stored(play, play->err);
}

static bool prepare_outputs(struct play *play, const struct game *game)
{
    const struct local_match_config *config = play->config;
    struct output_plan plan = {0};
    const struct rules_source *rules = rules_source_of(game);
    output_plan_input(&plan, rules ? rules->entry->source : NULL);
    output_plan_input(&plan, config->origin_path);
    output_plan_input(&plan, config->settings_path);
    for (unsigned seat = 0; seat < play->players; seat++)
        output_plan_input(&plan, play->entries[seat]->source);
    output_plan_file(&plan, "--json", config->json ? "-" : NULL, record_kind(config));
    output_plan_file(&plan, "--record", config->record_path, record_kind(config));
    output_plan_file(&plan, "--logfile", config->game_log_path, OUTPUT_GAME_LOG);
    output_plan_folder(&plan, "--logs", config->logs_folder);
    for (unsigned seat = 0; seat < play->players && config->logs_folder; seat++) {
        AUTO_FREE char *path = log_path(play, seat);
        output_plan_file(&plan, "--logs", path, OUTPUT_BOT_LOG);
    }
    return output_plan_check(&plan, play->err) &&
           output_make_folder(config->logs_folder, OUTPUT_BOT_LOG, play->err);
}

/* Once their folders are there. */
static void hide_files(struct play *play)
{
    const struct local_match_config *config = play->config;
    host_hide(&play->host, config->origin_path);
    host_hide(&play->host, config->record_path);
    host_hide(&play->host, config->game_log_path);
    for (unsigned seat = 0; seat < play->players && config->logs_folder; seat++) {
        AUTO_FREE char *path = log_path(play, seat);
        host_hide(&play->host, path);
    }
}

static void warn_of_course_bots(const struct play *play, const struct timeline *timeline)
{
    for (unsigned seat = 0; seat < play->players && timeline_turn(timeline) > 1; seat++) {
        if (play->entries[seat]->is_course_bot)
            error_warn("%s is a course bot. It hears the earlier moves through turn(), but if it "
                       "counts its own action() calls, it will misjudge this position",
                       play->names[seat]);
    }
}

struct timeline *local_match_timeline(const struct local_match_config *config,
                                      const struct game *game, const struct settings *settings)
{
    char random_seed[DICE_SEED_SIZE];
    dice_random_seed(random_seed);
    return timeline_new(game, settings, config->seed ? config->seed : random_seed);
}

bool local_match_play(const struct local_match_config *config, struct timeline *timeline,
                      char *const *bots, struct match_watcher *watcher, struct error *err)
{
    struct play play = {
        .config = config,
        .players = timeline->players,
        .watcher = local_match_prints_record(config) ? NULL : watcher,
        .err = err,
    };
    bool is_ready = budget_flags_check(&config->budgets, timeline->players, err) &&
                    host_open(&play.host, &config->host, err) &&
                    load_entries(&play, timeline->game, bots) &&
                    prepare_outputs(&play, timeline->game);
    if (is_ready) {
        hide_files(&play);
        warn_of_course_bots(&play, timeline);
        run_match(&play, timeline);
    } else {
        timeline_free(timeline);
    }
    for (unsigned seat = 0; seat < play.players; seat++)
        entry_free(play.entries[seat]);
    string_list_free(&play.claimed_names);
    host_close(&play.host);
    return play.succeeded;
}
