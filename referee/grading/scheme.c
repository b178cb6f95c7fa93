/*
 * Reading a scheme. Its head, before the first [part], holds what applies to all parts. Each
 * section is read as a whole, so the order of its lines does not matter. What could change a mark
 * unnoticed is refused: an unknown key, a repeated one, games that do not fill the seats evenly.
 */
#include "referee/grading/scheme.h"

#include "common/base/name.h"
#include "common/base/text.h"
#include "referee/grading/scheme_lines.h"
#include "referee/grading/scheme_terms.h"

#include <stdlib.h>

enum {
    MOST_MARKS = 100000,
    MOST_PARTS = 100,
    /* Leaves room in a name for what tells an opponent from a student, and from its copies. */
    OPPONENT_NAME_MAX_CHARACTERS = 50,
};

struct reader {
    struct scheme *scheme;
    const struct scheme_overrides *overrides;
    struct scheme_terms common;
    int64_t usual_draw;
    struct error *err;
};

struct section {
    const struct scheme_line *first;
    const struct scheme_line *end;
};

static bool blame(struct reader *reader, const struct scheme_line *line)
{
    return error_prefix(reader->err, "line %u", line->number);
}

static bool is_play(const struct scheme_line *line)
{
    return scheme_word_is(line->key, "play");
}

static bool check_unrepeated(struct section section, const struct scheme_line *line,
                             struct error *err)
{
    for (const struct scheme_line *earlier = section.first; earlier < line; earlier++) {
        if (scheme_word_is(earlier->key, line->key))
            return error_set(err, ERROR_INPUT,
                             "%.60s is repeated from line %u; keep one of the two", line->key,
                             earlier->number);
    }
    return true;
}

/* `choices` ends with NULL. Gives -1 for a word that is none of them. */
static int read_choice(const char *word, const char *const *choices, struct error *err)
{
    for (int i = 0; choices[i]; i++) {
        if (scheme_word_is(word, choices[i]))
            return i;
    }
    AUTO(buffer) known = {0};
    for (; *choices; choices++)
        text_list_add(&known, *choices);
    error_set(err, ERROR_INPUT, "give one of %s, not \"%.40s\"", buffer_text(&known), word);
    return -1;
}

static bool read_draw(const char *value, int64_t *worth, struct error *err)
{
    *worth = SCHEME_DRAW_SPLIT;
    return scheme_word_is(value, "split") ||
           scheme_number(value, MARK_DECIMALS, 0, MARK_UNIT, worth, err) ||
           error_prefix(err, "a draw is worth \"split\" or a share of a win");
}

static bool read_kind_of_draw(struct scheme *scheme, const char *kind, const char *value,
                              struct error *err)
{
    int ending = 1 + read_choice(kind, scheme->game->endings + 1, err);
    if (ending == 0 || ending >= SCHEME_MAX_ENDINGS)
        return error_prefix(err, "after \"draw\" comes an ending");
    scheme->names_draw[ending] = true;
    return read_draw(value, &scheme->draw_worth[ending], err);
}

static bool read_forfeit_policy(struct scheme *scheme, const char *value, struct error *err)
{
    static const char *const names[] = {
        [FORFEIT_HOLD] = "hold", [FORFEIT_SKIP] = "skip", [FORFEIT_WIN] = "win", NULL};
    int choice = read_choice(value, names, err);
    scheme->on_opponent_forfeit = choice < 0 ? FORFEIT_HOLD : (enum forfeit_policy)choice;
    return choice >= 0;
}

static bool read_several_bots(struct scheme *scheme, const char *value, struct error *err)
{
    int choice = read_choice(value, (const char *const[]){"hold", "best", NULL}, err);
    scheme->marks_every_bot = choice == 1;
    return choice >= 0;
}

