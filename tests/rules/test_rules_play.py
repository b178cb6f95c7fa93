"""One match of a game that staff wrote, and its record."""

import json

import pytest
from harness.games import AUCTION, FOUR, write_game
from harness.programs import play, referee, verdicts
from harness.schema import validator

LAST = "class Bot:\n    def choose(self, turn):\n        return turn.legal[-1]\n"
RAW = """\
import json, sys
for line in sys.stdin:
    kind = json.loads(line)["type"]
    if kind == "start":
        print('{"type":"ready"}', flush=True)
    elif kind == "turn":
        print('{"type":"action","action":%s}', flush=True)
"""
QUITTER = "class Bot:\n    def choose(self, turn):\n        raise ValueError\n"


def scores(record):
    return [seat["score"] for seat in record["result"]["seats"]]


def replay(record, *flags, **options):
    return referee("replay", "-", *flags, input=json.dumps(record), **options)


def test_a_new_game_is_played_drawn_and_replayed(tmp_path, write_bot):
    bot = write_bot("last.py", LAST)
    referee("new-game", "mygame", cwd=tmp_path)
    shown = referee("play", "./mygame", bot, bot, "--width", 4, "--height", 4, "--record", "r.json",
                    cwd=tmp_path).stdout
    assert "   1  last drops a disc in column 3\n" in shown
    assert "    0 1 2 3\n 0  . O O O\n 1  . X X X\n 2  . O O O\n 3  X X X X\n" in shown
    record = json.loads((tmp_path / "r.json").read_text())
    validator("record").validate(record)
    assert (record["game"], scores(record)) == ("mygame", [1, 0])
    assert "were not checked against the rules" in replay(record).stdout
    assert "The record holds" in replay(record, "--game", tmp_path / "mygame").stdout
    assert "exists already" in referee("new-game", "mygame", cwd=tmp_path, status=2).stderr


def test_only_the_rules_show_a_forged_position_and_others_are_refused(tmp_path):
    game = write_game(tmp_path)
    record = play(game, "random", "random")
    record["events"][0]["action"] = 3 - record["events"][0]["action"]
    assert "digest" in replay(record, status=1).stderr
    del record["digest"]
    replay(record)
    assert "event 1" in replay(record, "--game", game, status=1).stderr
    write_game(tmp_path, "title = 'Changed'")
    assert "have changed" in replay(record, "--game", game, status=2).stderr


@pytest.mark.slow(keep=2)
@pytest.mark.parametrize("sent, verdict", [
    ('{"b":[2.0,0.30000000000000004],"a":1}', "ok"),
    ('{"a":1,"b":[2,0.3]}', "illegal-action"),
    ('{"a":true,"b":[2,0.30000000000000004]}', "illegal-action"),
    ('{"a":1,"b":[2,0.30000000000000004],"c":null}', "illegal-action"),
])
def test_an_action_is_compared_as_json_and_played_as_it_was_given(tmp_path, write_bot, sent,
                                                                  verdict):
    game = write_game(tmp_path, """
        def legal(self):
            print("the rules may print")
            self.given = [{"a": 1.0, "b": (2, 0.1 + 0.2)}, *range(3000)]
            return self.given
        def play(self, action):
            assert any(action is given for given in self.given)
            super().play(action)
    """)
    assert verdicts(play(game, write_bot("raw.py", RAW % sent), "random")) == [verdict, "ok"]


def test_skipped_turns_the_turn_limit_and_negative_scores(tmp_path):
    game = write_game(tmp_path, """
        most_turns = 5
        def legal(self):
            return [] if self.to_move() == 1 else [2]
        def scores(self):
            return [-points / 8 for points in self.points]
    """)
    record = play(game, "random", "random")
    assert [event["action"] for event in record["events"]] == [2, None, 2, None, 2]
    assert (record["result"]["reason"], record["result"]["winners"]) == ("turn-limit", [1])
    assert scores(record) == [-0.75, 0]
    replay(record, "--game", game)


@pytest.mark.slow
def test_thirty_two_seats(tmp_path):
    record = play(write_game(tmp_path), *["random"] * 32)
    assert [event["seat"] for event in record["events"]] == [*range(32)] * 3


