"""What a Java bot sees in a match, and how it is seeded, metered and confined."""

import json
import os

import pytest

from harness.java import STARTERS, first_seat, strategy
from harness.programs import play, verdicts

pytestmark = [pytest.mark.unsanitized, pytest.mark.slow(keep=1)]

# Some of the garbage lives long enough to be promoted, which is what fills a heap.
GARBAGE = """
    Object[] recent = new Object[50_000];
    for (int i = 0; i < 1_500_000; i++) recent[i % recent.length] = new long[8];
"""
ARRAY = "byte[] held = new byte[%d << 20];"
OBJECTS = """
    record Link(Link next, long value) {}
    static Link held;
    static { for (int i = 0; i < (%d << 20) / 24; i++) held = new Link(held, i); }
"""


@pytest.fixture
def logged(write_bot, tmp_path):
    """logged(game, body, *flags) gives the record of a bot in seat 1, and its log's lines."""
    def play_logged(game, body, *flags):
        bot = write_bot("Bot.java", strategy(body, game=game))
        record = play(game, 'zoë "z"=random', bot, "--logs", tmp_path / "logs", *flags)
        assert verdicts(record) == ["ok", "ok"], record["result"]
        return record, (tmp_path / "logs" / "Bot.log").read_text(encoding="utf-8").splitlines()
    return play_logged


@pytest.mark.slow
def test_a_cachex_turn_is_typed(logged):
    record, lines = logged("cachex", """
        if (turn.number() == 2) {
            CachexHex hex = turn.events().get(0).action().hex();
            System.out.println(hex.r() + " " + hex.q() + " " + turn.board().at(hex));
            System.out.println(turn.colour() + " " + turn.legal().size() + " "
                    + turn.match().players());
            System.out.println(turn.clocks().cpuLeftMs() == Clocks.NO_LIMIT);
        }
    """, "--size", "4", "--cpu", "none")
    _, r, q = record["events"][0]["action"]
    assert lines == [f"{r} {q} RED", 'BLUE 16 [zoë "z", Bot]', "true"]
    assert record["events"][1]["action"] == ["STEAL"]


@pytest.mark.slow
def test_a_goats_turn_is_typed(logged):
    record, lines = logged("goats", """
        GoatsState state = turn.state();
        System.out.println(List.of(turn.dice(), turn.events().size(), state.round(),
                state.bonusesLeft(), state.piles().size(), turn.settings().maxRounds()));
    """, "--max-rounds", "2")
    assert [json.loads(line) for line in lines] == [
        [record["events"][1]["dice"], 1, 1, 4, 6, 2],
        [record["events"][3]["dice"], 2, 2, 4, 6, 2],
    ]


def test_chutes_options_foretell_what_happens(logged):
    record, lines = logged("chutes", """
        ChutesOption last = turn.legal().get(turn.legal().size() - 1);
        ChutesToken token = turn.state().tokens().get(turn.seat()).get(last.token());
        if (last.tile() != turn.board().tile(last.to()) || last.from() != token.cell()
                || last.isHeld() != token.isHeld() || turn.settings().piecePoints() != 1.5
                || last.tile().isHold() && last.factor() != turn.board().factor(last.to()))
            throw new Error(last.toString());
        if (!last.isHeld())
            System.out.println(List.of(turn.number(), turn.roll(), last.to(), last.treasure()));
    """, "--seed", "1")
    happened = [[event["turn"], event["roll"], event["to"], event["treasure"]]
                for event in record["events"]
                if event["seat"] == 1 and event["action"] is not None and "exit_roll" not in event]
    assert happened and [json.loads(line) for line in lines] == happened


@pytest.mark.slow
def test_random_numbers_follow_the_seed(logged):
    body = """
        List<Integer> cards = new ArrayList<>();
        for (int i = 0; i < 30; i++) cards.add(i);
        Collections.shuffle(cards);
        for (Object each : List.of(turn.random().nextLong(), Math.random(), cards,
                new Random().nextLong(), new Random().nextLong(),
                java.util.concurrent.ThreadLocalRandom.current().nextLong()))
            System.out.println(each);
    """
    first, again, other = (logged("goats", body, "--max-rounds", "1", "--seed", seed)[1]
                           for seed in "aab")
    assert first == again
    assert len({*first, *other}) == 12


@pytest.mark.parametrize("holding", [ARRAY, OBJECTS], ids=["array", "objects"])
@pytest.mark.slow
def test_an_honest_bot_holds_60_mb_and_a_greedy_one_is_told_its_budget(holding, write_bot):
    seat = first_seat(write_bot("Bot.java", strategy(GARBAGE, holding % 60)))
    assert seat["verdict"] == "ok" and 45 < seat["memory_mb"] < 100, seat
    seat = first_seat(write_bot("Bot.java", strategy(GARBAGE, holding % 101)))
    assert seat["verdict"] == "memory" and "100 MB" in seat["detail"], seat


@pytest.mark.parametrize(
    "budget, held, verdict",
    [("200", 150, "ok"), ("none", 150, "ok"), ("40", 60, "memory"), ("1", 60, "memory")],
)
def test_the_heap_follows_the_budget(budget, held, verdict, write_bot):
    seat = first_seat(write_bot("Bot.java", strategy(members=ARRAY % held)), "--memory", budget)
    assert seat["verdict"] == verdict, seat


def test_static_initialisers_are_charged(write_bot):
    bot = write_bot("Bot.java", strategy(members="static { while (Math.random() < 2) {} }"))
    assert first_seat(bot, "--cpu", "0.3")["verdict"] == "time"


@pytest.mark.slow
def test_the_adapter_costs_a_bot_little():
    seat = play("chutes", STARTERS / "chutes", "random")["result"]["seats"][0]
    assert seat["verdict"] == "ok" and seat["memory_mb"] < 8 and seat["cpu_ms"] < 1000, seat


@pytest.mark.parametrize(
    "setting", [{}, {"REFEREE_LANDLOCK_ABI": "2"}, {"REFEREE_SECCOMP_LEVEL": "1"}], ids=str
)
def test_the_standard_library_works_when_confined(setting, write_bot):
    bot = write_bot("Bot.java", strategy("""
        try {
            java.nio.file.Files.writeString(java.nio.file.Files.createTempFile("a", "b"), "c");
        } catch (java.io.IOException e) {
            throw new Error(e);
        }
        java.util.stream.IntStream.range(0, 9999).parallel().sum();
        java.util.logging.Logger.getGlobal().info(UUID.randomUUID() + " " + new Date());
        System.out.close();
        System.gc();
    """))
    seat = first_seat(bot, env={**os.environ, **setting})
    assert seat["verdict"] == "ok", seat
