"""The formats of `referee tournament`, its seeds, and what it shows."""

import collections
import json
import os
import pty
import re
import subprocess

import pytest

from harness import bots
from harness.programs import REFEREE, ROOT, referee, run, verdicts
from harness.tournaments import HOUSE, names, outcomes, query, records, stored, tournament


@pytest.fixture
def db(tmp_path):
    return tmp_path / "results.db"


def by_seed(db):
    groups = collections.defaultdict(list)
    for record in records(db).values():
        groups[record["seed"]].append(record)
    return list(groups.values())


@pytest.mark.parametrize("game, games", [
    (("cachex", "--size", "4,5"), 24),
    (("goats", "--players", "2,3,4"), 28),
    (("chutes", "--players", 3, "--tokens", 1), 12),
])
@pytest.mark.slow(keep=1)
def test_the_results_depend_neither_on_jobs_nor_on_the_order_of_entries(tmp_path, game, games):
    tournament(tmp_path / "1.db", *game, *HOUSE, "--seed", "s", "--jobs", 1)
    tournament(tmp_path / "8.db", *game, *reversed(HOUSE), "--seed", "s", "--jobs", 8)
    assert outcomes(tmp_path / "1.db") == outcomes(tmp_path / "8.db")
    assert stored(tmp_path / "1.db") == games
    first = next(iter(records(tmp_path / "8.db")))
    referee("replay", "-", input=referee("export", tmp_path / "8.db", "--match", first).stdout)


def test_without_a_file_it_prints_the_standings_and_plain_progress():
    done = referee("tournament", "goats", *HOUSE, "--json")
    assert [row["games"] for row in json.loads(done.stdout)["standings"]] == [6] * 4
    assert re.search(r"^12/12 games, [\d.]+ a \w+, .* in all$", done.stderr, re.M)
    assert "\033" not in done.stderr


def test_a_gauntlet_holds_its_first_bot_at_every_table(db):
    tournament(db, "goats", "z=greedy", *HOUSE, "--format", "gauntlet", "--players", 3)
    assert ["z" in names(record) for record in records(db).values()] == [True] * 18


def test_drawn_tables_are_balanced_over_all_rounds_and_settings(db):
    field = [f"bot{i}=random" for i in range(7)]
    for rounds in (1, 3):
        tournament(db, "goats", *field, "--players", 3, "--max-rounds", "2,3", "--games-each", 4,
                   "--rounds", rounds)
        seats = collections.Counter(
            place for record in records(db).values() for place in enumerate(names(record)))
        games = {sum(seats[seat, f"bot{i}"] for seat in range(3)) for i in range(7)}
        assert games <= {8 * rounds, 8 * rounds + 1}
        assert len(seats) == 21 and max(seats.values()) - min(seats.values()) <= 1


def test_rotations_share_their_board_and_dice(db):
    tournament(db, "chutes", *HOUSE, "--players", 3, "--tokens", 1,
               "--config", ROOT / "scripts/lib/demo-board.txt")
    groups = by_seed(db)
    assert [len(group) for group in groups] == [3] * 4
    assert len({json.dumps(group[0]["setup"]) for group in groups}) == 4
    for group in groups:
        assert len({json.dumps(record["setup"]) for record in group}) == 1
        assert len({tuple(e["roll"] for e in record["events"][:6]) for record in group}) == 1


def test_seeds_and_ids_are_derived_as_documented(db):
    documented = {}
    for page in ("records.md", "results-file.md"):
        exec(re.search(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text(), re.S)[1],
             documented)
    tournament(db, "goats", *HOUSE, "--players", 3, "--seed", "s", "--shard", "2/2")
    assert stored(db) > 0
    for match, record in records(db).items():
        seed = documented["match_seed"]("s", "goats", 1, 0, record["settings"], names(record))
        assert record["seed"] == seed
        assert match == documented["match_id"](seed, record["entries"], record["budgets"])
        assert documented["shard"](seed, names(record), 2) == 2


def test_draws_and_openings_are_pinned(db):
    """Shards that are played by different versions must agree on these."""
    tournament(db, "cachex", *HOUSE, "e=random", "--size", 5, "--games-each", 3, "--openings", 2,
               "--seed", "test")
    played = sorted(
        "".join(names(record) + [str(n) for e in record["events"][:2] for n in e["action"][1:]])
        for record in records(db).values())
    assert " ".join(played) == "ab3233 ac2011 bc4422 ca2011 da2034 de4311 eb0122 ed4311"


def test_a_bot_learns_neither_its_opponents_nor_the_seed(db, write_bot):
    teller = write_bot("teller", bots.program("""
        def on_start(message):
            print(message, dict(os.environ), file=sys.stderr)
            send(type="ready")

        def on_turn(message):
            print(message, file=sys.stderr, flush=True)
            send(type="action", action="nonsense")
    """))
    tournament(db, "goats", teller, "famous=greedy", "--seed", "the-secret")
    for match, record in records(db).items():
        log = referee("export", db, "--match", match, "--logs").stdout
        assert "'start'" in log and "'turn'" in log
        assert not any(word in log for word in ("famous", "greedy", "the-secret", record["seed"]))