def test_a_forfeit_ends_the_match_unless_the_game_can_withdraw(tmp_path, write_bot):
    bots = ("random", write_bot("quitter.py", QUITTER), "random")
    for game, reason, events in ((write_game(tmp_path), "forfeit", 2), (AUCTION, "finished", 15)):
        record = play(game, *bots)
        assert (record["result"]["reason"], len(record["events"])) == (reason, events)
        assert record["result"]["seats"][1]["rank"] == 3
        replay(record, "--game", game)


@pytest.mark.slow
def test_seats_that_never_start_are_withdrawn_together(write_bot):
    broken = write_bot("broken.py", LAST + "raise ValueError\n")
    for others in (["random"], ["random", "random"]):
        record = play(AUCTION, broken, broken, *others)
        assert [(e["turn"], e["seat"]) for e in record["events"][:2]] == [(0, 0), (0, 1)]
        assert len(record["events"]) == (2 if len(others) == 1 else 16)
        replay(record, "--game", AUCTION)


def test_the_seed_decides_and_a_record_is_taken_up(tmp_path):
    first, again, other = (play(AUCTION, "random", "random", "--seed", seed) for seed in "aab")
    assert first["digest"] == again["digest"] and first["events"] != other["events"]
    path = tmp_path / "r.json"
    path.write_text(json.dumps(first))
    assert "--game" in referee("play", "--from", path, status=2).stderr
    taken_up = play("--from", path, "--turn", 6, "--game", AUCTION)
    assert (taken_up["opening_turns"], taken_up["events"][:5]) == (5, first["events"][:5])


def test_every_kind_of_setting_is_a_flag(tmp_path):
    game = write_game(tmp_path, """
        settings = {"goal": 9, "rate": 0.5, "wild": False, "motto": "go", "mode": ["a", "b"],
                    "seed": {"default": 3, "most": 5}}
        def state(self, seat):
            return {name: repr(value) for name, value in self.settings.items()}
    """)
    record = play("--goal", -4, game, "random", "random", "--rate", 2, "--wild", "true", "--motto",
                  "à b", "--mode", "b", "--seed", "x", "--game-seed", 5)
    assert record["state"] == {"goal": "-4", "rate": "2.0", "wild": "True", "motto": "'à b'",
                               "mode": "'b'", "seed": "5"}
    assert record["seed"] == "x"
    replay(record, "--game", game)
    assert "to 5, not 6" in referee("play", game, "random", "random", "--game-seed", 6,
                                    status=2).stderr


def test_a_hexagonal_board_whose_text_stays_text(tmp_path):
    game = write_game(tmp_path, r"""
        def board(self):
            return {"grid": "hex", "rows": [[None, "a"], [{"seat": 1}, ""]]}
        def describe(self, action):
            return "\x1b[2J"
    """)
    shown = referee("play", game, "random", "random").stdout
    assert "    0 1\n 0    a\n  1  1 .\n" in shown and "\x1b" not in shown


@pytest.mark.slow(keep=2)
@pytest.mark.parametrize("changes, cause", [
    ("def play(self, action): 1 / 0", 'in play\n    def play(self, action): 1 / 0'),
    ("answer_seconds = 1\ndef play(self, action): time.sleep(99)", "took over 1 s"),
    ("def play(self, action): import os; os._exit(3)", "the rules failed"),
    ("def play(self, action): self.hoard = b'x' * (1100 << 20)", "MB"),
    ("def legal(self): return [None]", "no null"),
    ("def legal(self): return list(range(2_000_000))", "over 8 MB"),
    ("def to_move(self): return 7", "from 0 to 1"),
    ("def to_move(self): return None", "over before its first turn"),
    ("def state(self, seat): return []", "must be a JSON object"),
    ("def scores(self): return [1]", "list of 2 numbers"),
    ("def board(self): return {'grid': 'square', 'rows': [[7]]}", "row 0, column 0"),
    ("def legal(self): return [{1, 2}]", "legal() gives what is not JSON"),
])
def test_rules_that_fail_make_the_match_void(tmp_path, changes, cause):
    done = referee("play", write_game(tmp_path, changes), "random", "random", "--json", status=1)
    record = json.loads(done.stdout)
    assert (record["result"]["reason"], verdicts(record)) == ("void", ["ok", "ok"])
    assert cause in done.stderr and cause in record["result"]["detail"]
    replay(record)


