"""Who sees what. Secrets are planted, and then looked for in every byte that anybody can get."""

import contextlib
import json
import re
import signal
import sqlite3
import stat

import pytest
from harness import bots
from harness.client import Client
from harness.programs import play, referee
from harness.schema import validator
from harness.site import Site, watched_tournament
from harness.tournaments import query, records, tournament

SOURCE, LOG, FOLDER = "planted_in_source", "planted-in-log", "planted-in-path"
# A cause quotes the traceback of an exception, and the log of a process that ends.
CRASHER = bots.program(f"""
    def on_turn(message):
        if message["turn"] == 1:
            {SOURCE} = 1 / 0
        print("{LOG}", file=sys.stderr, flush=True)
        os._exit(1)
""")
SHORT_GOATS = ("goats", "--max-rounds", 2)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / FOLDER).mkdir()
    return tmp_path / FOLDER


@pytest.fixture
def crasher(folder):
    return bots.write_file(folder / "crasher.py", CRASHER)


@pytest.fixture
def roster(folder):
    return bots.write_file(folder / "roster.csv", "name,password\nada,ada-word\nbob,bob-word\n")


def stored_records(db):
    return [json.loads(text) for (text,) in query(db, "SELECT record FROM records")]


def change(db, sql):
    with contextlib.closing(sqlite3.connect(db)) as connection, connection:
        connection.execute(sql)


def leaks(text, seeded=()):
    """The secrets that `text` holds, with the seeds and digests of these records among them."""
    secrets = [SOURCE, LOG, FOLDER, "Traceback"]
    secrets += [record[key] for record in seeded for key in ("seed", "digest")]
    return {secret for secret in secrets if secret in text}


def everything(site, game):
    """Every route's answer, about every match that is listed."""
    paths = ["/api/overview", "/api/matches?limit=500", f"/api/standings/{game}"]
    for match in site.get("/api/overview")["live"] + site.get(paths[1])["matches"]:
        paths += [f"/api/matches/{match['match']}{rest}" for rest in ("", "/frames", "/record")]
    return "".join(site.request("GET", path)[1].decode() for path in paths)


def report(db, *flags):
    out = db.with_suffix(".private.html" if "--private" in flags else ".html")
    referee("report", db, "--out", out, "--latest", 100, *flags)
    return out.read_text(encoding="utf-8")


def shown_seeds(db, *flags):
    page = report(db, *flags)
    return {record["seed"] for record in stored_records(db) if record["seed"] in page}


@pytest.mark.parametrize("has_roster", [False, True])
def test_a_served_forfeits_cause_is_told_to_its_own_seat_alone(serve, folder, roster, has_roster):
    db = folder / "evening.db"
    flags = ("--web", 0, "--db", db, *(("--roster", roster) if has_roster else ()))
    site = Site.of(serve(*flags))
    ada = site.daemon.connect()
    ada.hello("ada", password="ada-word")
    ada.send("join", game="goats")
    ada.expect("waiting")
    with site.channel() as bob:
        bob.hello("bob", password="bob-word")
        bob.send("join", game="goats")
        ada.ready()
        ada.send("forfeit", verdict="crash", detail=f"Traceback in {FOLDER}: {SOURCE}; {LOG}")
        match = bob.play_out()["match"]
        assert not leaks(json.dumps(bob.received))
    with site.channel() as resumed:
        resumed.hello("bob", session=bob.session)
        assert not leaks(json.dumps(resumed.expect("end")))
    assert SOURCE in site.daemon.resume(ada).expect("end")["result"]["seats"][0]["detail"]

    validator("record").validate(site.get(f"/api/matches/{match}/record"))
    assert not leaks(everything(site, "goats"))
    site.daemon.stop()
    from_the_file = everything(Site.of(serve(*flags)), "goats")
    assert '"verdict":"crash"' in from_the_file and not leaks(from_the_file)
    assert not leaks(report(db)) and SOURCE in report(db, "--private")


def test_a_seat_that_resumes_during_a_match_hears_its_own_cause_and_no_other(daemon):
    ada, bob, cy = daemon.begin(["ada", "bob", "cy"], "goats", settings={"players": 3})
    ada.expect("turn")
    ada.send("forfeit", detail=SOURCE)
    bob.expect("turn")
    ada = daemon.resume(ada)
    ada.expect("start")
    assert SOURCE in ada.expect_error("resigned")["message"]
    bob.send("forfeit", detail=LOG)
    assert leaks(json.dumps(ada.expect("end"))) == {SOURCE}
    assert not leaks(json.dumps(cy.play_out()))


