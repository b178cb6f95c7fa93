/* The teams and the fixed marks, from the roster, the command line and the results file. */
#include "referee/contest/internal.h"

#include "common/base/text.h"

static const char *const staff_roles[] = {"staff", "teacher", "tutor", "ta", "instructor"};

bool member_is_staff(const struct roster_member *member)
{
    for (size_t i = 0; i < COUNT_OF(staff_roles); i++) {
        if (strcasecmp(member->role, staff_roles[i]) == 0)
            return true;
    }
    return false;
}

/* NULL for staff who are in no team. */
static const char *team_name_of(const struct roster_member *member)
{
    return *member->team ? member->team : member_is_staff(member) ? NULL : member->name;
}

struct team *teams_find(const struct contest *contest, const char *name)
{
    AUTO_FREE char *folded = text_fold_case(name);
    const json_t *slot = json_object_get(contest->slots, folded);
    return slot ? contest->teams[json_integer_value(slot)] : NULL;
}

struct team *teams_of_member(const struct contest *contest, const struct roster_member *member)
{
    const char *name = team_name_of(member);
    return name ? teams_find(contest, name) : NULL;
}

/* Takes over `members`. */
static struct team *add_team(struct contest *contest, const char *name, json_t *members)
{
    struct team *team = alloc_zeroed(1, sizeof *team);
    *team =
        (struct team){.name = alloc_text(name), .slot = contest->team_count++, .members = members};
    contest->teams = alloc_resize(contest->teams, contest->team_count, sizeof(struct team *));
    contest->teams[team->slot] = team;
    AUTO_FREE char *folded = text_fold_case(name);
    json_object_set_new_nocheck(contest->slots, folded, json_integer(team->slot));
    return team;
}

static bool check_member(const struct contest *contest, const struct roster *roster,
                         const struct roster_member *member, struct error *err)
{
    const char *name = team_name_of(member);
    if (*member->role && !member_is_staff(member) && strcasecmp(member->role, "student") != 0)
        return error_set(err, ERROR_INPUT, "a role is `staff`, `student` or empty, not \"%.40s\"",
                         member->role);
    if (!name)
        return true;
    const struct roster_member *namesake = *member->team ? roster_find(roster, name) : NULL;
    if (namesake && !*namesake->team && !member_is_staff(namesake))
        return error_set(err, ERROR_INPUT,
                         "its team is called as %s is, who has none; give them a team too", name);
    if (entrants_find(&contest->run.entrants, name))
        return error_set(err, ERROR_INPUT, "a BOT is called %s too; rename it with NAME=BOT", name);
    return roster_check_name(name, err);
}

static bool check_roster(const struct contest *contest, const struct roster *roster,
                         struct error *err)
{
    for (size_t i = 0; i < roster->count; i++) {
        if (!check_member(contest, roster, &roster->members[i], err))
            return error_prefix(err, "%s: %s", contest->config->network.roster_path,
                                roster->members[i].name);
    }
    return true;
}

/* Adds the roster's new teams. Returns an array with each slot's members by the roster. */
static json_t *list_members(struct contest *contest)
{
    json_t *lists = json_array();
    for (size_t i = 0; i < contest->roster.count; i++) {
        const char *name = team_name_of(&contest->roster.members[i]);
        if (name && !teams_find(contest, name))
            add_team(contest, name, json_array());
    }
    for (uint32_t slot = 0; slot < contest->team_count; slot++)
        json_array_append_new(lists, json_array());
    for (size_t i = 0; i < contest->roster.count; i++) {
        const struct roster_member *member = &contest->roster.members[i];
        const struct team *team = teams_of_member(contest, member);
        if (team)
            json_array_append_new(json_array_get(lists, team->slot), json_string(member->name));
    }
    return lists;
}

/* The team's members as JSON, which the caller frees; or NULL if they have not changed. */
static char *update_members(struct team *team, const json_t *lists)
{
    json_t *members = json_array_get(lists, team->slot);
    if (!team->members || json_equal(members, team->members))
        return NULL;
    json_decref(team->members);
    team->members = json_incref(members);
    return json_dumps(members, JSON_COMPACT);
}

struct members_change {
    struct change change;
    char *members;
};

static bool write_members(struct change *change, struct store *store, struct error *err)
{
    const struct members_change *own = CONTAINER_OF(change, struct members_change, change);
    return store_put_team(store, change->team->name, own->members, err);
}

static void on_members_written(struct change *change)
{
    free(CONTAINER_OF(change, struct members_change, change)->members);
    change_free(change);
}

