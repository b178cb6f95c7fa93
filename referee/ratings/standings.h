/* Standings, computed from outcomes. They depend neither on the outcomes' order nor on ids. */
#pragma once

#include "common/base/string_list.h"
#include "referee/store/outcome.h"

struct standing {
    char *name;
    size_t place; /* from 1, and shared by ties: by Elo and points, or by the format's own rules */
    uint64_t games;
    uint64_t forfeits;
    double wins;   /* a shared win is split, and a seat that forfeits never wins */
    double points; /* for each game, the share of the opponents beaten, a tie counting half */
    double elo;    /* to STANDINGS_ELO_DECIMALS, as are the ends of its 95% interval */
    double elo_low;
    double elo_high;
    double score; /* in a Swiss: the points with byes, and their sum over its opponents */
    double buchholz;
};

enum {
    STANDINGS_ELO_DECIMALS = 2,
};

/* How one entry did against another, in the games that both were in. */
struct meetings {
    uint32_t ahead;
    uint32_t level;
    uint32_t behind;
};

struct standings {
    uint64_t games;
    double wins; /* of all entries */
    size_t count;
    struct standing *rows;    /* best first, and those with no games last */
    struct meetings *cross;   /* see standings_meetings */
    struct string_list notes; /* sentences on ratings that the games do not settle */
    json_t *rounds;           /* of a Swiss or a knockout, as STORE_ROUNDS_NOTE has them; or NULL */
    bool has_scores;
};

/* Standings in the making. Give it all the entries, and then the outcomes. */
struct standings_builder;

struct standings_builder *standings_begin(void);
/* Ids that share a name share a row. A name with no games has a row only if it `is_current`. */
void standings_add_entry(struct standings_builder *builder, uint32_t id, const char *name,
                         bool is_current);
/* False, and nothing is added, if it has an unknown entry or an impossible rank. */
bool standings_add_outcome(struct standings_builder *builder, const struct outcome *outcome);
/* The rows then follow the places in it. It may be NULL. */
void standings_set_rounds(struct standings_builder *builder, const char *note);
/* Frees the builder. */
struct standings standings_finish(struct standings_builder *builder);
void standings_free(struct standings *standings);

static inline struct meetings standings_meetings(const struct standings *standings, size_t row,
                                                 size_t opponent)
{
    return standings->cross[row * standings->count + opponent];
}

static inline uint32_t meetings_count(struct meetings meetings)
{
    return meetings.ahead + meetings.level + meetings.behind;
}

static inline double meetings_points(struct meetings meetings)
{
    return meetings.ahead + meetings.level / 2.0;
}

/* A row's part of `prize`, in proportion to its wins. 0 if nobody has won. */
static inline double standings_share(const struct standings *standings, size_t row, double prize)
{
    return standings->wins > 0 ? prize * standings->rows[row].wins / standings->wins : 0;
}
