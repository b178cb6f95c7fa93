#include "referee/course/partners.h"

#include "common/base/text.h"

#include <jansson.h>
#include <stdlib.h>

static void replace_text(char **text, const char *replacement)
{
    char *copy = alloc_text(replacement);
    free(*text);
    *text = copy;
}

static void give_row(struct upload *upload, struct student *student, struct class_row *row)
{
    student->row = row;
    row->is_claimed = true;
    bool is_whole_team = !upload->tag && row->first_in_team == row && !row->next_in_team;
    if (!upload->is_named && (*row->name || is_whole_team))
        replace_text(&student->name, *row->name ? row->name : row->team);
    if (*row->id && strcmp(student_id_key(row->id), student_id_key(student->id)) != 0)
        replace_text(&student->id, row->id);
}

static bool has_student(const struct upload *upload, const struct class_row *row, const char *id)
{
    for (size_t i = 0; i < upload->student_count; i++) {
        const struct student *student = &upload->students[i];
        if ((row && student->row == row) || (*id && strcmp(student->id, id) == 0))
            return true;
    }
    return false;
}

static void add_team(struct upload *upload, struct class_row *first)
{
    for (struct class_row *row = first; row; row = row->next_in_team) {
        const char *name = *row->file ? row->file : *row->id ? row->id : row->team;
        if (!row->is_excluded && !has_student(upload, row, row->id))
            give_row(upload, upload_add_student(upload, name, "", row->email), row);
    }
}

/* Moodle gives a group's folder the group's id, which some participant may have too. */
static bool take_as_group(struct upload *upload, struct class_list *list)
{
    if (!upload->tag || upload->student_count > 1 || upload->is_from_contest)
        return false;
    struct class_row *team = class_list_find_group(list, upload->name);
    const struct class_row *row = class_list_find_student(list, upload->students[0].id, "");
    if (!team || (row && text_same_letters(row->name, upload->name)))
        return false;
    student_free(&upload->students[--upload->student_count]);
    add_team(upload, team);
    return true;
}

/* Whether another who handed in has a name of the same letters. */
static bool has_namesake(const struct student *student, const json_t *owners)
{
    AUTO_FREE char *letters = text_fold_letters(student->name);
    return json_is_null(json_object_get(owners, letters));
}

/* Who has each name, or null for a name that several have. */
static json_t *index_names(const struct uploads *uploads)
{
    json_t *owners = json_object();
    for (size_t i = 0; i < uploads->count; i++) {
        for (size_t j = 0; j < uploads->items[i]->student_count; j++) {
            const struct student *student = &uploads->items[i]->students[j];
            char *letters = text_fold_letters(student->name);
            const json_t *earlier = json_object_get(owners, letters);
            const char *owner = uploads->items[i]->is_from_contest ? student->name : student->id;
            bool is_shared = earlier && (json_is_null(earlier) ||
                                         strcmp(json_string_value(earlier), owner) != 0);
            json_object_set_new_nocheck(owners, letters,
                                        is_shared ? json_null() : json_string_nocheck(owner));
            free(letters);
        }
    }
    return owners;
}

static bool share_a_word(const char *one, const char *other)
{
    AUTO(string_list) words = string_list_split(one, ' ');
    AUTO(string_list) others = string_list_split(other, ' ');
    for (size_t i = 0; i < words.count * others.count; i++) {
        if (text_same_letters(words.items[i / others.count], others.items[i % others.count]))
            return true;
    }
    return false;
}

/* A Moodle folder of quite another name may be a group's, whose id is no participant's. */
static bool hold_if_group(struct upload *upload, const struct class_row *row)
{
    bool is_moodles = upload->tag && !upload->sequence && !upload->submitted;
    bool is_anonymous = text_starts_with(upload->name, "Participant");
    if (!is_moodles || is_anonymous || !*row->name || share_a_word(upload->name, row->name))
        return false;
    if (!upload->problem)
        upload->problem = alloc_printf(
            "its id is that of a student with another name; if it is a group, give its members "
            "the `team` \"%s\" in the class list, and otherwise mend the `name`",
            upload->name);
    return true;
}