def test_paired_games_start_from_the_same_opening(db):
    tournament(db, "cachex", "a=greedy", "b=random", "--size", 6, "--openings", 4, "--rounds", 3)
    groups = by_seed(db)
    assert len({json.dumps(one["events"][:4]) for one, _ in groups}) == 3
    for one, other in groups:
        assert one["opening_turns"] == 4 and one["events"][:4] == other["events"][:4]
        assert names(one) == names(other)[::-1]


@pytest.mark.parametrize("pair, verdict", [
    (("greedy", "random"), "H1"),
    (("random", "greedy"), "H0"),
])
def test_an_sprt_stops_once_decided_and_stays_decided(db, pair, verdict):
    command = ("cachex", *pair, "--size", 5, "--sprt", "0,100", "--seed", "s", "--rounds", 500)
    first = tournament(db, *command).stdout
    games = stored(db)
    assert f"SPRT of {pair[0]}" in first and f"{verdict} accepted" in first and games < 200
    assert tournament(db, *command).stdout == first and stored(db) == games


def test_a_dry_run_counts_games_and_hours_and_writes_nothing(db):
    command = ("goats", *HOUSE, "--cpu", 300, "--jobs", 2)
    said = tournament(db, *command, "--dry-run").stdout
    assert "4 entries" in said and "house:greedy" in said and "12 games" in said
    assert "2.00 CPU-hours, which is 1.00 hours with 2 at once" in said
    assert not db.exists()

    tournament(db, *command)
    before = db.read_bytes()
    said = tournament(db, *command, "--rounds", 3, "--dry-run").stdout
    assert "36 games, of which 24 are still to be played" in said and db.read_bytes() == before


def test_a_low_descriptor_limit_costs_nobody_a_game(db):
    done = run("prlimit", "--nofile=100", REFEREE, "tournament", "goats", *HOUSE, "--players", 4,
               "--rounds", 8, "--jobs", 32, "--db", db)
    assert "the limit on open files" in done.stderr and "void" not in done.stderr
    assert [verdicts(record) for record in records(db).values()] == [["ok"] * 4] * 32


def test_jobs_are_fitted_to_the_memory(db):
    done = tournament(db, "goats", *HOUSE, "--memory", 1000000, "--jobs", 4)
    assert "playing 1 at once, not 4, to stay within the free memory" in done.stderr
    assert query(db, "SELECT DISTINCT verdict FROM seats") == [("ok",)]


def test_a_terminal_gets_a_bar_with_the_rate_and_the_time_left(write_bot):
    slow = write_bot("slow", bots.program("time.sleep(0.5)"))
    ours, theirs = pty.openpty()
    shown = b""
    with subprocess.Popen([REFEREE, "tournament", "goats", slow, "greedy", "--jobs", "1"],
                          stdout=subprocess.DEVNULL, stderr=theirs,
                          env={**os.environ, "TERM": "xterm"}) as process:
        os.close(theirs)
        while b"2/2 games" not in shown:
            shown += os.read(ours, 4096)
    os.close(ours)
    assert process.returncode == 0
    assert re.search(rb"\[#{12}\.{12}\] 1/2 games, [\d.]+ a \w+, \d+ s left\r", shown), shown


@pytest.mark.parametrize("arguments, said", [
    (("goats", "greedy"), "only 1 entr"),
    (("goats", "greedy", "greedy"), 'both called "greedy"'),
    (("goats", "Ada=greedy", "ada=random"), "both called"),
    (("goats", "greedy", "no-such-bot"), "there is no bot"),
    (("goats", *HOUSE, "--format", "ladder"), "knockout"),
    (("goats", *HOUSE, "--format", "gauntlet", "--games-each", 2), "not in a gauntlet"),
    (("goats", "--entries", ".", "--format", "gauntlet"), "first BOT"),
    (("goats", *HOUSE, "--sprt", "0,10"), "one bot against one other"),
    (("goats", "greedy", "random", "--sprt", "10,0"), "the smaller first"),
    (("goats", *HOUSE, "--shard", "0/3", "--seed", "s"), "I from 1"),
    (("goats", *HOUSE, "--shard", "1/3"), "one seed"),
    (("goats", *HOUSE, "--games-each", 10**9, "--rounds", 10**9), "over the limit"),
    (("goats", *HOUSE, "--csv", "results.db"), "--csv and --db both name"),
    (("cachex", *HOUSE, "--size", "5,99"), "size"),
    (("cachex", *HOUSE, "--size", 3, "--openings", 500), "ask for fewer"),
])
def test_a_slip_is_refused_before_play(db, arguments, said):
    assert said in tournament(db, *arguments, status=2, cwd=db.parent).stderr
    assert stored(db) == 0
    tournament(db, "chutes", "greedy", "random", "--tokens", 1)
