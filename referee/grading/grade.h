/* Marking a class: a tournament run whose fixtures come from a scheme. */
#pragma once

#include "protocol/budget_flags.h"
#include "protocol/setting_flags.h"
#include "referee/grading/marks_write.h"
#include "referee/tournament/run.h"

enum {
    GRADE_SCHEME_MAX_BYTES = 256 * 1024,
};

struct grade_config {
    const char *scheme_path;
    bool print_scheme;
    const char *csv_path;
    const char *feedback_path;
    const char *gradescope_path;
    bool has_replays;
    bool json;
    struct run_config run;
    struct setting_flags settings;
    struct budget_flags budgets;
};

struct grading {
    struct grade_config *config;
    struct tournament_run run;
    struct scheme scheme;
    char *scheme_path;
    char *feedback_path;

    unsigned students;    /* the first so many of the entrants; the opponents follow */
    uint32_t *first_copy; /* for each of the scheme's opponents, its place in the entrants */
    char (*seeds)[DICE_SEED_SIZE]; /* for each of the scheme's games */
    struct fixture_list fixtures;  /* each student's games in turn */
};

/* Marks a class, from its entries to its pages. `words` are the game and then the BOTs. */
bool grade_class(struct grade_config *config, const struct game *game,
                 const struct string_list *words, struct error *err);

/* grade_scheme.c */

/* The file that holds the game's default scheme. The caller frees it. */
char *grade_default_scheme(const struct game *game, struct error *err);
/* Reads the file at grading->scheme_path, and lays the command line's flags over it. */
bool grade_read_scheme(struct grading *grading, struct error *err);
/* A scheme's budget as the flags that would give it. */
struct budget_flags grade_budget_flags(struct budget budget);

/* grade_fixtures.c */

/* Adds the scheme's opponents to the entrants, after the students. */
bool grade_add_opponents(struct grading *grading, struct error *err);
/* Fills in grading->fixtures, once the seed is settled. */
void grade_list_fixtures(struct grading *grading);

/* grade_check_results.c: how the results of `referee check` are kept in the results file. */

/* From all that can change them: the entry, the scenarios, the budgets and the libraries. */
void grade_checks_key(const struct grading *grading, unsigned student, bool has_failure,
                      char key[static DIGEST_TEXT_SIZE]);
/* Leaves the sheet without check results if none are stored. */
bool grade_checks_load(const struct grading *grading, unsigned student, struct mark_sheet *sheet,
                       struct error *err);

/* grade_checks.c */

/* Checks this shard's students that have no check results yet. A dry run only counts them. */
bool grade_run_checks(struct grading *grading, struct error *err);

/* grade_others.c: marking some of a class takes nothing from the rest. */

/*
 * Lets the stored entries that are not in this run go on counting, unless they were taken out of
 * one of its folders, or its class list excludes or renames them.
 */
bool grade_keep_others(struct grading *grading, struct error *err);
/* Adds to `csv`, this run's marks, the other students' rows of the file that it will replace. */
bool grade_keep_other_rows(const struct grading *grading, struct buffer *csv, struct error *err);

/* grade_best.c */

/* Leaves one sheet for each entry. They must have been added up. */
void grade_keep_best(struct class_marks *marks);

/* grade_copies.c */

void grade_note_moves(const json_t *record, unsigned seat, struct marked_game *game);
/* Fills in each sheet's `same_as`. */
void grade_find_copies(const struct grading *grading, struct class_marks *marks);

/* grade_feedback.c */

/* Both add to the tournament run's plan of outputs: before the entries are gathered, and after. */
bool grade_plan_feedback(struct grading *grading, struct error *err);
bool grade_plan_pages(struct grading *grading, struct error *err);
bool grade_write_feedback(const struct grading *grading, const struct class_marks *marks,
                          struct error *err);

/* grade_outputs.c */

/* Adds to the tournament run's plan of outputs, before the entries are gathered. */
bool grade_plan_outputs(struct grading *grading, struct error *err);
bool grade_write_outputs(const struct grading *grading, const struct class_marks *marks,
                         struct error *err);

/* grade_report.c */

/* Writes the marks and the pages, unless other shards have still to play. */
bool grade_report(const struct grading *grading, struct error *err);
