"""`player new`: every starter plays at once, everywhere."""

import json

import pytest
from harness.programs import play, player, referee, verdicts

GAMES = ["cachex", pytest.param("goats", marks=pytest.mark.unsanitized), "chutes"]
LANGUAGES = ["python", "r", pytest.param("java", marks=pytest.mark.unsanitized), "c"]


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_a_starter_passes_check(game, language, tmp_path):
    player("new", game, language, tmp_path / "bot")
    # The whole check of Goats is a hundred matches, and a minute of starting Java.
    part = ["--case", "players-2-rolls/1127"] if (game, language) == ("goats", "java") else []
    assert ", 0 failed" in referee("check", game, tmp_path / "bot", *part, timeout=600).stdout


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    "game",
    ["cachex", *(pytest.param(game, marks=pytest.mark.slow) for game in ("goats", "chutes"))],
)
def test_a_starter_plays_hosted_and_remotely(game, language, tmp_path, daemon):
    folder = tmp_path / "my bot"
    assert f"referee check {game} '{folder}'" in player("new", game, language, folder).stdout

    record = play(game, folder, "greedy", "--freeze")
    assert verdicts(record) == ["ok", "ok"]
    assert record["entries"][0]["language"] == language
    remote = player(folder, "--connect", daemon.address, "--game", game, "--against", "greedy",
                    "--json")
    assert verdicts(json.loads(remote.stdout)) == ["ok", "ok"]


def test_a_students_files_are_never_written_over(write_bot, tmp_path):
    mine = write_bot("bot/player.py", "# mine")
    assert "there already" in player("new", "goats", "python", mine.parent, status=2).stderr
    assert [path.name for path in mine.parent.iterdir()] == ["player.py"]
    assert mine.read_text() == "# mine"


@pytest.mark.parametrize(
    "words, cause",
    [(["chess", "c"], "cachex, goats, chutes"), (["goats", "go"], "python, r, java, c")],
)
def test_an_unknown_game_or_language_lists_the_known_ones(words, cause, tmp_path):
    assert cause in player("new", *words, tmp_path / "bot", status=2).stderr
    assert not (tmp_path / "bot").exists()
