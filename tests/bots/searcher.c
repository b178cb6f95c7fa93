/*
 * A bot for every game that chooses by playouts, through the public library alone. It logs what it
 * expects of each of its moves, and how it reads the last position, as lines of JSON. A test
 * compares those with the referee's record.
 */
#include <referee/cachex.h>
#include <referee/chutes.h>
#include <referee/goats.h>

#include <assert.h>
#include <stdio.h>
#include <string.h>

enum {
    PLAYOUTS = 4,
};

static const char *game;

static bool plays(const char *name)
{
    return strcmp(game, name) == 0;
}

static const char *comma(int index)
{
    return index > 0 ? "," : "";
}

/* The move, taken apart and put together again. */
static referee_move rebuild(referee_move move)
{
    if (plays("chutes"))
        return referee_chutes_pick(referee_chutes_move_token(move));
    if (plays("goats")) {
        int sums[REFEREE_GOATS_DICE];
        return referee_goats_claim(sums, referee_goats_move_sums(move, sums));
    }
    if (move == referee_cachex_steal())
        return move;
    referee_cachex_hex hex = referee_cachex_move_hex(move);
    return referee_cachex_place(hex.r, hex.q);
}

static void play_out(referee_position *copy)
{
    referee_move moves[REFEREE_MAX_MOVES];
    while (!referee_is_over(copy)) {
        referee_move move = moves[referee_random(referee_legal_moves(copy, moves))];
        assert(rebuild(move) == move);
        referee_play(copy, move);
    }
    assert(referee_legal_moves(copy, moves) == 0);
}

static void check_cachex_legality(const referee_position *position, size_t count)
{
    size_t accepted = referee_is_legal(position, referee_cachex_steal());
    for (int r = 0; r < REFEREE_CACHEX_MAX_SIZE; r++) {
        for (int q = 0; q < REFEREE_CACHEX_MAX_SIZE; q++)
            accepted += referee_is_legal(position, referee_cachex_place(r, q));
    }
    assert(accepted == count);
}

static void log_captures(const referee_position *position, referee_move move)
{
    referee_position *after = referee_position_copy(position);
    referee_play(after, move);
    printf(",\"captured\":[");
    int size = move == referee_cachex_steal() ? 0 : referee_cachex_size(position);
    for (int i = 0, count = 0; i < size * size; i++) {
        if (referee_cachex_at(position, i / size, i % size) != REFEREE_CACHEX_EMPTY &&
            referee_cachex_at(after, i / size, i % size) == REFEREE_CACHEX_EMPTY)
            printf("%s[%d,%d]", comma(count++), i / size, i % size);
    }
    printf("]");
    referee_position_free(after);
}

static void log_dice(const referee_position *position)
{
    int dice[REFEREE_GOATS_DICE];
    referee_goats_dice(position, dice);
    printf(",\"dice\":[%d,%d,%d,%d]", dice[0], dice[1], dice[2], dice[3]);

    referee_position *copy = referee_position_copy(position);
    referee_goats_set_dice(copy, (const int[]){dice[3], dice[1], dice[2], dice[0]});
    assert(strcmp(referee_position_json(copy), referee_position_json(position)) == 0);
    referee_position_free(copy);
}

static void log_landing(const referee_position *position, referee_move move)
{
    referee_chutes_option option = referee_chutes_preview(position, move);
    printf(",\"roll\":%d", referee_chutes_roll(position));
    if (!option.is_held)
        printf(",\"to\":%d,\"treasure\":%d", option.cell, option.treasure);
}

static void log_move(const referee_position *position, referee_move move)
{
    printf("{\"turn\":%ld,\"seat\":%d,\"action\":%s", referee_turns_played(position) + 1,
           referee_seat_to_move(position), referee_move_text(position, move));
    if (plays("cachex"))
        log_captures(position, move);
    else if (plays("goats"))
        log_dice(position);
    else
        log_landing(position, move);
    printf("}\n");
}

static referee_move choose(const referee_turn *turn, void *context)
{
    referee_position *copy = *(referee_position **)context;
    const referee_position *position = referee_turn_position(turn);
    referee_move moves[REFEREE_MAX_MOVES];
    size_t count = referee_legal_moves(position, moves);
    if (plays("cachex"))
        check_cachex_legality(position, count);

    referee_move move = REFEREE_NO_MOVE;
    for (int i = 0; i < PLAYOUTS; i++) {
        move = moves[referee_random(count)];
        referee_position_copy_into(copy, position);
        referee_play(copy, move);
        play_out(copy);
        if (referee_is_winner(copy, referee_seat_to_move(position)))
            break;
    }
    log_move(position, move);
    return move;
}

static bool start(const referee_match *match, void *context)
{
    game = referee_match_game(match);
    assert(strchr(referee_position_text(referee_match_position(match)), '\n'));
    *(referee_position **)context = referee_position_copy(referee_match_position(match));
    return true;
}

static int goat_at(const referee_position *position, int seat, int column)
{
    return referee_goats_step(position, seat, REFEREE_GOATS_LOWEST + column);
}

static int tokens_at(const referee_position *position, int seat, int column)
{
    return referee_goats_tokens(position, seat, REFEREE_GOATS_LOWEST + column);
}

static int cell_at(const referee_position *position, int seat, int column)
{
    return referee_chutes_get_token(position, seat, column).cell;
}

static int key_at(const referee_position *position, int seat, int column)
{
    return referee_chutes_get_token(position, seat, column).key;
}

static void log_table(const referee_position *position, const char *key, int columns,
                      int (*value_at)(const referee_position *position, int seat, int column))
{
    printf(",\"%s\":[", key);
    for (int seat = 0; seat < referee_players(position); seat++) {
        printf("%s[", comma(seat));
        for (int column = 0; column < columns; column++)
            printf("%s%d", comma(column), value_at(position, seat, column));
        printf("]");
    }
    printf("]");
}

static void log_board(const referee_position *position)
{
    printf("\"board\":[");
    for (int r = 0; r < referee_cachex_size(position); r++) {
        printf("%s\"", comma(r));
        for (int q = 0; q < referee_cachex_size(position); q++)
            putchar("rb."[referee_cachex_at(position, r, q)]);
        printf("\"");
    }
    printf("]");
}

static void log_accessors(const referee_position *position)
{
    if (plays("cachex")) {
        log_board(position);
        return;
    }
    printf("\"round\":%ld", referee_round(position));
    if (plays("goats")) {
        int mountains = REFEREE_GOATS_HIGHEST - REFEREE_GOATS_LOWEST + 1;
        log_table(position, "goats", mountains, goat_at);
        log_table(position, "tokens", mountains, tokens_at);
    } else {
        log_table(position, "cells", referee_chutes_get_settings(position).tokens, cell_at);
        log_table(position, "keys", referee_chutes_get_settings(position).tokens, key_at);
    }
}

static void end(const referee_match *match, const referee_position *position, void *context)
{
    printf("{\"state\":%s,\"read\":{", referee_position_json(position));
    log_accessors(position);
    printf("},\"scores\":[");
    for (int seat = 0; seat < referee_match_players(match); seat++)
        printf("%s%.3f", comma(seat), referee_score(position, seat));
    printf("],\"winners\":[");
    for (int seat = 0, count = 0; seat < referee_match_players(match); seat++) {
        if (referee_is_winner(position, seat))
            printf("%s%d", comma(count++), seat);
    }
    printf("]}\n");
    referee_position_free(*(referee_position **)context);
}

int main(void)
{
    referee_position *copy = NULL;
    return referee_run(&(referee_bot){start, choose, end, &copy});
}
