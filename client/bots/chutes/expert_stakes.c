/*
 * A rough formula gives the chance of winning from the lead in points and the turns that each side
 * needs to finish. The stakes are its slopes: what one more piece adds, and what a step nearer the
 * finish adds. So the same rule collects when finishing is worth little, races when it is worth
 * much, and dawdles while finishing would lose.
 */
#include "client/bots/chutes/expert_stakes.h"

#include <math.h>

/*
 * A speed is 1 for a token that has every roll to itself. An income is the pieces of a round, in
 * prices of a turn. The seat expects to go slowly and to collect much.
 */
#define OWN_SPEED 0.3
#define OWN_INCOME 1.3
/* A rival is taken to have played like this for some rounds before the game began. */
#define USUAL_SPEED 0.6
#define USUAL_INCOME 0.55
#define PRIOR_ROUNDS 20.0
#define LEAST_SPEED 0.35
/* How far the lead strays in a round, in prices of a turn. */
#define SPREAD 4.0
/* What a free token is worth: this share of the team's prospect of finishing, and of a turn. */
#define FREEDOM_FINISH 0.07
#define FREEDOM_TURNS 0.75
/* A team with no way to finish counts as very far from it, which keeps the sums finite. */
#define LEAST_FINISH 1e-100
/* The slope is taken over this growth of the team's prospect. */
#define FINISH_STEP 0.1

/* All that the chance of winning is taken to depend on. */
struct standing {
    double lead;          /* in pieces, over the richest rival */
    double rival_income;  /* of that rival, in pieces a round */
    double rivals_threat; /* added up: see threat_of */
    double own_finish;    /* the team's prospects, added up */
};

static double points(int64_t thousandths)
{
    return (double)thousandths / GAME_SCORE_UNIT;
}

static double team_finish(const struct chutes_table *table, const struct chutes_state *state,
                          unsigned seat)
{
    double finish = LEAST_FINISH;
    for (unsigned i = 0; i < state->tokens_each; i++) {
        const struct chutes_token *token = &chutes_tokens_of(state, seat)[i];
        finish += chutes_table_prospect(table, token->cell, chutes_ahead(state, token) > 0).finish;
    }
    return finish;
}

/* Prospects add up like odds, and may pass 1. */
static double team_turns(const struct chutes_table *table, double finish)
{
    return chutes_table_turns_to_finish(table, finish / (1 + finish));
}

/* The odds of finishing first are as the threats: a side twice as near has four times the odds. */
static double threat_of(double turns, double speed)
{
    return speed * speed / (turns * turns);
}

/* A rival is expected to go on as it has so far. */
static double rival_threat(const struct chutes_table *table, const struct chutes_state *state,
                           unsigned seat)
{
    double turns = team_turns(table, team_finish(table, state, seat));
    double at_start =
        team_turns(table, state->tokens_each * table->prospects[0].finish + LEAST_FINISH);
    double speed =
        (at_start - turns + USUAL_SPEED * PRIOR_ROUNDS) / (state->progress.round + PRIOR_ROUNDS);
    return threat_of(turns, fmax(speed, LEAST_SPEED));
}

static struct standing standing_of(const struct chutes_table *table,
                                   const struct chutes_state *state)
{
    unsigned own = state->progress.seat;
    struct standing standing = {.own_finish = team_finish(table, state, own)};
    double richest = 0;
    for (unsigned seat = 0; seat < state->progress.players; seat++) {
        if (seat == own || game_has_forfeited(state, seat))
            continue;
        standing.rivals_threat += rival_threat(table, state, seat);
        richest = fmax(richest, (double)state->treasure[seat]);
    }
    standing.lead = (double)state->treasure[own] - richest;
    standing.rival_income = (richest + USUAL_INCOME * table->turn_price * PRIOR_ROUNDS) /
                            (state->progress.round + PRIOR_ROUNDS);
    return standing;
}

/* From 0 to 1. Its long tails keep a lead worth adding to when the game seems decided. */
static double chance_above_zero(double mean, double spread)
{
    return 0.5 + 0.5 * mean / sqrt(mean * mean + spread * spread);
}

static double winning_chance(const struct chutes_table *table, const struct chutes_state *state,
                             struct standing standing)
{
    double own_threat = threat_of(team_turns(table, standing.own_finish), OWN_SPEED);
    double rounds_left = state->max_rounds - state->progress.round + 1;
    double limit_threat = threat_of(rounds_left, 1);
    double threats = own_threat + standing.rivals_threat + limit_threat;
    double rounds = 1 / sqrt(threats);

    double piece = points(state->piece_value);
    double edge = OWN_INCOME * table->turn_price - standing.rival_income;
    double lead = piece * (standing.lead + edge * rounds);
    double spread = piece * SPREAD * table->turn_price * sqrt(rounds) + points(1);
    double prize = points(state->finish_value);
    return (own_threat * chance_above_zero(lead + prize, spread) +
            standing.rivals_threat * chance_above_zero(lead - prize, spread) +
            limit_threat * chance_above_zero(lead, spread)) /
           threats;
}

/* That the seat must still collect before finishing wins. */
static int64_t pieces_to_win(const struct chutes_state *state, int64_t lead)
{
    int64_t margin = lead * state->piece_value + state->finish_value;
    return margin > 0 || state->piece_value == 0 ? 0 : -margin / state->piece_value + 1;
}

struct chutes_stakes chutes_stakes_of(const struct chutes_table *table,
                                      const struct chutes_state *state)
{
    struct standing now = standing_of(table, state);
    double chance = winning_chance(table, state, now);
    struct standing richer = now;
    richer.lead++;
    struct standing nearer = now;
    nearer.own_finish *= 1 + FINISH_STEP;
    double piece = winning_chance(table, state, richer) - chance;
    double finish =
        (winning_chance(table, state, nearer) - chance) / (nearer.own_finish - now.own_finish);
    return (struct chutes_stakes){
        .piece = piece,
        .finish = finish,
        .freedom = FREEDOM_FINISH * fabs(finish) * now.own_finish +
                   FREEDOM_TURNS * piece * table->turn_price,
        .pieces_to_win = pieces_to_win(state, (int64_t)now.lead),
    };
}
