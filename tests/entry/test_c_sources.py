"""C sources as an entry."""

import os
import shutil

import pytest

from harness.programs import play, referee, verdicts

FIRST = """
#include <referee/client.h>
#include <stdio.h>

static referee_move choose(const referee_turn *turn, void *context)
{
    referee_move moves[REFEREE_MAX_MOVES];
    referee_legal_moves(referee_turn_position(turn), moves);
    return moves[0];
}

int main(void)
{
    printf("this goes to the log\\n");
    return referee_run(&(referee_bot){.choose = choose});
}
"""
SHORT = ("--max-rounds", 2)


def refusal(bot, status=2, **options):
    return referee("play", "goats", bot, "random", status=status, **options).stderr


def test_a_folder_and_its_archive_play_alike(write_bot, tmp_path):
    main = '#include "own.h"\n' + FIRST.replace("printf(", "game_play(); printf(")
    write_bot("team/src/main.c", main)
    write_bot("team/include/own.h", "void game_play(void);")
    write_bot("team/weights.txt", "1")
    for script in ("plot", "tune"):
        write_bot(f"team/{script}.py", "print()")
    write_bot("team/src/own.c", """
        #include <stdio.h>
        #include <stdlib.h>
        void buffer_free(void) { abort(); }
        void game_play(void) { if (!fopen("weights.txt", "r")) abort(); }
    """)
    archive = shutil.make_archive(tmp_path / "packed", "zip", tmp_path, "team")
    record = play("goats", tmp_path / "team", archive, *SHORT)
    assert verdicts(record) == ["ok", "ok"], record["result"]
    assert [entry["language"] for entry in record["entries"]] == ["c", "c"]


MISTAKES = {
    "a semicolon": (FIRST.replace("moves[0];", "moves[0]"), "bot.c:8:"),
    "a misspelt function": (FIRST.replace("legal_moves", "legal_move"), "referee_legal_move"),
    "a wrong signature": (FIRST.replace(", void *context", ""), "incompatible"),
    "no main": (FIRST.replace("main", "mian"), "`main'"),
    "half of a bot": ('#include "f.h"\nint main(void) { f(); }', "give the folder"),
}


@pytest.mark.parametrize("source, words", MISTAKES.values(), ids=list(MISTAKES))
def test_what_does_not_compile_is_refused_with_the_reason(source, words, write_bot):
    message = refusal(write_bot("bot.c", source))
    assert "does not compile" in message and words in message


def test_one_of_several_mains_can_be_chosen(write_bot, tmp_path):
    write_bot("team/old.c", FIRST)
    write_bot("team/mine.c", FIRST)
    assert "team:mine, " in refusal(tmp_path / "team")
    assert "no bot called nine.c" in refusal(f"{tmp_path}/team:nine.c")
    assert verdicts(play("goats", f"{tmp_path}/team:mine.c", "random", *SHORT)) == ["ok", "ok"]


@pytest.mark.parametrize("flags", [[], ["--freeze"]])
def test_a_built_program_plays_with_a_warning_once_it_is_stale(flags, write_bot, tmp_path):
    source = write_bot("team/bot.c", FIRST)
    shutil.copy(shutil.which("true"), tmp_path / "team/bot")
    arguments = ("play", "goats", source.parent, "random", *flags)
    assert "older" not in referee(*arguments).stderr
    os.utime(tmp_path / "team/bot", (0, 0))
    done = referee(*arguments)
    assert "older than bot.c" in done.stderr and "exited with status 0" in done.stdout


@pytest.mark.parametrize("variable", ["PATH", "CC"])
def test_a_missing_compiler_is_not_the_bots_fault(variable, write_bot, tmp_path):
    environment = {**os.environ, "CC": "", variable: str(tmp_path)}
    assert "apt install gcc" in refusal(write_bot("bot.c", FIRST), 1, env=environment)


@pytest.mark.parametrize("report", ["cc: fatal error: Killed signal terminated program cc1",
                                    "cc1: error writing to bot.s: Disk quota exceeded"])
def test_a_compiler_that_is_stopped_has_not_judged_the_bot(write_bot, report):
    compiler = write_bot("bin/cc", f'#!/bin/sh\ncase "$*" in *ada.c*) echo {report}; exit 1; esac')
    message = refusal(write_bot("ada.c", FIRST), 2, env={**os.environ, "CC": str(compiler)})
    assert report in message and "does not compile" not in message


def test_a_broken_compiler_is_not_the_bots_fault(write_bot):
    compiler = write_bot("bin/broken", "#!/bin/sh\necho no stdio.h >&2; exit 1")
    message = refusal(write_bot("bot.c", FIRST), 1, env={**os.environ, "CC": str(compiler)})
    assert "even a correct bot" in message and "no stdio.h" in message
