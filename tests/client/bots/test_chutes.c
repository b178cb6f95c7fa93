#include "common/games/chutes/chutes.h"
#include "tests/client/bots/choice.h"
#include "tests/client/bots/positions.h"

Test(sprinter, runs_its_leader_and_ignores_treasure)
{
    set_tokens(POT - ROLL, 300, 200);
    assert_chooses("sprinter", "1");
    assert_chooses("greedy", "0");
}

Test(sprinter, takes_a_jump_that_makes_a_new_leader)
{
    set_tokens(150, JSTACK - ROLL, 0);
    assert_chooses("sprinter", "1");
}

Test(sprinter, keeps_its_leader_out_of_a_hold)
{
    set_tokens(HOLD - ROLL, 20, 0);
    assert_chooses("sprinter", "1");
}

Test(sprinter, brings_up_another_token_while_its_leader_waits_for_an_exact_roll)
{
    set_tokens(LAST - 5, 200, 0);
    assert_chooses("sprinter", "1");
}

Test(sprinter, finishes_even_when_behind)
{
    set_tokens(POT - ROLL, LAST - ROLL, 0)->treasure[1] = 100;
    assert_chooses("sprinter", "1");
}

Test(treasure, takes_pieces_first)
{
    set_tokens(300, POT - ROLL, JSTACK - ROLL);
    assert_chooses("treasure", "1");
}

Test(treasure, brings_a_pot_within_reach_and_keeps_it_there)
{
    set_tokens(0, POT - 7, 300);
    assert_chooses("treasure", "1");
    set_tokens(POT - 1, 300, 200);
    assert_chooses("treasure", "2");
}

Test(treasure, frees_a_token_unless_there_are_pieces_to_take)
{
    set_tokens(0, HOLD, 300)->tokens[1].key = ROLL;
    assert_chooses("treasure", "1");
    set_tokens(POT - ROLL, HOLD, 300)->tokens[1].key = ROLL;
    assert_chooses("treasure", "0");
}

Test(chutes_yardsticks, treasure_and_blocker_finish_only_to_win)
{
    const char *const names[] = {"treasure", "blocker"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct chutes_state *state = set_tokens(POT - ROLL, LAST - ROLL, 0);
        state->treasure[1] = 21;
        assert_chooses(names[i], "1");
        state->treasure[1] = 22; /* worth as much as finishing */
        assert_chooses(names[i], "0");
        state->progress.forfeited = 1 << 1;
        assert_chooses(names[i], "1");
    }
}

Test(cautious, enters_no_hold_while_it_has_another_move)
{
    set_tokens(HOLD - ROLL, HOLD_Q - ROLL, 0);
    assert_chooses("cautious", "2");
    assert_chooses("greedy", "1");
}

Test(cautious, prefers_a_plain_hold_to_a_queue)
{
    set_tokens(HOLD_Q - ROLL, HOLD - ROLL, PRIORITY_HOLD - ROLL);
    assert_chooses("cautious", "1");
}

Test(cautious, leaves_a_hold_before_it_takes_pieces)
{
    set_tokens(POT - ROLL, HOLD, 300)->tokens[1].key = ROLL;
    assert_chooses("cautious", "1");
}

Test(cautious, steps_past_a_hold_and_not_up_to_one)
{
    set_tokens(300, HOLD - 1, POT - ROLL);
    assert_chooses("cautious", "1");
    set_tokens(HOLD - 7, 0, 0);
    assert_chooses("cautious", "1");
}

Test(blocker, pushes_in_only_ahead_of_a_lower_key)
{
    struct chutes_state *state = set_tokens(POT - ROLL, PRIORITY_HOLD - ROLL, 0);
    state->tokens[RIVAL] = (struct chutes_token){.cell = PRIORITY_HOLD, .key = ROLL - 1};
    assert_chooses("blocker", "1");
    state->tokens[RIVAL].key = ROLL;
    assert_chooses("blocker", "0");
}

Test(blocker, takes_a_queue_that_a_rival_is_coming_to)
{
    struct chutes_state *state = set_tokens(POT - ROLL, HOLD_Q - ROLL, 0);
    assert_chooses("blocker", "0");
    state->tokens[RIVAL].cell = HOLD_Q - 4;
    assert_chooses("blocker", "1");
}

Test(blocker, does_not_queue_behind_a_rival)
{
    struct chutes_state *state = set_tokens(0, HOLD_Q - ROLL, 0);
    state->tokens[RIVAL] = (struct chutes_token){.cell = HOLD_Q, .key = 1};
    assert_chooses("blocker", "0");
}

Test(blocker, stays_at_the_head_while_a_rival_waits)
{
    struct chutes_state *state = set_tokens(0, HOLD_Q, 0);
    state->tokens[1].key = ROLL;
    assert_chooses("blocker", "1");
    state->tokens[RIVAL] = (struct chutes_token){.cell = HOLD_Q, .key = 5, .place = 1};
    assert_chooses("blocker", "0");
}