/* Never by the file's name, which is the team's own choice and could be a classmate's. */
static struct class_row *find_member(struct upload *upload, const struct student *student,
                                     const struct class_list *list, const json_t *owners)
{
    struct class_row *by_key = class_list_find_key(list, student->name);
    struct class_row *by_name =
        has_namesake(student, owners) ? NULL : class_list_find_person(list, student->name);
    if (!by_key || !by_name || by_key == by_name)
        return by_key ? by_key : by_name;
    if (!upload->problem)
        upload->problem = alloc_printf("%s is one student's name, and another's id or login; tell "
                                       "them apart in the class list",
                                       student->name);
    return NULL;
}

static struct class_row *find_without_id(struct upload *upload, const struct student *student,
                                         const struct class_list *list, const json_t *owners)
{
    if (upload->is_from_contest)
        return find_member(upload, student, list, owners);
    struct class_row *row = NULL;
    for (size_t i = 0; !row && upload->student_count == 1 && i < upload->paths.count; i++)
        row = class_list_find_file(list, upload->paths.items[i]);
    if (row || !upload->tag || has_namesake(student, owners))
        return row;
    /* A row that is tied to another id or file is a namesake's. */
    row = class_list_find_person(list, student->name);
    return row && !*row->id && !*row->file ? row : NULL;
}

static void find_rows(struct upload *upload, struct class_list *list, const json_t *owners)
{
    if (upload->paths.count == 0 || list->count == 0 || take_as_group(upload, list))
        return;
    for (size_t i = 0; i < upload->student_count; i++) {
        struct student *student = &upload->students[i];
        struct class_row *row = class_list_find_student(list, student->id, student->email);
        if (row && hold_if_group(upload, row))
            continue;
        row = row ? row : find_without_id(upload, student, list, owners);
        if (row)
            give_row(upload, student, row);
        else
            error_warn("the %s has no row for %s, so it plays under its own name",
                       list->table.path ? "class list" : "gradebook",
                       upload->tag ? student->name : upload->names.items[0]);
    }
}

/* Returns whether anybody is left. */
static bool drop_excluded(struct upload *upload, struct uploads *left)
{
    size_t kept = 0;
    for (size_t i = 0; i < upload->student_count; i++) {
        struct student *student = &upload->students[i];
        if (!student->row || !student->row->is_excluded) {
            upload->students[kept++] = *student;
            continue;
        }
        upload_add_student(uploads_add(left, student->name), student->name, student->id, "");
        student_free(student);
    }
    upload->student_count = kept;
    return kept > 0;
}

static void apply_rows(struct upload *upload)
{
    int64_t listed_time = 0;
    for (size_t i = 0; i < upload->student_count; i++) {
        const struct class_row *row = upload->students[i].row;
        if (row && *row->team && !upload->is_from_contest)
            replace_text(&upload->team, row->first_in_team->team);
        if (row && row->submitted > listed_time)
            listed_time = row->submitted;
    }
    if (listed_time)
        upload->submitted = listed_time;
}

static size_t find_root(size_t *parents, size_t index)
{
    while (parents[index] != index) {
        parents[index] = parents[parents[index]];
        index = parents[index];
    }
    return index;
}

/* Joins the upload to the first that had this key. The root of a set is its first member. */
static void join(json_t *firsts, const char *key, size_t *parents, size_t index)
{
    const json_t *first = json_object_get(firsts, key);
    if (!first) {
        json_object_set_new_nocheck(firsts, key, json_integer((json_int_t)index));
        return;
    }
    size_t one = find_root(parents, (size_t)json_integer_value(first));
    size_t other = find_root(parents, index);
    parents[one > other ? one : other] = one > other ? other : one;
}

static size_t *find_sets(const struct uploads *uploads)
{
    size_t *parents = alloc_zeroed(uploads->count + 1, sizeof *parents);
    json_t *ids = json_object();
    json_t *teams = json_object();
    for (size_t i = 0; i < uploads->count; i++) {
        const struct upload *upload = uploads->items[i];
        parents[i] = i;
        if (upload->is_named)
            continue;
        if (upload->team)
            join(teams, upload->team, parents, i);
        for (size_t j = 0; j < upload->student_count; j++) {
            if (*upload->students[j].id)
                join(ids, upload->students[j].id, parents, i);
        }
    }
    json_decref(ids);
    json_decref(teams);
    return parents;
}

static bool have_same_files(const struct upload *one, const struct upload *other)
{
    char hashes[2][DIGEST_TEXT_SIZE];
    return upload_hash(one, hashes[0]) && upload_hash(other, hashes[1]) &&
           strcmp(hashes[0], hashes[1]) == 0;
}

