#include "referee/ratings/sprt_watch.h"

#include "common/base/index.h"
#include "common/base/number.h"
#include "common/base/string_list.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    LARGEST_ELO = 2000,
};

struct half_pair {
    int64_t dice_group;
    unsigned half_points;
};

static bool parse_elo(const char *text, double *elo)
{
    int64_t thousandths = 0;
    enum number_status status = number_parse(text, 3, &thousandths);
    *elo = (double)thousandths / 1000;
    return (status == NUMBER_OK || status == NUMBER_ROUNDED) && *elo >= -LARGEST_ELO &&
           *elo <= LARGEST_ELO;
}

bool sprt_watch_parse(const char *text, void *field, struct error *err)
{
    struct sprt_watch *watch = field;
    AUTO(string_list) parts = string_list_split(text, ',');
    watch->is_wanted = parts.count == 2 && parse_elo(parts.items[0], &watch->test.elo0) &&
                       parse_elo(parts.items[1], &watch->test.elo1) &&
                       watch->test.elo0 < watch->test.elo1;
    return watch->is_wanted ||
           error_set(err, ERROR_INPUT,
                     "give two Elo differences, the smaller first, such as 0,10; not \"%.40s\"",
                     text);
}

static int compare_groups(const void *left, const void *right)
{
    int64_t a = ((const struct half_pair *)left)->dice_group;
    int64_t b = ((const struct half_pair *)right)->dice_group;
    return (a > b) - (a < b);
}

void sprt_watch_add(void *context, const struct outcome *outcome)
{
    struct sprt_watch *watch = context;
    if (watch->decision != SPRT_UNDECIDED)
        return;
    unsigned seat = outcome->seats[0].entry == watch->candidate ? 0 : 1;
    unsigned own = outcome->seats[seat].rank;
    unsigned other = outcome->seats[1 - seat].rank;
    struct half_pair half = {outcome->dice_group, (own <= other) + (own < other)};

    struct half_pair *first = index_find(&watch->half_pairs, &half, compare_groups);
    if (!first) {
        first = alloc_zeroed(1, sizeof *first);
        *first = half;
        index_add(&watch->half_pairs, first, compare_groups);
        return;
    }
    watch->test.pairs[first->half_points + half.half_points]++;
    index_remove(&watch->half_pairs, first, compare_groups);
    free(first);
    watch->decision = sprt_decide(&watch->test);
}

void sprt_watch_describe(const struct sprt_watch *watch, const char *candidate, struct buffer *out)
{
    static const char *const verdicts[] = {
        [SPRT_UNDECIDED] = "undecided",
        [SPRT_ELO0] = "H0 accepted",
        [SPRT_ELO1] = "H1 accepted",
    };
    const struct sprt *test = &watch->test;
    uint64_t pairs = 0;
    for (size_t i = 0; i < SPRT_PAIR_SCORES; i++)
        pairs += test->pairs[i];
    struct paired_elo lead = sprt_paired_elo(test);
    buffer_printf(out, "SPRT of %s, H0 %+g Elo against H1 %+g: %s after %" PRIu64 " pairs.\n",
                  candidate, test->elo0, test->elo1, verdicts[watch->decision], pairs);
    buffer_printf(out, "Log-likelihood ratio %.2f (bounds %.2f and %.2f); Elo %+.1f +/- %.1f.\n",
                  sprt_log_likelihood_ratio(test), -sprt_bound(), sprt_bound(), lead.elo,
                  lead.margin);
}

void sprt_watch_free(struct sprt_watch *watch)
{
    index_free(&watch->half_pairs, free);
}
