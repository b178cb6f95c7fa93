#include "referee/grading/marks.h"

#include "common/base/text.h"
#include "protocol/fields.h"
#include "protocol/result.h"

#include <math.h>
#include <stdlib.h>

enum {
    NOTE_MAX_BYTES = 300,
};

static bool lists(const json_t *array, const char *word)
{
    for (size_t i = 0; i < json_array_size(array); i++) {
        const char *item = json_string_value(json_array_get(array, i));
        if (item && strcmp(item, word) == 0)
            return true;
    }
    return false;
}

static bool was_unconfined(const json_t *record, unsigned seat)
{
    const json_t *layers = json_object_get(json_object_get(record, "measured"), "confinement");
    const json_t *entry = json_array_get(json_object_get(record, "entries"), seat);
    const char *language = fields_text(entry, "language");
    bool ran_its_own_code = language && strcmp(language, "house") != 0;
    return ran_its_own_code && !(lists(layers, "landlock") && lists(layers, "seccomp"));
}

static bool find_fault(const struct seat_result *own, struct buffer *cause)
{
    if (own->verdict != VERDICT_OK)
        buffer_printf(cause, "%s, %s", verdict_name(own->verdict), own->detail ? own->detail : "");
    return cause->length > 0;
}

static bool has_forfeit(const struct result *result)
{
    bool found = false;
    for (unsigned seat = 0; seat < result->players; seat++)
        found |= result->seats[seat].verdict != VERDICT_OK;
    return found;
}

bool marks_judge(const struct scheme *scheme, const struct scheme_game *game, const json_t *record,
                 struct marked_game *marked, struct error *err)
{
    struct result result;
    const char *id = fields_text(record, "match");
    if (!result_read(json_object_get(record, "result"), &result, err))
        return false;
    if (!id || result_is_void(&result) || result.players != scheme->game->players(&game->settings))
        return error_set(err, ERROR_INPUT, "it is not the record of a finished match");

    *marked = (struct marked_game){.ending = scheme_find_ending(scheme->game, result.reason)};
    text_copy(marked->id, sizeof marked->id, id);
    marked->was_unconfined = was_unconfined(record, game->seat);
    for (unsigned seat = 0; seat < result.players; seat++)
        marked->winners += result_is_winner(&result, seat);

    struct buffer cause = {0};
    if (find_fault(&result.seats[game->seat], &cause))
        marked->fate = FATE_FAULT;
    else if (has_forfeit(&result))
        marked->fate = FATE_OPPONENT_FORFEIT;
    else if (!result_is_winner(&result, game->seat))
        marked->fate = FATE_LOST;
    else
        marked->fate = marked->winners > 1 ? FATE_DRAWN : FATE_WON;
    marked->cause = cause.length > 0 ? buffer_take(&cause) : NULL;
    return true;
}

static void count_fate(struct fate_counts *tally, const struct marked_game *game)
{
    tally->games++;
    tally->fates[game->fate]++;
    tally->draws[game->ending] += game->fate == FATE_DRAWN;
}

static double worth(const struct scheme *scheme, enum basis basis, const struct marked_game *game)
{
    if (basis == BASIS_FINISHING)
        return game->fate != FATE_FAULT;
    if (game->fate != FATE_DRAWN)
        return game->fate == FATE_WON || game->fate == FATE_OPPONENT_FORFEIT;
    int64_t draw = scheme->draw_worth[game->ending];
    return draw == SCHEME_DRAW_SPLIT ? 1.0 / game->winners : (double)draw / MARK_UNIT;
}

static void count_games(const struct scheme *scheme, size_t index, const struct mark_sheet *sheet,
                        struct part_mark *part)
{
    enum basis basis = scheme->parts[index].basis;
    for (size_t i = 0; i < scheme->game_count; i++) {
        const struct marked_game *game = &sheet->games[i];
        if (basis == BASIS_WINS && scheme->games[i].part != index)
            continue;
        count_fate(&part->tally, game);
        if (game->fate == FATE_OPPONENT_FORFEIT && scheme->on_opponent_forfeit != FORFEIT_WIN)
            continue;
        part->counted++;
        part->earned += worth(scheme, basis, game);
    }
    bool is_short = part->counted < part->tally.games;
    part->is_held = part->counted == 0 || (is_short && scheme->on_opponent_forfeit == FORFEIT_HOLD);
}

/* A rule counts only when it is broken: a bot that never moves keeps them all. */
static void count_check_results(const struct mark_sheet *sheet, struct part_mark *part)
{
    for (size_t i = 0; i < sheet->check_result_count; i++) {
        const struct marked_check_result *check_result = &sheet->check_results[i];
        part->counted += check_result->is_scenario || !check_result->passed;
        part->earned += check_result->is_scenario && check_result->passed;
    }
}

