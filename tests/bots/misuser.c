/* A bot that misuses the client library, in the way that the file mistake.txt names. */
#include <referee/cachex.h>
#include <referee/chutes.h>
#include <referee/goats.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char mistake[32];

static bool is(const char *name)
{
    return strcmp(mistake, name) == 0;
}

static void misuse_copy(referee_position *copy)
{
    referee_move moves[REFEREE_MAX_MOVES];
    referee_legal_moves(copy, moves);
    if (is("twice")) {
        referee_play(copy, moves[0]);
        referee_play(copy, moves[0]);
    }
    while (is("past-end")) {
        referee_legal_moves(copy, moves);
        referee_play(copy, moves[0]);
    }
    if (is("double-free"))
        referee_position_free(copy);
    referee_position_free(copy);
}

static void misuse_position(const referee_position *position)
{
    if (is("no-copy"))
        referee_play((referee_position *)position, referee_goats_claim(NULL, 0));
    if (is("null"))
        referee_is_over(NULL);
    if (is("hex"))
        referee_cachex_at(position, 8, 0);
    if (is("mountain"))
        referee_goats_step(position, 0, 0);
    if (is("seat"))
        referee_score(position, 2);
    if (is("cell"))
        referee_chutes_get_cell(position, -1);
}

static referee_move choose(const referee_turn *turn, void *context)
{
    (void)context;
    misuse_position(referee_turn_position(turn));
    misuse_copy(referee_position_copy(referee_turn_position(turn)));
    if (is("overflow")) {
        char *text = calloc(strlen(mistake), 1);
        putchar(text ? text[strlen(mistake)] : 0);
        free(text);
    }
    if (is("steal"))
        return referee_cachex_steal();
    if (is("claim"))
        return referee_goats_claim((const int[]){10, 10, 10}, 3);
    return 17; /* as an index, and without its mark the code of a legal move in Cachex */
}

int main(void)
{
    FILE *file = fopen("mistake.txt", "r");
    if (!file)
        return 1;
    bool is_named = fgets(mistake, sizeof mistake, file);
    fclose(file);
    return is_named ? referee_run(&(referee_bot){.choose = choose}) : 1;
}
