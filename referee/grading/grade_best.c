/* With `several-bots = best` each bot of an entry has a sheet, and one of them counts. */
#include "referee/grading/grade.h"

#include <stdlib.h>

/* A held mark may turn out the highest, unless another bot has lost nothing. The first wins a tie.
 */
static size_t find_best(const struct scheme *scheme, const struct mark_sheet *sheets, size_t count)
{
    size_t best = 0;
    size_t held = count;
    for (size_t i = 0; i < count; i++) {
        if (sheets[i].is_held)
            held = i;
        else if (sheets[best].is_held || sheets[i].mark > sheets[best].mark)
            best = i;
    }
    bool is_certain = !sheets[best].is_held && sheets[best].mark == scheme_total(scheme);
    return held == count || is_certain ? best : held;
}

static void note_others(struct mark_sheet *sheets, size_t count, size_t best)
{
    struct buffer note = {0};
    const char *separator = "; the others: ";
    buffer_append_text(&note, sheets[best].note);
    for (size_t i = 0; i < count; i++) {
        if (i == best || sheets[i].is_held)
            continue;
        buffer_printf(&note, "%s%s ", separator, sheets[i].bot);
        buffer_append_decimal(&note, sheets[i].mark, MARK_DECIMALS);
        separator = ", ";
    }
    free(sheets[best].note);
    sheets[best].note = buffer_take(&note);
}

void grade_keep_best(struct class_marks *marks)
{
    struct mark_sheet *sheets = marks->sheets;
    size_t kept = 0;
    for (size_t first = 0, end = 0; first < marks->count; first = end) {
        while (end < marks->count && sheets[end].upload == sheets[first].upload)
            end++;
        size_t best = find_best(marks->scheme, sheets + first, end - first);
        note_others(sheets + first, end - first, best);
        for (size_t i = first; i < end; i++) {
            if (i != first + best)
                mark_sheet_free(marks->scheme, &sheets[i]);
        }
        sheets[kept++] = sheets[first + best];
    }
    marks->count = kept;
}
