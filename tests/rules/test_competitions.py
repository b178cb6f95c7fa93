"""Games that staff wrote in tournaments, markings and at a server."""

import json
from collections import Counter

import pytest
from harness import marking
from harness.games import AUCTION, FOUR, write_game
from harness.programs import referee
from harness.schema import validator
from harness.site import Site
from harness.tournaments import outcomes, records, tournament

BOTS = ("a=random", "b=random")
FIRST = "class Bot:\n    def choose(self, turn):\n        return turn.legal[0]\n"
examples = pytest.mark.parametrize("game", [FOUR, AUCTION], ids=["four", "auction"])


@pytest.mark.slow(keep=1)
@examples
def test_a_tournament_with_openings_is_shown_and_played_again(tmp_path, game):
    db = tmp_path / "t.db"
    tournament(db, game, *BOTS, "--openings", 4)
    one, other = records(db).values()
    assert one["opening_turns"] == 4 and one["events"][:4] == other["events"][:4]
    assert referee("standings", db).stdout.startswith(one["rules"]["title"] + ": standings")
    referee("report", db, "--out", tmp_path / "report.html")
    report = (tmp_path / "report.html").read_text()
    assert f'"/api/standings/{game.stem}"' in report and f'{one["match"]}/frames"' in report
    assert "--game" in referee("rematch", db, one["match"], status=2).stderr
    assert "Every event is the same" in referee("rematch", db, one["match"], "--game", game).stdout


def test_changed_rules_are_noticed_and_a_results_file_runs_none(tmp_path):
    db, game = tmp_path / "t.db", write_game(tmp_path)
    tournament(db, game, *BOTS)
    before = outcomes(db)
    tournament(db, game, *BOTS)
    write_game(tmp_path, "def scores(self): return [0, 0]")
    assert "rules of counting have changed" in tournament(db, game, *BOTS, status=2).stderr
    game.unlink()
    assert outcomes(db) == before


@pytest.mark.slow
def test_shards_merge_into_the_whole(tmp_path):
    terms = (AUCTION, *BOTS, "c=random", "--cards", "2,3", "--seed", "s")
    tournament(tmp_path / "whole.db", *terms)
    for shard in (1, 2):
        tournament(tmp_path / f"{shard}.db", *terms, "--shard", f"{shard}/2")
    referee("merge", "merged.db", "1.db", "2.db", cwd=tmp_path)
    assert outcomes(tmp_path / "merged.db") == outcomes(tmp_path / "whole.db")


@pytest.mark.slow
@pytest.mark.parametrize("format", [("swiss", "--rounds", 2), ("knockout",)])
def test_formats_in_rounds(tmp_path, format):
    db = tmp_path / "t.db"
    tournament(db, FOUR, *BOTS, "c=random", "d=random", "--format", *format)
    games = Counter(entry["name"] for record in records(db).values() for entry in record["entries"])
    assert set(games) == set("abcd") and max(games.values()) >= 4


@pytest.mark.slow
def test_an_opening_never_ends_the_game(tmp_path):
    game = write_game(tmp_path, "def to_move(self): return None if 2 in self.points[:1] and "
                                "self.turn == 1 else super().to_move()")
    tournament(tmp_path / "t.db", game, *BOTS, "--openings", 1, "--rounds", 4)
    assert [record["events"][0]["action"] for record in records(tmp_path / "t.db").values()] \
        == [1] * 8
    done = tournament(tmp_path / "u.db", game, *BOTS, "--openings", 6, status=None)
    assert done.returncode != 0 and "ask for fewer" in done.stderr


@pytest.mark.slow
def test_rules_that_raise_cost_no_entry_a_game(tmp_path):
    game = write_game(tmp_path, "def scores(self): return self.pionts")
    done = tournament(tmp_path / "t.db", game, *BOTS, status=1)
    assert "pionts" in done.stderr and "in scores\n" in done.stderr
    assert records(tmp_path / "t.db") == {}


@pytest.mark.slow(keep=1)
@examples
def test_a_marking(tmp_path, monkeypatch, game):
    monkeypatch.chdir(tmp_path)
    marking.write("scheme.ini", marking.CHECK_SCHEME + "[no fault]\nmarks = 4\nbasis = finishing\n"
                  "[random]\nmarks = 0\nplay = random games=2\n")
    marking.write("class/sound.py", FIRST)
    marking.write("class/wrong.py", FIRST.replace("turn.legal[0]", "99"))
    rows = marking.marks("--entries", "class", game=game)
    assert (rows["sound"]["mark"], rows["wrong"]["mark"]) == (5, 0)
    assert "legal actions" in marking.page("wrong")