/* As "2 per working day", "0.5 marks per day" or "10% per day". */
static bool read_late_penalty(struct scheme *scheme, const char *value, struct error *err)
{
    static const char *const rates[] = {"day", "calendar day", "working day", "business day", NULL};
    size_t length = strspn(value, "0123456789.,");
    const char *unit = value + length + strspn(value + length, " ");
    scheme->is_penalty_percent = *unit == '%';
    AUTO(string_list) words = scheme_words(unit + scheme->is_penalty_percent, " ");
    size_t next =
        words.count > 0 && !scheme->is_penalty_percent &&
        (scheme_word_is(words.items[0], "marks") || scheme_word_is(words.items[0], "mark"));
    bool has_per = next < words.count && scheme_word_is(words.items[next], "per");
    AUTO(buffer) rate = {0};
    while (++next < words.count)
        buffer_printf(&rate, "%s%s", rate.length > 0 ? " " : "", words.items[next]);
    AUTO_FREE char *number = alloc_text_part(value, length);
    int choice = has_per ? read_choice(buffer_text(&rate), rates, err) : -1;
    int64_t most = (int64_t)(scheme->is_penalty_percent ? 100 : MOST_MARKS) * MARK_UNIT;
    bool is_read =
        choice >= 0
            ? scheme_number(number, MARK_DECIMALS, 0, most, &scheme->late_penalty, err)
            : error_set(err, ERROR_INPUT, "write it as \"2 per working day\" or \"10%% per day\"");
    scheme->deadline.skips_weekends = choice >= 2;
    return is_read || error_prefix(err, "late-penalty");
}

static void read_libraries(const char *value, struct library_rule *libraries)
{
    AUTO(string_list) words = scheme_words(value, " ,;\"'");
    libraries->allows_course_list = false;
    for (size_t i = 0; i < words.count; i++) {
        if (scheme_word_is(words.items[i], "any"))
            libraries->allows_any = true;
        else if (scheme_word_is(words.items[i], "course"))
            libraries->allows_course_list = true;
        else if (!scheme_word_is(words.items[i], "none"))
            string_list_add(&libraries->names, words.items[i]);
    }
    string_list_sort(&libraries->names);
}

/* Its index, after adding it if it is new. */
static size_t name_opponent(struct scheme *scheme, const char *name, unsigned line)
{
    for (size_t i = 0; i < scheme->opponent_count; i++) {
        if (text_equal_ignoring_case(scheme->opponents[i].name, name))
            return i;
    }
    scheme->opponents =
        alloc_resize(scheme->opponents, scheme->opponent_count + 1, sizeof *scheme->opponents);
    scheme->opponents[scheme->opponent_count] =
        (struct scheme_opponent){.name = text_lower_case(name), .line = line};
    return scheme->opponent_count++;
}

static bool check_opponent_name(const char *name, struct error *err)
{
    return name_check(name, err) &&
           ((!strpbrk(name, " /\\") &&
             text_count_characters(name) <= OPPONENT_NAME_MAX_CHARACTERS) ||
            error_set(err, ERROR_INPUT,
                      "an opponent's name is one word of up to %d characters, not \"%.60s\"; give "
                      "a path a name with \"bot NAME = PATH\", before the first part",
                      OPPONENT_NAME_MAX_CHARACTERS, name));
}

static bool read_bot(struct scheme *scheme, const char *name, const struct scheme_line *line,
                     struct error *err)
{
    if (!check_opponent_name(name, err))
        return false;
    size_t index = name_opponent(scheme, name, line->number);
    struct scheme_opponent *opponent = &scheme->opponents[index];
    if (opponent->path)
        return error_set(err, ERROR_INPUT, "%s is repeated from line %u", name, opponent->line);
    opponent->path = alloc_text(line->value);
    return true;
}

