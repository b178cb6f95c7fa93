import contextlib

import pytest
from harness.contest import Contest


@pytest.fixture
def start(tmp_path, monkeypatch):
    """start(*arguments) runs a contest of Cachex on a small board, which must later stop well."""
    monkeypatch.chdir(tmp_path)
    with contextlib.ExitStack() as stack:
        def start_contest(*arguments, game=("cachex", "--size", 4), **options):
            contest = Contest(tmp_path, *game, *arguments, **options)
            return stack.enter_context(contextlib.closing(contest))
        yield start_contest
