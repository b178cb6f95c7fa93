"""Bash's completion of commands, games and flags."""

import pytest

from harness.programs import PLAYER, REFEREE, ROOT, run

COMPLETE = """
    source "$1"; shift
    COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
    _referee "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    echo "${COMPREPLY[*]}"
"""


@pytest.mark.parametrize("words, offered", [
    ((REFEREE, "re"), "replay report rematch"),
    ((REFEREE, "play", "c"), "cachex chutes"),
    ((REFEREE, "standings", "c"), ""),
    ((REFEREE, "tournament", "cachex", "--jo"), "--jobs"),
    ((PLAYER, "./bot", "--conn"), "--connect"),
])
def test_it_offers_what_the_help_lists(words, offered):
    done = run("bash", "-c", COMPLETE, "bash", ROOT / "packaging/referee.bash", *words)
    assert done.stdout.strip() == offered
