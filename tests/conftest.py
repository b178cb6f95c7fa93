"""Fixtures for the tests that drive the built programs from outside."""

import contextlib

import pytest

pytest.register_assert_rewrite("harness")

from harness import bots, programs  # noqa: E402
from harness.daemon import Daemon  # noqa: E402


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