@pytest.mark.slow
def test_no_bot_is_billed_for_slow_rules(tmp_path):
    game = write_game(tmp_path, "def play(self, action): time.sleep(0.5); super().play(action)")
    assert verdicts(play(game, "random", "random", "--wall", 1)) == ["ok", "ok"]


def test_the_rules_are_confined_and_bots_cannot_read_them(tmp_path, write_bot):
    (tmp_path / "private.txt").write_text("marks")
    nosy = write_game(tmp_path, f"def legal(self): open('{tmp_path}/private.txt')", name="nosy")
    assert "PermissionError" in referee("play", nosy, "random", "random", status=1).stderr
    game = write_game(tmp_path)
    write_bot("reader.py", f"open('{tmp_path}/private.txt')\nopen('{game}')\n" + LAST)
    detail = play(game, "reader", "random", cwd=tmp_path)["result"]["seats"][0]["detail"]
    assert "PermissionError" in detail and "counting.py'" in detail.split("PermissionError")[-1]


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("name, changes, cause", [
    ("goats", "pass", "name of a built-in game"),
    ("my game", "pass", "rename"),
    ("counting", "players = (1, 2)", "fewest players"),
    ("counting", "settings = {'deck': None}", "the setting deck"),
    ("counting", "def (:", "SyntaxError"),
])
def test_a_game_that_cannot_be_loaded_is_refused(tmp_path, name, changes, cause):
    game = write_game(tmp_path, changes, name)
    assert cause in referee("play", game, "random", "random", status=2).stderr


def test_rules_in_another_language(tmp_path):
    game = tmp_path / "coin"
    game.write_text("""#!/bin/sh
seen='"type":"position","state":{},"states":[{},{}]'
while read -r line; do case $line in
  *describe*) echo '{"type":"description","players":[2,2],"settings":{},"most_turns":9,'\\
'"cpu_seconds":1,"answer_seconds":9}' ;;
  *start*) echo "{$seen,"'"to_move":1,"legal":["heads"]}' ;;
  *) echo "{$seen,"'"to_move":null,"scores":[0,1]}' ;;
esac; done
""")
    game.chmod(0o755)
    record = play(game, "random", "random")
    assert (record["events"][0]["action"], scores(record)) == ("heads", [0, 1])


def test_a_record_holds_only_what_changes(tmp_path):
    game = write_game(tmp_path, """
        def state(self, seat):
            return {"log": ["unchanging text"] * (50 + self.turn), f"turn {self.turn}": 1}
    """)
    record = play(game, "random", "random")
    assert record["events"][2]["changes"]["state"] == {
        "log": {"52": ["unchanging text"]}, "turn 3": [1], "turn 2": []}
    replay(record)


@pytest.mark.parametrize("example", [FOUR, AUCTION])
def test_the_examples_are_short_and_sound(example):
    assert len(example.read_text().splitlines()) < 100
    assert "hold in these games" in referee("check-game", example, "--games", 2).stdout


@pytest.mark.slow(keep=2)
@pytest.mark.parametrize("changes, flaw", [
    ("def to_move(self): return 0", "do not end"),
    ("def state(self, seat): return {'x': float('nan')}", "state() gives what is not JSON"),
    ("def play(self, action): assert action == 1; super().play(1)", "on the legal action 2"),
    ("def withdraw(self, seat): pass", "it was withdrawn"),
    ("def cells(self, action): return action.cells", "AttributeError"),
    ("kept = []\ndef legal(self): self.kept.append(1); return [len(self.kept)]", "do not repeat"),
    ("def legal(self): return [random.random()]", "do not repeat"),
])
def test_check_game_names_the_flaw(tmp_path, changes, flaw):
    done = referee("check-game", write_game(tmp_path, changes), "--games", 2, status=1)
    assert flaw in done.stderr
