/* Which libraries a Python or R bot may load. To the bot, any other is not installed. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/cli.h"

struct library_rule {
    bool allows_any;
    bool allows_course_list;  /* numpy and scipy; R's base packages */
    struct string_list names; /* sorted, each once */
};

/* --allow-library, for a struct library_rule that starts as {.allows_course_list = true}. */
extern const struct cli_option library_options[];

/* A word is a library's name, `course`, `any`, or `none`, which takes back all before it. */
void library_rule_add(struct library_rule *rule, const char *word);
/* Adds each of the words, which spaces or commas part. */
void library_rule_add_words(struct library_rule *rule, const char *words);
/* As words: "any", "none" or such as "course pandas". NULL allows any. The caller frees it. */
char *library_rule_text(const struct library_rule *rule);
/* Appends the --allow-library flags that give this rule, each after a space. */
void library_rule_write_flags(const struct library_rule *rule, struct buffer *command);
void library_rule_free(struct library_rule *rule);
