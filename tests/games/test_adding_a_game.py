"""The code on the page about adding a game is that of the tic-tac-toe which the C tests play."""

import re

from harness.programs import ROOT


def test_the_page_quotes_the_tested_game():
    page = (ROOT / "docs/adding-a-game.md").read_text()
    source = (ROOT / "tests/games/tictactoe/tictactoe.c").read_text()
    excerpts = re.findall(r"^```c\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    assert excerpts
    assert [excerpt for excerpt in excerpts if excerpt not in source] == []