def test_a_hosted_bot_is_not_told_why_another_forfeited(crasher, write_bot, tmp_path):
    listener = write_bot("listener.py", bots.program("""
        def on_end(message):
            print(json.dumps(message), file=sys.stderr)
    """))
    assert SOURCE in json.dumps(play("goats", crasher, listener, "--logs", tmp_path / "logs"))
    heard = (tmp_path / "logs" / "listener.log").read_text()
    assert '"verdict": "crash"' in heard and not leaks(heard)


def test_a_fault_of_the_machine_is_told_to_staff_alone(serve, folder):
    db = folder / "evening.db"
    site = Site.of(serve("--web", 0, "--db", db))
    (ada,) = site.daemon.begin(["ada"], "goats", against=["random"])
    ada.expect("turn")
    site.daemon.stop()
    assert ada.expect("end")["result"]["detail"] == "the referee was stopped"
    change(db, f"UPDATE records SET record = replace(record, 'the referee was stopped', '{db}')")
    site = Site.of(serve("--web", 0, "--db", db))
    shown = everything(site, "goats") + report(db, "--match", stored_records(db)[0]["match"])
    assert '"reason":"void"' in shown and not leaks(shown)

    change(db, "DELETE FROM records")
    assert not leaks(json.dumps(site.get(f"/api/matches/{ada.received[-1]['match']}/record", 503)))
    assert f"{db} is damaged" in site.daemon.stop()


def test_a_field_that_is_added_to_a_record_stays_private(serve, folder):
    db = folder / "evening.db"
    daemon = serve("--db", db)
    daemon.seat(["ada"], "cachex", against=["random"])[0].play_out()
    daemon.stop()
    for place in ("", ".entries[0]", ".result", ".result.seats[0]", ".measured"):
        change(db, f"UPDATE records SET record = json_set(record, '${place}.new', '{SOURCE}')")
    shown = everything(Site.of(serve("--web", 0, "--db", db)), "cachex")
    assert '"entries"' in shown and not leaks(shown + report(db))


def test_a_served_seed_that_was_shown_is_never_used_again(serve):
    shown = []
    for _ in range(2):
        site = Site.of(serve("--web", 0, "--seed", "chosen"))
        end = site.daemon.seat(["ada"], "cachex", against=["random"])[0].play_out()
        shown.append(site.get(f"/api/matches/{end['match']}/frames")["seed"])
    assert None not in shown and shown[0] != shown[1]


def test_a_running_tournament_shows_no_cause_path_or_seed(folder, crasher):
    db = folder / "cup.db"
    broken = bots.write_file(folder / "broken.py", f"class Bot:\n    {SOURCE} = = 1\n")
    sleeper = bots.write_file(folder / "sleeper.py", bots.program("""
        def on_turn(message):
            time.sleep(1000)
    """))
    entries = (crasher, broken, sleeper, "random")
    with watched_tournament(*SHORT_GOATS, *entries, "--db", db, "--jobs", 6, "--wall", 1000,
                            status=1) as (process, site, _):
        # All but those in which the sleeper is asked to move.
        site.overview(lambda now: now["finished"] == 9)
        shown = everything(site, "goats")
        process.send_signal(signal.SIGINT)
    stored = stored_records(db)
    assert leaks(json.dumps(stored)) == {SOURCE, LOG, FOLDER, "Traceback"}
    assert shown.count('"entries"') == 9
    assert not leaks(shown, stored) and not leaks(report(db), stored)


def test_a_remote_entry_learns_nothing_of_a_hosted_one(folder, crasher):
    db = folder / "cup.db"
    roster = bots.write_file(folder / "roster.csv", "name,password\nada,ada-word\n")
    flags = ("--db", db, "--listen", "127.0.0.1:0", "--roster", roster)
    with watched_tournament(*SHORT_GOATS, crasher, *flags, status=1) as (process, site, port):
        with contextlib.closing(Client(("127.0.0.1", port))) as ada:
            ada.hello("ada", password="ada-word")
            ada.send("join", game="goats")
            ada.play_out()
            site.overview(lambda now: now["finished"] == 1)
            shown = everything(site, "goats") + json.dumps(ada.received)
            process.send_signal(signal.SIGINT)
    assert {SOURCE, LOG} & leaks(json.dumps(stored_records(db)))
    assert not leaks(shown, stored_records(db))