static struct part_mark mark_part(const struct scheme *scheme, size_t index,
                                  const struct mark_sheet *sheet)
{
    const struct scheme_part *wanted = &scheme->parts[index];
    struct part_mark part = {0};
    if (wanted->basis == BASIS_MANUAL)
        return part;
    if (basis_is_check(wanted->basis))
        count_check_results(sheet, &part);
    else
        count_games(scheme, index, sheet, &part);
    bool has_failed = wanted->basis == BASIS_CHECK && part.earned < part.counted;
    /* The nudge rounds an exact half upwards, whichever way the sum of thirds fell. */
    if (part.counted > 0 && !part.is_held && !has_failed)
        part.mark = llround((double)wanted->marks * part.earned / part.counted + 1e-6);
    return part;
}

static void add_to_note(struct buffer *note, const char *lead, const char *text)
{
    char line[NOTE_MAX_BYTES];
    text_copy(line, sizeof line, text);
    buffer_printf(note, "%s%s", note->length ? "; " : "", lead);
    text_append_printable(note, line, strcspn(line, "\n"), TEXT_ONE_LINE);
}

static void note_forfeits(const struct scheme *scheme, const struct mark_sheet *sheet,
                          struct buffer *note)
{
    unsigned count = sheet->tally.fates[FATE_OPPONENT_FORFEIT];
    const char *effect = scheme->on_opponent_forfeit == FORFEIT_WIN ? "counted as won" : "left out";
    if (count > 0)
        buffer_printf(note, "an opponent forfeited in %u game%s: %s", count, count == 1 ? "" : "s",
                      sheet->is_held ? "no mark yet" : effect);
}

static void note_faults(const struct scheme *scheme, const struct mark_sheet *sheet,
                        struct buffer *note)
{
    char lead[64];
    unsigned count = sheet->tally.fates[FATE_FAULT];
    snprintf(lead, sizeof lead, count == 1 ? "%u fault: " : "%u faults, the first: ", count);
    for (size_t i = 0; i < scheme->game_count; i++) {
        if (sheet->games[i].fate == FATE_FAULT) {
            add_to_note(note, lead, sheet->games[i].cause);
            return;
        }
    }
}

static void note_check_results(const struct mark_sheet *sheet, struct buffer *note)
{
    for (size_t i = 0; i < sheet->check_result_count; i++) {
        if (!sheet->check_results[i].passed) {
            add_to_note(note, "fails the check: ", sheet->check_results[i].title);
            return;
        }
    }
}

static void hold_all(const struct scheme *scheme, struct mark_sheet *sheet)
{
    sheet->is_held = true;
    for (size_t i = 0; i < scheme->part_count; i++)
        sheet->parts[i].is_held = true;
    struct buffer note = {0};
    add_to_note(&note, MARKS_HELD_NOTE, sheet->hold_reason);
    sheet->note = buffer_take(&note);
}

void marks_add_up(const struct scheme *scheme, struct mark_sheet *sheet)
{
    sheet->parts = alloc_zeroed(scheme->part_count, sizeof *sheet->parts);
    if (sheet->hold_reason) {
        hold_all(scheme, sheet);
        return;
    }
    for (size_t i = 0; i < scheme->game_count; i++) {
        count_fate(&sheet->tally, &sheet->games[i]);
        sheet->was_unconfined |= sheet->games[i].was_unconfined;
    }
    for (size_t i = 0; i < scheme->part_count; i++) {
        sheet->parts[i] = mark_part(scheme, i, sheet);
        sheet->mark += sheet->parts[i].mark;
        sheet->is_held |= sheet->parts[i].is_held && scheme->parts[i].marks > 0;
    }

    struct buffer note = {0};
    note_forfeits(scheme, sheet, &note);
    if (sheet->problem)
        add_to_note(&note, "cannot be loaded: ", sheet->problem);
    else
        note_faults(scheme, sheet, &note);
    note_check_results(sheet, &note);
    if (sheet->was_unconfined)
        add_to_note(&note, "", "played without the full sandbox");
    if (sheet->how_chosen && sheet->bot) {
        add_to_note(&note, "marked ", sheet->bot);
        buffer_printf(&note, ", %s", sheet->how_chosen);
    }
    sheet->note = buffer_take(&note);
}

void mark_sheet_free(const struct scheme *scheme, struct mark_sheet *sheet)
{
    for (size_t i = 0; sheet->games && i < scheme->game_count; i++)
        free(sheet->games[i].cause);
    for (size_t i = 0; i < sheet->check_result_count; i++) {
        free(sheet->check_results[i].title);
        free(sheet->check_results[i].cause);
        free(sheet->check_results[i].match);
    }
    free(sheet->games);
    free(sheet->check_results);
    free(sheet->parts);
    free(sheet->note);
    free(sheet->same_as);
    *sheet = (struct mark_sheet){0};
}
