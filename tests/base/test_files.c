/* Each test runs in an empty folder of its own. */
#include "common/base/files.h"
#include "tests/support/expect.h"

#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static char home[] = "/tmp/referee-test-XXXXXX";
static struct error err;

static void enter_folder(void)
{
    cr_assert(mkdtemp(home) && chdir(home) == 0);
}

static void remove_folder(void)
{
    path_remove_tree(home);
}

TestSuite(files, .init = enter_folder, .fini = remove_folder);

static void put(const char *path, const char *text)
{
    cr_assert(file_write(path, text, strlen(text), &err), "%s", err.text);
}

static void expect_content(const char *path, const char *text)
{
    struct buffer content = {0};
    cr_assert(file_read(path, 100, &content, &err), "%s", err.text);
    EXPECT_WRITTEN(&content, text);
}

Test(files, writing_replaces_a_file)
{
    put("b", "the old text");
    put("b", "new");
    put("a", "");
    expect_content("b", "new");
    struct string_list names = {0};
    cr_assert(folder_list(".", &names, &err));
    cr_assert_eq(names.count, 2);
    cr_assert_str_eq(names.items[0], "a");
    string_list_free(&names);
}

Test(files, reading_stops_past_the_limit)
{
    struct buffer content = {0};
    put("five", "12345");
    cr_assert(file_read("five", 5, &content, &err));
    cr_assert_not(file_read("five", 4, &content, &err));
    EXPECT_MENTION(err.text, "limit of 4 bytes");
    cr_assert_not(file_read("/dev/zero", 1 << 20, &content, &err));
    EXPECT_MENTION(err.text, "limit of 1 MB");
    buffer_free(&content);
}

Test(files, a_file_that_cannot_be_read_is_bad_input)
{
    cr_assert_null(file_read_text("absent", 100, &err));
    cr_assert_str_eq(err.text, "cannot read absent: No such file or directory");
    cr_assert_null(file_read_text(".", 100, &err));
    cr_assert_eq(err.code, ERROR_INPUT);
}

Test(files, a_folder_is_made_with_its_parents)
{
    cr_assert(folder_make("a/b/c/", &err) && folder_make("a/b", &err));
    cr_assert(path_is_folder("a/b/c"));
    put("file", "");
    cr_assert_not(folder_make("file/a", &err));
}

Test(files, within_means_whole_parts_of_a_path)
{
    cr_assert(path_is_within("/a/b", "/a"));
    cr_assert(path_is_within("/a", "/a"));
    cr_assert(path_is_within("/a", "/"));
    cr_assert_not(path_is_within("/ab", "/a"));
    cr_assert_not(path_is_within("/a", "/a/b"));
}

Test(files, a_path_resolves_before_its_file_exists)
{
    cr_assert(folder_make("real", &err) && symlink("real", "link") == 0);
    char *through_link = path_resolve("link/new");
    char *direct = path_resolve("./real/../real/new");
    cr_assert_str_eq(through_link, direct);
    cr_assert_null(path_resolve("absent/new"));
    free(through_link);
    free(direct);
}

Test(files, removing_a_tree_opens_locked_folders_and_follows_no_link)
{
    cr_assert(folder_make("tree/locked/inner", &err) && folder_make("kept", &err));
    put("kept/file", "safe");
    put("tree/locked/inner/file", "");
    cr_assert_eq(symlink("../../kept", "tree/locked/link"), 0);
    cr_assert(chmod("tree/locked/inner", 0) == 0 && chmod("tree/locked", 0500) == 0);
    path_remove_tree("tree");
    cr_assert_not(path_exists("tree"));
    expect_content("kept/file", "safe");
}

Test(files, a_tree_may_be_deeper_than_there_are_descriptors)
{
    for (int depth = 0; depth < 300; depth++)
        cr_assert(mkdir("deep", 0700) == 0 && chdir("deep") == 0);
    cr_assert_eq(chdir(home), 0);
    cr_assert_eq(setrlimit(RLIMIT_NOFILE, &(struct rlimit){100, 100}), 0);
    path_remove_tree("deep");
    cr_assert_not(path_exists("deep"));
}
