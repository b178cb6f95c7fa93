/* From the results file to the marks. */
#include "referee/grading/grade.h"

#include "referee/store/browse.h"

#include <inttypes.h>
#include <stdlib.h>

/* What is not stored, though no entry that it needs is held. */
struct missing {
    size_t games;
    size_t checks;
};

static bool judge_game(const struct grading *grading, const char *id, size_t game,
                       struct marked_game *marked, struct error *err)
{
    struct store *store = grading->run.store;
    AUTO(buffer) text = {0};
    bool loaded = store_get_record(store, id, &text, err);
    json_auto_t *record = json_loads(buffer_text(&text), JSON_ALLOW_NUL, NULL);
    if (loaded && !marks_judge(&grading->scheme, &grading->scheme.games[game], record, marked, err))
        loaded = error_prefix(err, "%s is damaged: match %s", store_path(store), id);
    grade_note_moves(record, grading->scheme.games[game].seat, marked);
    return loaded;
}

static bool load_games(const struct grading *grading, unsigned student, struct mark_sheet *sheet,
                       struct missing *missing, struct error *err)
{
    const struct tournament_run *run = &grading->run;
    size_t each = grading->scheme.game_count;
    sheet->games = alloc_zeroed(each, sizeof *sheet->games);
    for (size_t game = 0; game < each && !sheet->hold_reason; game++) {
        struct fixture fixture;
        char id[STORE_KEY_SIZE];
        int64_t number;
        run_get_fixture(run, student * each + game, &fixture);
        snprintf(id, sizeof id, "%016" PRIx64, fixture.id);
        if (!store_get_number(run->store, id, &number, err) ||
            (number > 0 && !judge_game(grading, id, game, &sheet->games[game], err)))
            return false;
        /* Not the opponent's own reason, which may quote its code. */
        if (number == 0 && fixture_find_held(&fixture, run->entrants.items))
            sheet->hold_reason = "this machine could not run one of its opponents";
        else if (number == 0)
            missing->games++;
    }
    return true;
}

static bool load_sheet(const struct grading *grading, unsigned student, struct mark_sheet *sheet,
                       struct missing *missing, struct error *err)
{
    const struct entrant *entry = &grading->run.entrants.items[student];
    *sheet = (struct mark_sheet){
        .name = entry->name,
        .entrant = student,
        .upload = entry->upload,
        .how_chosen = entry->how_chosen,
        .hash = entry->entry ? entry->hash : NULL,
        .bot = entry->choice,
        .problem = entry->problem,
        .hold_reason = entry->hold_reason,
    };
    if (scheme_has_check(&grading->scheme) && !sheet->problem && !sheet->hold_reason) {
        if (!grade_checks_load(grading, student, sheet, err))
            return false;
        missing->checks += sheet->check_result_count == 0;
    }
    return load_games(grading, student, sheet, missing, err);
}

static void warn_of_forfeits(const struct class_marks *marks, size_t opponent)
{
    const struct scheme *scheme = marks->scheme;
    const struct marked_game *example = NULL;
    size_t count = 0;
    for (size_t student = 0; student < marks->count; student++) {
        for (size_t i = 0; !marks->sheets[student].hold_reason && i < scheme->game_count; i++) {
            const struct marked_game *game = &marks->sheets[student].games[i];
            if (scheme->games[i].opponent == opponent && game->fate == FATE_OPPONENT_FORFEIT &&
                count++ == 0)
                example = game;
        }
    }
    if (example)
        error_warn("%s forfeited %zu of its games, such as match %s",
                   scheme->opponents[opponent].name, count, example->id);
}

static bool check_none_held(const struct class_marks *marks, struct error *err)
{
    for (size_t i = 0; i < marks->scheme->opponent_count; i++)
        warn_of_forfeits(marks, i);
    size_t held = 0;
    bool is_by_forfeit = false;
    for (size_t i = 0; i < marks->student_count; i++) {
        const struct student_mark *student = &marks->students[i];
        if (!student->is_held)
            continue;
        held++;
        is_by_forfeit |= student->sheet->is_held && !student->sheet->hold_reason;
        if (student->hold_reason || student->sheet->hold_reason)
            error_warn("%s: %s", student->name, student->note);
    }
    if (is_by_forfeit)
        error_warn("mend the opponent or its budgets, or write \"opponent-forfeit = %s\" in the "
                   "scheme",
                   marks->scheme->on_opponent_forfeit == FORFEIT_SKIP
                       ? "win"
                       : "skip\" or \"opponent-forfeit = win");
    return held == 0 || error_set(err, ERROR_SYSTEM,
                                  "%zu of %zu marks are held; see to the causes above, and run "
                                  "this again",
                                  held, marks->student_count);
}

static bool fill_gradebook(const struct grading *grading, const struct class_marks *marks,
                           struct error *err)
{
    struct gradebook_marks column = {
        .items = alloc_zeroed(marks->student_count, sizeof *column.items),
        .count = marks->student_count,
        .out_of = scheme_total(marks->scheme),
        .is_partial = grading->run.kept_count > 0 || !grading->config->run.db,
    };
    for (size_t i = 0; i < column.count; i++) {
        const struct student_mark *student = &marks->students[i];
        column.items[i] =
            (struct gradebook_mark){student->name, student->row, student->mark, student->is_held};
    }
    bool is_filled = gradebook_write(&grading->config->run.entrants.gradebook,
                                     &grading->run.entrants.class_list, &column, err);
    free(column.items);
    return is_filled;
}

static bool publish(const struct grading *grading, struct class_marks *marks, struct error *err)
{
    for (size_t i = 0; i < marks->count; i++)
        marks_add_up(marks->scheme, &marks->sheets[i]);
    grade_keep_best(marks);
    grade_find_copies(grading, marks);
    student_marks_settle(marks, &grading->run.entrants.class_list);
    return grade_write_outputs(grading, marks, err) && fill_gradebook(grading, marks, err) &&
           check_none_held(marks, err);
}

/* For a shard that is the expected end, and no failure. */
static bool report_missing(const struct grading *grading, struct missing missing, struct error *err)
{
    if (grading->config->run.shard.count == 0)
        return error_set(err, ERROR_SYSTEM,
                         "no marks were written: %zu games and %zu checks are missing",
                         missing.games, missing.checks);
    fprintf(stderr,
            "No marks were written: %zu games and %zu checks are left to the other shards. Join "
            "them with\n`referee merge`, and run this on the joined file without --shard.\n",
            missing.games, missing.checks);
    return run_check_all_played(&grading->run, err);
}

bool grade_report(const struct grading *grading, struct error *err)
{
    struct class_marks marks = {
        .scheme = &grading->scheme,
        .sheets = alloc_zeroed(grading->students, sizeof *marks.sheets),
        .count = grading->students,
    };
    struct missing missing = {0};
    bool done = true;
    for (unsigned i = 0; done && i < grading->students; i++)
        done = load_sheet(grading, i, &marks.sheets[i], &missing, err);
    if (done && (missing.games > 0 || missing.checks > 0))
        done = report_missing(grading, missing, err);
    else if (done)
        done = publish(grading, &marks, err);
    for (size_t i = 0; i < marks.count; i++)
        mark_sheet_free(marks.scheme, &marks.sheets[i]);
    student_marks_free(&marks);
    free(marks.sheets);
    return done;
}
