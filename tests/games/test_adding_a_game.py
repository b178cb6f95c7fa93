"""The code on the page about built-in games is that of the tic-tac-toe which the C tests play."""

import re

from harness.programs import ROOT


def test_the_page_quotes_the_tested_game():
    page = (ROOT / "docs/built-in-games.md").read_text()
    source = (ROOT / "tests/games/tictactoe/tictactoe.c").read_text()
    excerpts = re.findall(r"^```c\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    assert excerpts
    assert [excerpt for excerpt in excerpts if excerpt not in source] == []
