#include "common/games/registry.h"
#include "referee/grading/marks_write.h"
#include "referee/grading/page_names.h"
#include "tests/support/expect.h"

#include <stdlib.h>

#define PARTS                                 \
    "[sound]\nmarks = 4\nbasis = finishing\n" \
    "[wins]\nmarks = 3\nplay = random games=4 seats=0\n"

static struct scheme scheme;
static struct mark_sheet sheet;
static struct buffer written;

static void clear(void)
{
    mark_sheet_free(&scheme, &sheet);
    scheme_free(&scheme);
    buffer_free(&written);
}

TestSuite(marks, .fini = clear);

/* How a game went for seat 0. */
static const struct story {
    char letter;
    const char *reason;
    int ranks[2];
    const char *verdicts[2];
} stories[] = {
    {'W', "connection", {1, 2}, {"ok", "ok"}},    {'L', "connection", {2, 1}, {"ok", "ok"}},
    {'R', "repetition", {1, 1}, {"ok", "ok"}},    {'T', "turn-limit", {1, 1}, {"ok", "ok"}},
    {'F', "forfeit", {2, 1}, {"crash", "ok"}},    {'O', "forfeit", {1, 2}, {"ok", "time"}},
    {'B', "forfeit", {1, 1}, {"crash", "crash"}},
};

static void judge(size_t index, char letter)
{
    const struct story *story = stories;
    while (story->letter != letter)
        story++;
    char *text = alloc_printf(
        "{'match':'id%zu','entries':[{'name':'a'},{}],'result':{'reason':'%s','seats':["
        "{'name':'a','score':0,'rank':%d,'verdict':'%s','detail':'<script>\\u001b'},"
        "{'name':'b','score':0,'rank':%d,'verdict':'%s','detail':'private code'}]}}",
        index, story->reason, story->ranks[0], story->verdicts[0], story->ranks[1],
        story->verdicts[1]);
    json_t *record = json_of(text);
    struct error err;
    cr_assert(marks_judge(&scheme, &scheme.games[index], record, &sheet.games[index], &err));
    json_decref(record);
    free(text);
}

static void begin(const char *text)
{
    struct error err;
    clear();
    cr_assert(
        scheme_parse(game_find("cachex", &err), text, &(struct scheme_overrides){0}, &scheme, &err),
        "%s", err.text);
    static struct student ada = {.name = "=ada", .id = "", .email = ""};
    static const struct upload upload = {.students = &ada, .student_count = 1};
    sheet = (struct mark_sheet){.name = "=ada", .upload = &upload, .hash = "0123456789abcdef"};
    sheet.games = alloc_zeroed(scheme.game_count, sizeof *sheet.games);
}

/* In thousandths, or -1 if it is held. */
static int64_t mark_of(const char *text, const char *letters)
{
    begin(text);
    for (size_t i = 0; letters[i]; i++)
        judge(i, letters[i]);
    marks_add_up(&scheme, &sheet);
    return sheet.is_held ? -1 : sheet.mark;
}

Test(marks, a_loss_in_play_is_finished_and_a_fault_is_not)
{
    cr_assert_eq(mark_of(PARTS, "WWWW"), 7000);
    cr_assert_eq(mark_of(PARTS, "WLLL"), 4750);
    cr_assert_eq(mark_of(PARTS, "WFFL"), 2750);
    cr_assert_eq(mark_of(PARTS, "FFBB"), 0);
}

Test(marks, each_kind_of_draw_has_its_own_worth)
{
    cr_assert_eq(mark_of(PARTS, "RRRT"), 4000);
    cr_assert_eq(mark_of("draw = split\n" PARTS, "RRRT"), 5500);
    cr_assert_eq(mark_of("draw turn-limit = 1\ndraw = 0.2\n" PARTS, "RRRT"), 5200);
}

Test(marks, an_opponents_forfeit_holds_the_mark_unless_the_scheme_decides)
{
    cr_assert_eq(mark_of(PARTS, "WWLO"), -1);
    EXPECT_MENTION(sheet.note, "an opponent forfeited in 1 game: no mark yet");
    cr_assert_eq(mark_of("opponent-forfeit = skip\n" PARTS, "WWLO"), 6000);
    EXPECT_MENTION(sheet.note, "left out");
    cr_assert_eq(mark_of("opponent-forfeit = skip\n" PARTS, "OOOO"), -1);
    cr_assert_eq(mark_of("opponent-forfeit = win\n" PARTS, "WWLO"), 6250);
    EXPECT_MENTION(sheet.note, "counted as won");
}

/* A letter for each check result, a capital if it passed: Scenario or Rule. */
static void expect_check_marks(const char *letters, int64_t whole, int64_t share)
{
    begin("[whole]\nmarks = 1\nbasis = check\n[share]\nmarks = 1\nbasis = check-share\n");
    sheet.check_result_count = strlen(letters);
    sheet.check_results = alloc_zeroed(sheet.check_result_count, sizeof *sheet.check_results);
    for (size_t i = 0; letters[i]; i++)
        sheet.check_results[i] = (struct marked_check_result){
            .title = alloc_text("title"),
            .passed = strchr("SR", letters[i]),
            .is_scenario = strchr("Ss", letters[i]),
        };
    marks_add_up(&scheme, &sheet);
    cr_assert(sheet.parts[0].mark == whole && sheet.parts[1].mark == share, "%s", letters);
}

Test(marks, keeping_the_rules_of_the_check_earns_nothing_by_itself)
{
    expect_check_marks("SSSR", 1000, 1000);
    expect_check_marks("SSsR", 0, 667);
    expect_check_marks("sssR", 0, 0);
    expect_check_marks("SSSr", 0, 750);
    expect_check_marks("", 0, 0);
}

Test(marks, the_csv_has_no_formula_and_no_number_for_a_held_mark)
{
    mark_of(PARTS, "RTTO");
    struct class_marks marks = {&scheme, &sheet, .count = 1};
    student_marks_settle(&marks, &(struct class_list){0});
    marks_write_csv(&marks, &written);
    student_marks_free(&marks);
    EXPECT_MENTION(buffer_text(&written), "drawn_repetition,drawn_turn-limit");
    EXPECT_MENTION(buffer_text(&written), ",,7,,,4,0,3,0,0,1,1,2,");
    EXPECT_MENTION(buffer_text(&written), "'=ada");
}

Test(marks, a_pages_name_is_safe_and_belongs_to_one_entry)
{
    static const char *const cases[][2] = {
        {"ada-1.b", "ada-1.b.html"},
        {"Zo\u00EB", "Zo\u00EB.html"},
        {"a_b", "a_b.html"},
        {"a b", "a_b~"},
        {"a/b", "a_b~"},
        {"../x", "_._x~"},
        {"-rf", "_rf~"},
        {"NUL.x", "NUL_x~"},
        {"com1", "com1~"},
    };
    struct string_list names = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *name = page_name(cases[i][0], &(struct upload){.student_count = 1}, "", "");
        cr_assert(strstr(name, cases[i][1]) == name && !string_list_has(&names, name), "%s", name);
        string_list_adopt(&names, name);
    }
    string_list_free(&names);
}
