"""Neither the shell that starts a match nor the address layout can change it."""

import json
import os

import pytest

from harness.programs import REFEREE, run
from harness.stage import first_seat

pytest_plugins = ["harness.stage"]
pytestmark = pytest.mark.unsanitized

ADDRESSES = """
    class Move:
        def __init__(self, action):
            self.action = action

    class Bot:
        def choose(self, turn):
            print([id(bytes(size)) for size in range(2, 470, 16)], id(Move(0)), id(Move))
            return next(iter({Move(action) for action in turn.legal})).action
"""

C_BOT = """
    #include <referee/client.h>
    #include <pthread.h>
    #include <stdio.h>
    #include <stdlib.h>
    #include <sys/resource.h>
    #include <sys/stat.h>

    static int down(long n)
    {{
        volatile char pad[200];
        pad[0] = 0;
        return n ? down(n - 1) + pad[0] : 0;
    }}

    static void *deep(void *unused) {{ down(100000); return unused; }}

    static referee_move choose(const referee_turn *turn, void *context)
    {{
        referee_move moves[REFEREE_MAX_MOVES];
        referee_legal_moves(referee_turn_position(turn), moves);
        {}
        return moves[0];
    }}

    int main(void) {{ return referee_run(&(referee_bot){{.choose = choose}}); }}
"""

SHOW_CONDITIONS = r"""
    fprintf(stderr, "%p %p %p %o\n", (void *)choose, (void *)moves, malloc(1 << 20), umask(0));
    int limits[] = {RLIMIT_AS, RLIMIT_CPU, RLIMIT_DATA, RLIMIT_FSIZE, RLIMIT_NOFILE, RLIMIT_STACK};
    for (int i = 0; i < 6; i++) {
        struct rlimit limit;
        getrlimit(limits[i], &limit);
        fprintf(stderr, "%lu\n", limit.rlim_cur);
    }
"""

ODD_SHELL = ["sh", "-c", "umask 077; ulimit -Ss 1024; ulimit -Sn 99; ulimit -St 99; "
             'ulimit -Sv 4000000; ulimit -Sd 3000000; ulimit -Sf 9999; exec "$@"', "-"]

DEEP = {
    "bot.c": lambda depth: C_BOT.format(f"down({depth});"),
    "bot.R": lambda depth: f"""
        down <- function(n) if (n == 0) 0 else down(n - 1) + 1
        choose_action <- function(turn) {{
          down({depth // 40})
          turn$legal[[1]]
        }}
    """,
    "Bot.java": lambda depth: f"""
        import referee.*;
        public class Bot implements CachexStrategy {{
            static long down(long n) {{ return n == 0 ? 0 : down(n - 1) + 1; }}
            public CachexAction choose(CachexTurn turn) {{
                down({depth * 3}L);
                return turn.legal().get(0);
            }}
        }}
    """,
}


def play(stage, bot, *flags, shell=()):
    command = stage.play_command(bot, "random", "--seed", 1, "--cpu", 60, *flags)
    return json.loads(stage.run(*shell, *command).stdout)


@pytest.mark.parametrize("flags", [[], ["--freeze"]], ids=["in-place", "frozen"])
@pytest.mark.parametrize("name, source", [
    ("bot.py", ADDRESSES), ("bot.c", C_BOT.format(SHOW_CONDITIONS))], ids=["python", "c"])
def test_a_bot_finds_the_same_addresses_and_limits_in_any_shell(stage, name, source, flags):
    bot = stage.write(f"entries/{name}", source)
    play(stage, bot, *flags)
    first = stage.log()
    assert first

    longer = stage.write("a/much/longer/folder/for/temporary/files/x", "").parent
    stage.environment.update(TMPDIR=str(longer), TZ="Asia/Tokyo", LANG="C", PADDING="x" * 999,
                             OPENBLAS_VERBOSE="0", UBSAN_OPTIONS="verbosity=0")
    play(stage, bot, *flags, shell=ODD_SHELL)
    assert stage.log() == first


def test_a_temporary_folder_that_would_move_the_addresses_is_passed_over(stage):
    bot = stage.write("entries/bot.py", ADDRESSES)
    play(stage, bot, "--freeze")
    first = stage.log()
    for name in ("x" * 200, "josé"):
        stage.environment["TMPDIR"] = str(stage.write(f"{name}/x", "").parent)
        play(stage, bot, "--freeze")
        assert stage.log() == first


@pytest.mark.parametrize("account", ["user"], indirect=True)
@pytest.mark.parametrize("name", DEEP)
def test_only_the_memory_budget_limits_the_stack(stage, name):
    deep = stage.write(f"entries/deep/{name}", DEEP[name](100_000))
    shell = ["prlimit", "--stack=1048576:"]
    assert first_seat(play(stage, deep, shell=shell))["verdict"] == "ok"

    endless = stage.write(f"entries/endless/{name}", DEEP[name](-100))
    seat = first_seat(play(stage, endless, "--memory", "40,none"))
    assert seat["verdict"] == "memory"
    assert name == "bot.c" or "without end" in seat["detail"] or "never ends" in seat["detail"]


def test_a_thread_has_as_much_stack(stage):
    bot = stage.write("entries/bot.c", C_BOT.format(
        "pthread_t thread; pthread_create(&thread, 0, deep, 0); pthread_join(thread, 0);"))
    assert first_seat(play(stage, bot, "--allow-threads"))["verdict"] == "ok"


@pytest.mark.parametrize("account", ["user"], indirect=True)
@pytest.mark.parametrize("limit, flag, name, source", [
    ("--stack=2000000", "-s", "bot.c", DEEP["bot.c"](100_000)),
    ("--nofile=64", "-n", "bot.py",
     ADDRESSES.replace("print(", "[open(__file__) for _ in range(99)]; (")),
    ("--as=900000000", "-v", "bot.py", ADDRESSES.replace("print(", "bytes(1 << 30); (")),
], ids=["stack", "files", "addresses"])
def test_a_hard_limit_that_is_too_low_is_never_a_forfeit(stage, serve, limit, flag, name, source):
    bot = stage.write(f"entries/{name}", source)
    for command in (stage.play_command(bot, "random"), stage.player_command(serve(), bot)):
        done = stage.run("prlimit", limit, *command, status=1)
        assert f"ulimit {flag}" in done.stdout + done.stderr


def test_a_low_hard_limit_excuses_no_other_mistake(stage):
    bot = stage.write("entries/bot.py", ADDRESSES.replace("print(", "1 / 0; ("))
    seat = first_seat(play(stage, bot, shell=["prlimit", "--stack=2000000", "--nofile=64"]))
    assert seat["verdict"] == "crash"


def test_the_shell_does_not_reach_the_compiler(write_bot):
    bot = write_bot("bot/bot.c", C_BOT.format("")).parent
    headers = write_bot("bot/.headers/stdio.h", "#error from the shell\n").parent
    run(REFEREE, "play", "cachex", "--size", 3, bot, "random",
        env={**os.environ, "CPATH": str(headers)})


def test_a_traceback_shows_a_frozen_file_by_its_place_in_the_entry(stage):
    bot = stage.write("entries/bot.py", ADDRESSES.replace("print(", "1 / 0; ("))
    assert 'File "bot.py", line' in first_seat(play(stage, bot, "--freeze"))["detail"]