static bool read_head_line(struct reader *reader, const struct scheme_line *line)
{
    struct scheme *scheme = reader->scheme;
    struct error *err = reader->err;
    const char *bot = scheme_key_after(line->key, "bot");
    const char *kind_of_draw = scheme_key_after(line->key, "draw");
    if (bot)
        return read_bot(scheme, bot, line, err);
    if (kind_of_draw)
        return read_kind_of_draw(scheme, kind_of_draw, line->value, err);
    if (scheme_word_is(line->key, "draw"))
        return read_draw(line->value, &reader->usual_draw, err);
    if (scheme_word_is(line->key, "opponent-forfeit"))
        return read_forfeit_policy(scheme, line->value, err);
    if (scheme_word_is(line->key, "several-bots"))
        return read_several_bots(scheme, line->value, err);
    if (scheme_word_is(line->key, "due"))
        return deadline_set_due(&scheme->deadline, line->value, err) || error_prefix(err, "due");
    if (scheme_word_is(line->key, "holidays"))
        return deadline_add_holidays(&scheme->deadline, line->value, err) ||
               error_prefix(err, "holidays");
    if (scheme_word_is(line->key, "late-penalty"))
        return read_late_penalty(scheme, line->value, err);
    if (scheme_word_is(line->key, "game"))
        return scheme_word_is(line->value, scheme->game->name) ||
               error_set(err, ERROR_INPUT, "this scheme is for %.40s, not %s", line->value,
                         scheme->game->name);
    if (!scheme_word_is(line->key, "libraries"))
        return scheme_terms_set(scheme->game, line->key, line->value,
                                "game, libraries, draw, draw ENDING, opponent-forfeit, "
                                "several-bots, due, late-penalty, holidays, bot NAME",
                                &reader->common, err);
    read_libraries(line->value, &scheme->libraries);
    return true;
}

static bool read_head(struct reader *reader, struct section head)
{
    struct scheme *scheme = reader->scheme;
    for (const struct scheme_line *line = head.first; line < head.end; line++) {
        if (!check_unrepeated(head, line, reader->err) || !read_head_line(reader, line))
            return blame(reader, line);
    }
    for (size_t ending = 0; ending < SCHEME_MAX_ENDINGS; ending++) {
        if (!scheme->names_draw[ending])
            scheme->draw_worth[ending] = reader->usual_draw;
    }
    struct scheme_terms terms = reader->common;
    scheme_terms_override(reader->overrides, &terms);
    scheme->check_budget = terms.budget;
    return true;
}

/* So two lines that ask for the same table get different games. */
static unsigned count_alike(const struct scheme *scheme, const struct scheme_game *game)
{
    for (size_t i = scheme->game_count; i-- > 0;) {
        const struct scheme_game *other = &scheme->games[i];
        if (other->opponent == game->opponent && other->seat == game->seat &&
            memcmp(&other->settings, &game->settings, sizeof game->settings) == 0)
            return other->round;
    }
    return 0;
}

static bool add_games(struct scheme *scheme, size_t opponent, const struct scheme_terms *terms,
                      struct error *err)
{
    unsigned players = scheme->game->players(&terms->settings);
    uint32_t all_seats = (uint32_t)((UINT64_C(1) << players) - 1);
    uint32_t seats = terms->seats ? terms->seats : all_seats;
    if (seats & ~all_seats)
        return error_set(err, ERROR_INPUT, "the seats at this table are 0 to %u", players - 1);
    size_t seat_count = (size_t)__builtin_popcount(seats);
    size_t count = terms->games ? (size_t)terms->games : seat_count;
    if (count % seat_count != 0)
        return error_set(err, ERROR_INPUT,
                         "%zu games cannot be shared equally among %zu seats; give a multiple of "
                         "%zu, or choose the seats",
                         count, seat_count, seat_count);
    size_t end = scheme->game_count + count;
    if (end > SCHEME_MAX_GAMES)
        return error_set(err, ERROR_INPUT, "that is over the limit of %d games for each entry",
                         SCHEME_MAX_GAMES);

    if (scheme->opponents[opponent].copies < players - 1)
        scheme->opponents[opponent].copies = players - 1;
    scheme->games = alloc_resize(scheme->games, end, sizeof *scheme->games);
    for (unsigned seat = 0; scheme->game_count < end; seat = (seat + 1) % players) {
        if (!(seats >> seat & 1))
            continue;
        struct scheme_game game = {
            .part = scheme->part_count - 1,
            .opponent = opponent,
            .seat = seat,
            .settings = terms->settings,
            .budget = terms->budget,
            .opponent_budget = terms->opponent_budget,
        };
        game.round = count_alike(scheme, &game) + 1;
        scheme->games[scheme->game_count++] = game;
    }
    return true;
}

