"""Fixtures for the tests that drive the built programs from outside."""

import collections
import contextlib

import pytest

pytest.register_assert_rewrite("harness")

from harness import bots, network, programs  # noqa: E402
from harness.daemon import Daemon  # noqa: E402


def pytest_addoption(parser):
    parser.addoption("--tier", choices=["quick", "slow"], help="run one tier, instead of both")


def spread(cases, count):
    """At most `count` of the cases, evenly spaced from the first to the last."""
    return {cases[(len(cases) - 1) * step // max(count - 1, 1)] for step in range(count)}


def quick_tier(items):
    """The tests that are not marked `slow`, and N cases of each that is marked `slow(keep=N)`."""
    quick, sampled = set(), collections.defaultdict(list)
    for item in items:
        keeps = [mark.kwargs.get("keep", 0) for mark in item.iter_markers("slow")]
        if not keeps:
            quick.add(item)
        elif all(keeps):
            sampled[item.function, keeps[0]].append(item)
    return quick.union(*(spread(cases, keep) for (_, keep), cases in sampled.items()))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    # The first tests all go to one worker, so only one browser is started.
    items.sort(key=lambda item: "chromium" not in item.fixturenames)
    if tier := config.getoption("tier"):
        quick = quick_tier(items)
        chosen = quick if tier == "quick" else set(items) - quick
        config.hook.pytest_deselected(items=[item for item in items if item not in chosen])
        items[:] = [item for item in items if item in chosen]


@pytest.fixture(scope="session", autouse=True)
def built_programs():
    for program in (programs.REFEREE, programs.PLAYER):
        if not program.exists():
            pytest.fail(f"{program} is missing: build it, or set REFEREE_BUILD", pytrace=False)


@pytest.fixture
def write_bot(tmp_path):
    """write_bot("name.py", source) writes a file under tmp_path and returns its path."""
    return lambda name, source: bots.write_file(tmp_path / name, source)


@pytest.fixture
def serve():
    """serve(*flags) starts a daemon. The test fails unless it later stops with status 0."""
    with contextlib.ExitStack() as stack:
        yield lambda *flags, **options: stack.enter_context(
            contextlib.closing(Daemon(*flags, **options))
        )


@pytest.fixture
def daemon(serve):
    return serve()


@pytest.fixture
def hosts(tmp_path, monkeypatch):
    """A referee that these can reach may make a key, which is kept out of the user's home."""
    monkeypatch.delenv("STATE_DIRECTORY", raising=False)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    with network.three_hosts() as made:
        yield made
