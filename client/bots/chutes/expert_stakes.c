#include "client/bots/chutes/expert_stakes.h"

#include <math.h>

/* Finishing first gains its points and denies them to a rival. */
#define FINISH_SWING 2.0
/* What ending the game while ahead is worth besides, in spreads of the final scores. */
#define CLOSING 1.0
/* That spread, in prices of a turn for each square root of the race's length. */
#define SPREAD 2.0
/* A rival's finish prospect against ours, which is played for. */
#define RIVAL_PACE 0.5
#define FREEDOM 0.02
#define FUTURE 1.0
#define HOPE 0.5
#define DEFEAT 5.0

static double points(int64_t thousandths)
{
    return (double)thousandths / GAME_SCORE_UNIT;
}

static struct chutes_prospect team_prospect(const struct chutes_table *table,
                                            const struct chutes_state *state, unsigned seat)
{
    struct chutes_prospect team = {0};
    for (unsigned i = 0; i < state->tokens_each; i++) {
        const struct chutes_token *token = &chutes_tokens_of(state, seat)[i];
        struct chutes_prospect prospect =
            chutes_table_prospect(table, token->cell, chutes_ahead(state, token) > 0);
        team.pieces += prospect.pieces;
        team.finish += prospect.finish;
    }
    return team;
}

struct rivals {
    int64_t most_pieces;
    double finish; /* all their prospects together */
};

static struct rivals survey_rivals(const struct chutes_table *table,
                                   const struct chutes_state *state)
{
    struct rivals rivals = {0};
    for (unsigned seat = 0; seat < state->progress.players; seat++) {
        if (seat == state->progress.seat || game_has_forfeited(state, seat))
            continue;
        rivals.finish += team_prospect(table, state, seat).finish;
        if (state->treasure[seat] > rivals.most_pieces)
            rivals.most_pieces = state->treasure[seat];
    }
    return rivals;
}

/* `margin` is the lead that finishing now would leave, in thousandths. */
static int64_t pieces_to_win(const struct chutes_state *state, int64_t margin)
{
    return margin > 0 || state->piece_value == 0 ? 0 : -margin / state->piece_value + 1;
}

struct chutes_stakes chutes_stakes_of(const struct chutes_table *table,
                                      const struct chutes_state *state)
{
    struct chutes_prospect own = team_prospect(table, state, state->progress.seat);
    struct rivals rivals = survey_rivals(table, state);
    int64_t lead = state->treasure[state->progress.seat] - rivals.most_pieces;
    int64_t margin = lead * state->piece_value + state->finish_value;
    double piece = points(state->piece_value);
    double spread = 1 + SPREAD * piece * table->turn_price * sqrt(table->race_turns);

    /* From 1 when finishing is sure to win, to below 0 when it would throw the game away. */
    double appetite = tanh((points(margin) + HOPE * piece * own.pieces) / spread);
    double prize = FINISH_SWING * points(state->finish_value) + CLOSING * spread;
    /* The chance of finishing first is own / field. This is its slope as our prospect grows. */
    double others = RIVAL_PACE * rivals.finish + 1e-9;
    double field = own.finish + others;
    double finish = appetite * prize * others / (field * field);

    return (struct chutes_stakes){
        .piece = piece,
        .future_piece = FUTURE * piece,
        .finish = finish,
        .freedom = FREEDOM * fabs(finish) * own.finish,
        .defeat = -DEFEAT * prize,
        .pieces_to_win = pieces_to_win(state, margin),
    };
}