bool teams_reread_roster(struct contest *contest, json_t *emptied, struct error *err)
{
    AUTO(roster) roster = {0};
    if (!roster_read(contest->config->network.roster_path, &roster, err) ||
        !check_roster(contest, &roster, err))
        return false;
    roster_free(&contest->roster);
    contest->roster = roster;
    roster = (struct roster){0};
    json_auto_t *lists = list_members(contest);
    for (uint32_t slot = 0; slot < contest->team_count; slot++) {
        struct team *team = contest->teams[slot];
        char *members = update_members(team, lists);
        if (!members)
            continue;
        if (team->version && json_array_size(team->members) == 0)
            json_array_append_new(emptied, json_string(team->name));
        struct members_change *own = alloc_zeroed(1, sizeof *own);
        *own = (struct members_change){{write_members, on_members_written, .team = team}, members};
        change_submit(contest, &own->change);
    }
    return true;
}

static bool open_teams(struct contest *contest, struct error *err)
{
    struct store *store = contest->run.store;
    AUTO(string_list) stored = {0};
    bool is_open = store_list_teams(store, &stored, err);
    for (size_t i = 0; i < stored.count; i += 2) {
        json_t *members = json_loads(stored.items[i + 1], 0, NULL);
        add_team(contest, stored.items[i], members ? members : json_array());
    }
    json_auto_t *lists = list_members(contest);
    for (uint32_t slot = 0; is_open && slot < contest->team_count; slot++) {
        struct team *team = contest->teams[slot];
        const struct team_summary *summary = &team->summary;
        AUTO_FREE char *members = update_members(team, lists);
        is_open = (!members || store_put_team(store, team->name, members, err)) &&
                  store_get_team(store, team->name, &team->summary, err) &&
                  store_set_version(store, team->name, summary->entry, err);
        if (summary->entry)
            team_set_version(contest, team, version_new(summary->playing, summary->entry));
    }
    return is_open;
}

static void list_current(void *names, const struct stored_entry *entry)
{
    if (entry->is_current)
        string_list_add(names, entry->name);
}

static bool open_marks(struct contest *contest, struct error *err)
{
    struct store *store = contest->run.store;
    for (unsigned i = 0; i < contest->run.entrants.count; i++) {
        struct entrant *entrant = &contest->run.entrants.items[i];
        struct stored_entry entry = {
            .name = entrant->name, .hash = entrant->hash, .bot = entrant->bot};
        if (!entrant->entry)
            return error_set(err, ERROR_INPUT, "%s cannot be loaded: %s", entry.name,
                             entrant->problem);
        if (teams_find(contest, entry.name))
            return error_set(err, ERROR_INPUT, "a team was called %s; use NAME=BOT", entry.name);
        if (!store_put_entry(store, &entry, err))
            return false;
        entrant->stored_id = entry.id;
        if (entrant->is_opponent)
            continue;
        team_set_version(contest, add_team(contest, entry.name, NULL), version_of_entrant(entrant));
        if (!store_set_version(store, entry.name, entry.id, err))
            return false;
    }
    AUTO(string_list) current = {0};
    bool is_open = store_each_entry(store, list_current, &current, err);
    for (size_t i = 0; is_open && i < current.count; i++)
        is_open = teams_find(contest, current.items[i]) ||
                  store_set_version(store, current.items[i], 0, err);
    return is_open;
}

static void add_waiting(void *contest, const struct stored_submission *submission)
{
    struct team *team = teams_find(contest, submission->team);
    if (team)
        checks_add(contest, team, submission->number, submission->time);
}

bool teams_open(struct contest *contest, struct error *err)
{
    struct store *store = contest->run.store;
    ladder_begin_restoring(contest->ladder);
    bool is_open = check_roster(contest, &contest->roster, err) && open_teams(contest, err) &&
                   open_marks(contest, err) &&
                   store_each_ladder_game(store, 0, contest_add_game, contest, err) &&
                   store_visit_submission(store, 0, add_waiting, contest, err);
    ladder_settle(contest->ladder);
    return is_open;
}

void teams_free(struct contest *contest)
{
    for (uint32_t slot = 0; slot < contest->team_count; slot++) {
        struct team *team = contest->teams[slot];
        version_release(contest, team->version);
        json_decref(team->members);
        json_decref(team->standing);
        free(team->name);
        free(team);
    }
    free(contest->teams);
    json_decref(contest->slots);
    buffer_free(&contest->playing);
    roster_free(&contest->roster);
}
