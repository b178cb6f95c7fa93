/* Mountain Goats' positions and moves. A mountain goes by its number, from 5 to 10. */
#ifndef REFEREE_GOATS_H
#define REFEREE_GOATS_H

#include "client.h"

#ifdef __cplusplus
extern "C" {
#endif

#define REFEREE_GOATS_LOWEST 5
#define REFEREE_GOATS_HIGHEST 10
#define REFEREE_GOATS_DICE 4

/* False for the course's rules. */
bool referee_goats_has_published_rules(const referee_position *position);
/* The step that is the top. The foot is 0. */
int referee_goats_height(int mountain);
int referee_goats_step(const referee_position *position, int seat, int mountain);
/* The tokens that a seat has taken from a mountain. */
int referee_goats_tokens(const referee_position *position, int seat, int mountain);
int referee_goats_tokens_left(const referee_position *position, int mountain);
/* The total value of a seat's bonuses. */
int referee_goats_bonus_points(const referee_position *position, int seat);
int referee_goats_bonuses_left(const referee_position *position);

/* Sorted, with the ones unturned. Zeros if none are rolled. */
void referee_goats_dice(const referee_position *position, int dice[REFEREE_GOATS_DICE]);
/* Replaces the roll of the seat to move, for a search that tries each. Any order will do. */
void referee_goats_set_dice(referee_position *copy, const int dice[REFEREE_GOATS_DICE]);

/* Makes a move, legal or not, of up to four sums from 5 to 10 in any order. No sums is a pass. */
referee_move referee_goats_claim(const int *sums, int count);
/* Ascending. Returns how many. */
int referee_goats_move_sums(referee_move move, int sums[REFEREE_GOATS_DICE]);

#ifdef __cplusplus
}
#endif

#endif
