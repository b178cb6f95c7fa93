"""A daemon that is short of descriptors refuses in words, and its matches go on."""

import resource

import pytest

from harness.daemon import play_out
from harness.programs import verdicts

DESCRIPTORS = 100


@pytest.fixture
def daemon(serve):
    limit = (DESCRIPTORS, DESCRIPTORS)
    return serve(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, limit))


def test_a_connection_too_many_is_refused_until_another_leaves(daemon):
    pair = daemon.begin(["ada", "bob"], "cachex")
    crowd = [daemon.connect() for _ in range(DESCRIPTORS)]
    crowd[-1].expect_error("limit")
    crowd[-1].expect_closed()
    assert verdicts(play_out(pair)[0]) == ["ok", "ok"]

    crowd[0].hang_up()
    assert daemon.connect().hello("cat")["name"] == "cat"


def test_too_many_house_bots_are_refused_and_none_is_leaked(daemon):
    ada = daemon.connect("ada")
    ada.send("join", game="chutes", settings={"players": 32}, against=["random"])
    ada.expect_error("limit")
    for _ in range(DESCRIPTORS // 2):
        ada.send("join", game="cachex", settings={"size": 3}, against=["random"])
        assert verdicts(ada.play_out()) == ["ok", "ok"]