static bool read_play(struct reader *reader, const struct scheme_line *line,
                      struct scheme_terms terms)
{
    struct scheme *scheme = reader->scheme;
    size_t length = strcspn(line->value, " ");
    AUTO_FREE char *name = alloc_text_part(line->value, length - (line->value[length - 1] == ','));
    bool read = check_opponent_name(name, reader->err) &&
                scheme_terms_set_all(scheme->game, line->value + length, &terms, reader->err);
    scheme_terms_override(reader->overrides, &terms);
    read = read && settings_check(scheme->game, &terms.settings, reader->err) &&
           add_games(scheme, name_opponent(scheme, name, line->number), &terms, reader->err);
    return read;
}

static bool read_basis(const char *value, enum basis *basis, struct error *err)
{
    static const char *const names[] = {
        [BASIS_WINS] = "wins",     [BASIS_FINISHING] = "finishing",
        [BASIS_CHECK] = "check",   [BASIS_CHECK_SHARE] = "check-share",
        [BASIS_MANUAL] = "manual", NULL,
    };
    int choice = read_choice(value, names, err);
    *basis = choice < 0 ? BASIS_WINS : (enum basis)choice;
    return choice >= 0;
}

static bool read_part_line(struct reader *reader, const struct scheme_line *line,
                           struct scheme_part *part, struct scheme_terms *terms)
{
    if (scheme_word_is(line->key, "marks"))
        return scheme_number(line->value, MARK_DECIMALS, 0, (int64_t)MOST_MARKS * MARK_UNIT,
                             &part->marks, reader->err) ||
               error_prefix(reader->err, "marks");
    if (scheme_word_is(line->key, "basis"))
        return read_basis(line->value, &part->basis, reader->err);
    return scheme_terms_set(reader->scheme->game, line->key, line->value, "marks, basis, play",
                            terms, reader->err);
}

static struct scheme_part *add_part(struct scheme *scheme, const char *name, struct error *err)
{
    bool is_fit = name_check(name, err) &&
                  (scheme->part_count < MOST_PARTS ||
                   error_set(err, ERROR_INPUT, "a scheme has at most %d parts", MOST_PARTS));
    for (size_t i = 0; is_fit && i < scheme->part_count; i++)
        is_fit = !text_equal_ignoring_case(scheme->parts[i].name, name) ||
                 error_set(err, ERROR_INPUT, "there is a part [%s] already", name);
    if (!is_fit)
        return NULL;
    scheme->parts = alloc_resize(scheme->parts, scheme->part_count + 1, sizeof *scheme->parts);
    scheme->parts[scheme->part_count] = (struct scheme_part){alloc_text(name), .marks = -1};
    return &scheme->parts[scheme->part_count++];
}

static bool check_part(const struct scheme_part *part, struct section body, struct error *err)
{
    bool has_games = false;
    bool has_terms = false;
    for (const struct scheme_line *line = body.first; line < body.end; line++) {
        has_games |= is_play(line);
        has_terms |= !scheme_word_is(line->key, "marks") && !scheme_word_is(line->key, "basis");
    }
    if (part->marks < 0)
        return error_set(err, ERROR_INPUT, "[%s] needs a line \"marks = NUMBER\"", part->name);
    if (part->basis == BASIS_WINS && !has_games)
        return error_set(err, ERROR_INPUT, "[%s] needs a line \"play = OPPONENT\"", part->name);
    if (has_terms && (!has_games || basis_is_check(part->basis) || part->basis == BASIS_MANUAL))
        return error_set(err, ERROR_INPUT,
                         "[%s] plays no games of its own, so it takes only marks and basis; "
                         "budgets for all parts go before the first",
                         part->name);
    return true;
}

