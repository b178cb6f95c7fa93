#include "common/entry/library_rule.h"

#include "common/base/alloc.h"
#include "common/base/text.h"

static bool parse_allowed(const char *text, void *rule, struct error *err)
{
    if (!*text)
        return error_set(err, ERROR_INPUT, "give a library's name");
    library_rule_add_words(rule, text);
    return true;
}

const struct cli_option library_options[] = {
    {.name = "allow-library",
     .value_name = "NAME",
     .help = "allow this library besides the course's list; may be repeated. \"any\" allows all "
             "that are installed, and \"none\" takes back the course's list",
     .parse = parse_allowed},
    {0},
};

void library_rule_add(struct library_rule *rule, const char *word)
{
    if (text_equal_ignoring_case(word, "any")) {
        rule->allows_any = true;
    } else if (text_equal_ignoring_case(word, "course")) {
        rule->allows_course_list = true;
    } else if (text_equal_ignoring_case(word, "none")) {
        library_rule_free(rule);
    } else if (!string_list_has(&rule->names, word)) {
        string_list_add(&rule->names, word);
        string_list_sort(&rule->names);
    }
}

void library_rule_add_words(struct library_rule *rule, const char *words)
{
    static const char separators[] = " \t,;";
    for (words += strspn(words, separators); *words; words += strspn(words, separators)) {
        size_t length = strcspn(words, separators);
        AUTO_FREE char *word = alloc_printf("%.*s", (int)length, words);
        library_rule_add(rule, word);
        words += length;
    }
}

char *library_rule_text(const struct library_rule *rule)
{
    if (!rule || rule->allows_any)
        return alloc_text("any");
    AUTO(buffer) words = {0};
    if (rule->allows_course_list)
        buffer_append_text(&words, "course");
    for (size_t i = 0; i < rule->names.count; i++)
        buffer_printf(&words, "%s%s", words.length > 0 ? " " : "", rule->names.items[i]);
    return alloc_text(words.length > 0 ? buffer_text(&words) : "none");
}

static void write_flag(struct buffer *command, const char *word)
{
    text_append_shell_word(command, "--allow-library");
    text_append_shell_word(command, word);
}

void library_rule_write_flags(const struct library_rule *rule, struct buffer *command)
{
    if (rule->allows_any) {
        write_flag(command, "any");
        return;
    }
    if (!rule->allows_course_list)
        write_flag(command, "none");
    for (size_t i = 0; i < rule->names.count; i++)
        write_flag(command, rule->names.items[i]);
}

void library_rule_free(struct library_rule *rule)
{
    string_list_free(&rule->names);
    *rule = (struct library_rule){0};
}