/* Above 0 if `next` is the later one, and 0 if nothing tells. */
static int64_t compare_times(const struct upload *next, const struct upload *held)
{
    if (next->is_picked != held->is_picked)
        return next->is_picked ? 1 : -1;
    if (next->submitted && held->submitted && next->submitted != held->submitted)
        return next->submitted - held->submitted;
    if (next->sequence && held->sequence && next->sequence != held->sequence)
        return next->sequence - held->sequence;
    /* One student in two downloads: they are given in the order in which they were made. */
    return next->tag && has_student(held, NULL, next->students[0].id);
}

/* Returns the one that stays. */
static struct upload *merge(struct upload *held, struct upload *next, struct uploads *left)
{
    int64_t order = compare_times(next, held);
    struct upload *kept = order > 0 ? next : held;
    struct upload *older = order > 0 ? held : next;
    if (held->is_picked && next->is_picked && !kept->problem)
        kept->problem = alloc_text("two of its submissions are given; name them, with NAME=BOT");
    if (order == 0 && !kept->problem && !have_same_files(held, next))
        kept->problem = alloc_printf(
            "%s and %s handed in different files; give their times in the class list's column "
            "`submitted`, to say which is the later",
            held->students[0].name, next->students[0].name);
    /* Two submissions of one contest's team: its members may have no row or id to be known by. */
    bool is_same_team =
        kept->is_from_contest && older->is_from_contest && strcmp(kept->team, older->team) == 0;
    for (size_t i = 0; !is_same_team && i < older->student_count; i++) {
        const struct student *student = &older->students[i];
        if (!has_student(kept, student->row, student->id))
            upload_add_student(kept, student->name, student->id, student->email)->row =
                student->row;
    }
    if (older->team && !kept->team)
        kept->team = alloc_text(older->team);
    uploads_adopt(left, older);
    return kept;
}

/* A contest's roster made its teams, and may have changed since the class list was written. */
static void hold_if_partner_is_missing(struct upload *upload, const struct class_row *row)
{
    for (const struct class_row *other = row->first_in_team; other; other = other->next_in_team) {
        if (!upload->problem && !other->is_excluded && !has_student(upload, other, ""))
            upload->problem = alloc_printf(
                "the class list has %s in a team with %s, and the contest's roster does not; make "
                "them agree, or leave out the list's `team`",
                class_row_label(row), class_row_label(other));
    }
}

/* Partners who handed in nothing get the mark too. The choice of whoever handed it in comes first.
 */
static void complete(struct upload *upload)
{
    /* The time of a partner's earlier upload does not say how late this one is. */
    size_t first_timed = upload->is_late ? upload->student_count : 0;
    for (size_t i = 0; i < upload->student_count; i++) {
        const struct class_row *row = upload->students[i].row;
        if (row && !upload->choice && *row->package) {
            upload->choice = alloc_text(row->package);
            upload->how_chosen = "chosen in the class list";
        }
        if (row && !upload->submitted && i >= first_timed)
            upload->submitted = row->submitted;
        if (!row || upload->is_named)
            continue;
        if (upload->is_from_contest)
            hold_if_partner_is_missing(upload, row);
        else
            add_team(upload, row->first_in_team);
    }
}

void partners_settle(struct uploads *uploads, struct class_list *list, struct uploads *left)
{
    json_t *owners = index_names(uploads);
    size_t kept = 0;
    for (size_t i = 0; i < uploads->count; i++) {
        struct upload *upload = uploads->items[i];
        find_rows(upload, list, owners);
        if (drop_excluded(upload, left)) {
            apply_rows(upload);
            uploads->items[kept++] = upload;
        } else {
            uploads_adopt(left, upload);
        }
    }
    uploads->count = kept;
    json_decref(owners);

    size_t *parents = find_sets(uploads);
    for (size_t i = 0; i < uploads->count; i++) {
        size_t root = find_root(parents, i);
        if (root != i)
            uploads->items[root] = merge(uploads->items[root], uploads->items[i], left);
    }
    kept = 0;
    for (size_t i = 0; i < uploads->count; i++) {
        if (parents[i] == i) {
            complete(uploads->items[i]);
            uploads->items[kept++] = uploads->items[i];
        }
    }
    uploads->count = kept;
    free(parents);
}
