#include "common/base/output_kind.h"

#include "common/base/files.h"
#include "common/base/text.h"

#include <assert.h>
#include <fcntl.h>
#include <regex.h>
#include <unistd.h>

#define CSV_START "^(\xEF\xBB\xBF)?"
/* A spreadsheet may have saved it again. */
#define NEXT_CELL "\"?[,;\t]\"?"
#define HTML_START "^<!DOCTYPE html>\n<html lang=\"en\">\n"
#define RECORD_START "^[{]\"format\":[0-9]+,\"version\":\"[^\"]*\",\"match\":"
#define REPORT_START HTML_START "<head>\n.*<title>referee</title>\n"

enum {
    BEGINNING_BYTES = 8 << 10,
    ONE_LINE_MAX_BYTES = 256 << 20,
    ZIP_FIRST_NAME_OFFSET = 30,
};

static const struct {
    const char *objection;
    const char *beginning; /* a regular expression, which must also fit what releases wrote */
    bool is_one_line;      /* so that an export of many records is not taken for one */
    bool is_private;
    off_t offset; /* where `beginning` is looked for */
} kinds[OUTPUT_KIND_COUNT] = {
    [OUTPUT_RECORD] = {"is not a match's record", RECORD_START, .is_one_line = true},
    [OUTPUT_PRIVATE_RECORD] = {"is not a match's record", RECORD_START, .is_one_line = true,
                               .is_private = true},
    [OUTPUT_BOT_LOG] = {"is not a bot's log", .is_private = true},
    [OUTPUT_GAME_LOG] = {"is not a game's log", "^(turn 1|error): (red|blue): "},
    [OUTPUT_STANDINGS] = {"is not a table of standings",
                          CSV_START "place,name,games,wins,points,forfeits,elo,"},
    [OUTPUT_MARKS] = {"is not a table of marks",
                      CSV_START "[^\n]*" NEXT_CELL "mark" NEXT_CELL "out_of" NEXT_CELL
                                "[^\n]*" NEXT_CELL "page" NEXT_CELL,
                      .is_private = true},
    [OUTPUT_FEEDBACK] = {"is not a feedback page",
                         HTML_START "<meta charset=\"utf-8\">\n"
                                    "<meta http-equiv=\"Content-Security-Policy\" "
                                    "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
                                    ".*</h1>\n<p><strong>Mark: ",
                         .is_private = true},
    [OUTPUT_FEEDBACK_ZIP] = {"is not a zip of feedback pages", "^" OUTPUT_ZIP_FOLDER "/",
                             .is_private = true, .offset = ZIP_FIRST_NAME_OFFSET},
    [OUTPUT_GRADESCOPE] = {"is not Gradescope's results", "^[{]\"output_format\":\"html\","},
    [OUTPUT_REPORT] = {"is not a page that referee wrote", REPORT_START},
    [OUTPUT_PRIVATE_REPORT] = {"is not a page that referee wrote", REPORT_START,
                               .is_private = true},
    [OUTPUT_STUDY_TABLE] = {"is not a study's table",
                            CSV_START "([^\n]*,)?name,bot,seats,games,seeds,"},
    [OUTPUT_STUDY_PAGE] = {"is not a study's page",
                           HTML_START ".*<dt>Command</dt><dd><code>player study "},
    [OUTPUT_CHART] = {"is not a study's chart",
                      "^<svg xmlns=\"[^\"]*\" role=\"img\" [^>]* fill=\"#222\">\n<title>"},
    [OUTPUT_CLASS_LIST] = {"may have been filled in", .is_private = true},
    [OUTPUT_GRADEBOOK] = {"is not a gradebook", .is_private = true},
    [OUTPUT_ROSTER] = {"its passwords may be in use", .is_private = true},
    [OUTPUT_STARTER] = {"may be somebody's work"},
    [OUTPUT_RESULTS] = {"is not a results file", "^SQLite format 3", .is_private = true},
};

bool output_kind_is_private(enum output_kind kind)
{
    return kinds[kind].is_private;
}

const char *output_kind_objection(enum output_kind kind)
{
    return kinds[kind].objection;
}

static bool begins_as(enum output_kind kind, const char *text)
{
    if (!kinds[kind].beginning)
        return false;
    regex_t pattern;
    bool is_compiled = regcomp(&pattern, kinds[kind].beginning, REG_EXTENDED | REG_NOSUB) == 0;
    assert(is_compiled);
    bool fits = is_compiled && regexec(&pattern, text, 0, NULL, 0) == 0;
    regfree(&pattern);
    return fits;
}

/* A bot may print anything, so its log is known by its name and by being nothing else of ours. */
static bool is_bot_log(const char *path, const char *text)
{
    for (enum output_kind kind = 0; kind < OUTPUT_KIND_COUNT; kind++) {
        if (begins_as(kind, text))
            return false;
    }
    return text_ends_with(path, ".log");
}

static bool has_one_line(int descriptor, struct buffer *content)
{
    return file_read_all(descriptor, ONE_LINE_MAX_BYTES, content) &&
           strcspn(buffer_text(content), "\n") + 1 >= content->length;
}

bool output_kind_replaces(enum output_kind kind, const char *path)
{
    if (kind == OUTPUT_RESULTS || kind == OUTPUT_GRADEBOOK)
        return true;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    struct buffer content = {0};
    lseek(descriptor, kinds[kind].offset, SEEK_SET);
    ssize_t count = read(descriptor, buffer_reserve(&content, BEGINNING_BYTES), BEGINNING_BYTES);
    content.length = count > 0 ? (size_t)count : 0;
    const char *text = buffer_text(&content);
    bool is_earlier = kind == OUTPUT_BOT_LOG ? is_bot_log(path, text) : begins_as(kind, text);
    if (is_earlier && kinds[kind].is_one_line)
        is_earlier = has_one_line(descriptor, &content);
    buffer_free(&content);
    close(descriptor);
    return is_earlier;
}