static bool read_part(struct reader *reader, const struct scheme_line *heading, struct section body)
{
    struct scheme_part *part = add_part(reader->scheme, heading->value, reader->err);
    if (!part)
        return blame(reader, heading);
    struct scheme_terms terms = reader->common;
    for (const struct scheme_line *line = body.first; line < body.end; line++) {
        if (!is_play(line) && (!check_unrepeated(body, line, reader->err) ||
                               !read_part_line(reader, line, part, &terms)))
            return blame(reader, line);
    }
    if (!check_part(part, body, reader->err))
        return blame(reader, heading);
    for (const struct scheme_line *line = body.first; line < body.end; line++) {
        if (is_play(line) && !read_play(reader, line, terms))
            return blame(reader, line);
    }
    return true;
}

static struct section section_from(const struct scheme_line *first, const struct scheme_line *end)
{
    struct section section = {first, first};
    while (section.end < end && section.end->key)
        section.end++;
    return section;
}

static bool read_sections(struct reader *reader, const struct scheme_lines *lines)
{
    const struct scheme_line *end = lines->items + lines->count;
    struct section section = section_from(lines->items, end);
    bool read = read_head(reader, section);
    while (read && section.end < end) {
        const struct scheme_line *heading = section.end;
        section = section_from(heading + 1, end);
        read = read_part(reader, heading, section);
    }
    return read;
}

static bool check_whole(const struct scheme *scheme, struct error *err)
{
    if (scheme->part_count == 0)
        return error_set(err, ERROR_INPUT, "it has no part; each begins with a line [NAME]");
    for (size_t i = 0; i < scheme->part_count; i++) {
        if (scheme->parts[i].basis == BASIS_FINISHING && scheme->game_count == 0)
            return error_set(err, ERROR_INPUT,
                             "[%s] has no games to finish; add a line \"play = OPPONENT\"",
                             scheme->parts[i].name);
    }
    return true;
}

bool scheme_parse(const struct game *game, const char *text,
                  const struct scheme_overrides *overrides, struct scheme *scheme,
                  struct error *err)
{
    *scheme = (struct scheme){.game = game, .libraries.allows_course_list = true};
    struct reader reader = {scheme, overrides, {.settings = settings_default(game)}, .err = err};
    AUTO(scheme_lines) lines = {0};
    return scheme_lines_split(text, &lines, err) &&
           (lines.count == 0 || read_sections(&reader, &lines)) && check_whole(scheme, err);
}

void scheme_free(struct scheme *scheme)
{
    for (size_t i = 0; i < scheme->part_count; i++)
        free(scheme->parts[i].name);
    for (size_t i = 0; i < scheme->opponent_count; i++) {
        free(scheme->opponents[i].name);
        free(scheme->opponents[i].path);
    }
    free(scheme->parts);
    free(scheme->opponents);
    free(scheme->games);
    deadline_free(&scheme->deadline);
    library_rule_free(&scheme->libraries);
    *scheme = (struct scheme){0};
}

int64_t scheme_total(const struct scheme *scheme)
{
    int64_t total = 0;
    for (size_t i = 0; i < scheme->part_count; i++)
        total += scheme->parts[i].marks;
    return total;
}

int64_t scheme_penalty(const struct scheme *scheme, int64_t late_days)
{
    const int64_t whole = (int64_t)100 * MARK_UNIT;
    int64_t penalty = scheme->late_penalty * late_days;
    return scheme->is_penalty_percent ? (penalty * scheme_total(scheme) + whole / 2) / whole
                                      : penalty;
}

bool basis_is_check(enum basis basis)
{
    return basis == BASIS_CHECK || basis == BASIS_CHECK_SHARE;
}

bool scheme_has_check(const struct scheme *scheme)
{
    for (size_t i = 0; i < scheme->part_count; i++) {
        if (basis_is_check(scheme->parts[i].basis))
            return true;
    }
    return false;
}

unsigned scheme_find_ending(const struct game *game, const char *name)
{
    for (unsigned ending = 1; ending < SCHEME_MAX_ENDINGS && game->endings[ending]; ending++) {
        if (strcmp(game->endings[ending], name) == 0)
            return ending;
    }
    return 0;
}