@pytest.mark.slow
@pytest.mark.parametrize("scheme", [marking.CHECK_SCHEME, "[random]\nmarks = 1\nplay = random\n"])
def test_rules_that_raise_hold_the_mark_and_tell_only_staff_why(tmp_path, monkeypatch, scheme):
    monkeypatch.chdir(tmp_path)
    marking.write("scheme.ini", scheme)
    game = write_game(tmp_path, "def scores(self): return self.pionts")
    done = marking.grade(marking.write("sound.py", FIRST), "--csv", "m.csv", game=game, status=1)
    assert marking.csv_rows()["sound"]["mark"] == ""
    assert "pionts" in done.stderr and "pionts" not in marking.page("sound")


def test_a_hand_reaches_only_its_own_seat(serve, tmp_path):
    game = write_game(tmp_path, """
        def legal(self): return [f"card-of-{self.to_move()}"]
        def shown(self, action, seat): return None if seat is None else "a card"
        def describe(self, action): return f"plays {action}"
        def state(self, seat): return {} if seat is None else {"hand": f"card-of-{seat}",
                                                               "turn": self.turn}
        def scores(self): return [self.turn, 0]
        def board(self): return {"grid": "square", "rows": [[str(self.turn)]]}
        def cells(self, action): return [(0, 0)]
    """)
    daemon = serve(game, "--web", "127.0.0.1:0", "--db", tmp_path / "s.db")
    site = Site.of(daemon)
    ada, bob = daemon.begin(("ada", "bob"), "counting")
    validator("from-referee").validate(ada.received[-1])
    turn = ada.move()
    assert (turn["legal"], turn["cells"], turn["board"]["rows"]) == (["card-of-0"], [[[0, 0]]],
                                                                     [["0"]])
    bob.expect("turn", events=[{"turn": 1, "seat": 0, "action": "a card"}])
    ada.hang_up()
    back = daemon.connect()
    back.send("hello", protocol=1, session=ada.session)
    back.expect("welcome")
    assert back.ready()["state"] == {"hand": "card-of-0", "turn": 1}
    live = site.get(f"/api/matches/{bob.match}/frames")
    assert live["seed"] is None
    assert [(frame["text"], frame["scene"]["board"]["rows"]) for frame in live["frames"]] == [
        (None, [["0"]]), ("moves unseen", [["1"]])]
    bob.send("action", action="card-of-1")
    back.move()
    bob.expect("turn")
    bob.send("action", action="wrong")
    bob.expect_error("illegal-action")
    back.expect("end"), bob.expect("end")

    public = site.get(f"/api/matches/{bob.match}/record")
    assert "card-of-1" not in json.dumps(ada.received + back.received)
    assert "card-of-0" not in json.dumps(bob.received)
    assert "card-of" not in json.dumps([public, site.frames(bob.match), site.get("/api/overview")])
    referee("replay", "-", input=json.dumps(public))
    assert site.get("/api/standings/counting")
    record = referee("export", tmp_path / "s.db").stdout
    assert json.loads(record)["hidden_actions"]["3"] == "card-of-0"
    referee("replay", "-", "--game", game, input=record)


@pytest.mark.slow
def test_a_slow_step_holds_up_no_other_match_and_a_traceback_reaches_no_client(serve, tmp_path):
    gate = tmp_path / "gate"
    game = write_game(tmp_path, f"""
        answer_seconds = 60
        def play(self, action):
            import os
            while not os.path.exists("{gate}"):
                time.sleep(0.01)
            raise KeyError("the secret")
    """)
    daemon = serve(game, "--no-sandbox")
    ada, bob = daemon.begin(("ada", "bob"), "counting")
    ada.move()
    ada.send("action", turn=1, action=1)  # sending one twice is safe
    cy = daemon.connect("cy")
    cy.send("join", game="cachex", settings={"size": 3}, against=["random"])
    assert cy.play_out()["result"]["reason"] != "void"
    gate.touch()
    for client in (ada, bob):
        assert client.expect("end")["result"]["reason"] == "void"
        assert "secret" not in json.dumps(client.received)