def test_a_tournaments_seeds_are_shown_once_every_shard_is_played(folder):
    shards = [folder / f"{index}.db" for index in (1, 2)]
    for index, db in enumerate(shards, 1):
        tournament(db, *SHORT_GOATS, "greedy", "random", "--rounds", 4, "--seed", "s",
                   "--shard", f"{index}/2")
        assert records(db) and not shown_seeds(db)
    referee("merge", folder / "all.db", *shards)
    assert len(shown_seeds(folder / "all.db")) == 4


def test_the_seeds_of_an_entry_that_may_come_back_are_not_shown(folder):
    db = folder / "cup.db"
    tournament(db, *SHORT_GOATS, "a=random", "b=random", "c=random")
    tournament(db, *SHORT_GOATS, "a=random", "b=random")
    chosen = [word for record in stored_records(db) for word in ("--match", record["match"])]
    assert shown_seeds(db, *chosen) == {record["seed"] for record in records(db).values()}


def test_a_markings_report_has_no_seed_and_nothing_of_a_private_opponent(folder, crasher):
    db = folder / "marks.db"
    scheme = bots.write_file(folder / "scheme.ini", """
        game = cachex
        size = 3
        bot tutor = crasher.py
        opponent-forfeit = win

        [tutor]
        marks = 1
        play = tutor games=2
    """)
    referee("grade", "cachex", "ada=random", "--scheme", scheme, "--db", db)
    stored = stored_records(db)
    page = report(db)
    assert all(record["match"] in page for record in stored) and not leaks(page, stored)

    private = db.with_suffix(".private.html")
    private.write_text(page, encoding="utf-8")
    private.chmod(0o644)
    assert {SOURCE, LOG, stored[0]["seed"]} <= leaks(report(db, "--private"), stored)
    assert stat.S_IMODE(private.stat().st_mode) == 0o600


def test_a_replays_page_is_for_anybody_unless_it_is_private(crasher, tmp_path):
    record = play("goats", crasher, "random")
    public, private = tmp_path / "public.html", tmp_path / "private.html"
    referee("replay", "-", "--html", public, input=json.dumps(record))
    assert not leaks(public.read_text(encoding="utf-8"), [record])
    referee("replay", "-", "--html", private, "--private", input=json.dumps(record))
    assert {SOURCE, record["seed"]} <= leaks(private.read_text(encoding="utf-8"), [record])
    assert stat.S_IMODE(private.stat().st_mode) == 0o600
    assert "--html" in referee("replay", "-", "--private", status=2).stderr


@pytest.mark.parametrize("game", ["cachex", "goats", "chutes"])
def test_a_record_without_its_seed_replays_exactly_and_says_what_is_unchecked(folder, game):
    db = folder / "cup.db"
    settings = () if game == "cachex" else ("--players", 2, "--max-rounds", 30)
    flags = (*settings, "--db", db, "--rounds", 5000, "--jobs", 1)
    with watched_tournament(game, "greedy", "random", *flags, status=1) as (process, site, _):
        site.overview(lambda now: now["finished"] > 0)
        match = site.get("/api/matches")["matches"][0]["match"]
        public = site.get(f"/api/matches/{match}/record")
        process.send_signal(signal.SIGINT)
    assert public["seed"] is None and "digest" not in public
    validator("record").validate(public)

    shown, pages = [], []
    for record in (public, records(db)[match]):
        shown.append(referee("replay", "-", "--boards", input=json.dumps(record)).stdout)
        referee("replay", "-", "--html", folder / "match.html", input=json.dumps(record))
        pages.append((folder / "match.html").read_text(encoding="utf-8"))
    assert shown[0].startswith(shown[1].partition("Seed: ")[0])
    warning = re.search(r'"the record\'s seed was withheld[^"]*"', pages[0])[0]
    assert pages[0].replace(warning, "null") == pages[1]
    assert "were not checked" in shown[0] and "The record holds" not in shown[0]

    refused = referee("play", "--from", "-", "random", "random", input=json.dumps(public), status=2)
    assert "seed was withheld" in refused.stderr
    del public["events"][0]
    assert "does not hold" in referee("replay", "-", input=json.dumps(public), status=1).stderr
