"""Leaving a queue or a lost match, and giving a name up."""

from harness.daemon import play_out
from harness.programs import verdicts


def test_who_leaves_the_queue_is_not_seated_and_may_join_again(serve):
    daemon = serve()
    ada, bob = daemon.connect("ada"), daemon.connect("bob")
    ada.send("join", game="cachex")
    ada.expect("waiting")
    ada.send("leave")
    ada.expect_nothing()
    bob.send("join", game="cachex")
    bob.expect("waiting")
    ada.send("join", game="cachex")
    ada.expect("start", players=["bob", "ada"])


def test_a_leave_that_crosses_the_start_costs_nothing(serve):
    clients = serve().seat(["ada", "bob"], "cachex", settings={"size": 3})
    clients[1].ready()  # so the table is full before the `leave` is read
    clients[0].send("leave")
    assert verdicts(play_out(clients)[0]) == ["ok", "ok"]


def test_who_has_resigned_may_leave_and_play_while_the_others_finish(serve):
    settings = {"players": 3, "max_rounds": 2}
    ada, bob, cy = serve().begin(["ada", "bob", "cy"], "goats", settings=settings)
    ada.move()
    ada.send("forfeit")
    ada.expect_error("resigned")
    ada.send("join", game="cachex")
    ada.expect_error("already-joined")
    ada.send("leave")
    ada.send("join", game="cachex", against=["random"], settings={"size": 3})
    ada.ready()
    assert verdicts(play_out([bob, cy])[0]) == ["resigned", "ok", "ok"]
    end = ada.play_out()
    assert (end["match"], verdicts(end)) == (ada.match, ["ok", "ok"])


def test_a_name_is_yielded_only_while_idle_and_only_for_its_password(serve, write_bot):
    daemon = serve("--roster", write_bot("roster.csv", "name,password\nada,secret\n"))
    tab, bot, stranger = (daemon.connect() for _ in range(3))
    tab.hello("ada", password="secret", yields=True)
    stranger.send("hello", protocol=1, name="ada", password="guess")
    stranger.expect_error("bad-password")
    for answer, join in [("waiting", {}), ("start", {"against": ["random"]})]:
        tab.send("leave")
        tab.send("join", game="cachex", **join)
        tab.expect(answer)
        bot.send("hello", protocol=1, name="ada", password="secret")
        bot.expect_error("name-in-use")
    tab.send("forfeit")
    tab.expect_error("resigned")
    tab.expect("end")
    bot.hello("ada", password="secret")
    tab.expect_error("replaced")
    tab.expect_closed()
