#include "common/host/intake/language.h"

#include "common/base/text.h"
#include "common/host/intake/contents.h"

#include <stdlib.h>

/* A file goes to the first that claims it. */
static const struct language *const languages[] = {
    &python_language, &java_language, &c_language, &r_language, &executable_language,
};

enum {
    LANGUAGE_COUNT = COUNT_OF(languages),
};

static void count_claims(const struct submission *submission, size_t claims[static LANGUAGE_COUNT])
{
    for (size_t file = 0; file < submission->files->count; file++) {
        char *path = contents_path(submission->path, submission->files->items[file]);
        size_t i = 0;
        while (i < LANGUAGE_COUNT && !languages[i]->claims(path))
            i++;
        if (i < LANGUAGE_COUNT)
            claims[i]++;
        free(path);
    }
}

static const struct language *commonest(const size_t claims[static LANGUAGE_COUNT])
{
    size_t best = 0;
    for (size_t i = 1; i < LANGUAGE_COUNT; i++) {
        /* Beside source files, programs are most likely helpers, such as run.sh. */
        bool is_helper = languages[i] == &executable_language && claims[best] > 0;
        if (claims[i] > claims[best] && !is_helper)
            best = i;
    }
    return claims[best] > 0 ? languages[best] : NULL;
}

static bool refuse_unknown(const struct submission *submission, struct error *err)
{
    struct buffer sought = {0};
    for (size_t i = 0; i < LANGUAGE_COUNT; i++)
        text_list_add(&sought, languages[i]->sought);
    error_set(err, ERROR_INPUT, "%s is not a bot: give %s; or a folder, .zip or .tar.gz with one",
              submission->shown, buffer_text(&sought));
    buffer_free(&sought);
    return false;
}

bool language_prepare(const struct submission *submission, struct entry *entry, struct error *err)
{
    size_t claims[LANGUAGE_COUNT] = {0};
    count_claims(submission, claims);
    const struct language *language = commonest(claims);
    if (c_is_chosen(submission))
        language = &c_language;
    if (executable_is_chosen(submission))
        language = &executable_language;
    if (!language && r_has_source(submission))
        language = &r_language;
    if (!language)
        return refuse_unknown(submission, err);
    entry->language = language->name;
    return language->prepare(submission, entry, err);
}
