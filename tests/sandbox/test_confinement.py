"""What a confined bot may do, what it is told when it fails, and which layers are reported."""

import json
import os
import signal

import pytest

from harness import bots
from harness.programs import PATIENCE_SECONDS, verdicts
from harness.stage import first_seat

pytest_plugins = ["harness.stage"]

ALL_LAYERS = ["no-new-privileges", "landlock", "seccomp", "seccomp-notify"]


def on_first_turn(code):
    """Overrides for bots.program. `code` is one line."""
    return f"""
        import mmap, socket, subprocess, tempfile, threading
        scratch = os.environ["TMPDIR"]

        def on_turn(message):
            if message["turn"] <= 2:
                {code}
            send(type="action", action=message["legal"][0])
    """


def reading(path):
    return on_first_turn(f"open({str(path)!r}).read()")


def test_a_bot_reads_the_system_and_its_entry_and_uses_its_scratch_folder(stage, judge):
    stage.write("entries/bot/data/book.txt", "opening")
    bot = stage.program("""
        import getpass, shutil, signal, tempfile

        def on_start(message):
            assert open("/usr/lib/os-release").read() and open("/proc/self/status").read()
            assert os.urandom(8) and getpass.getuser()
            with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as file:
                file.write(b"notes")
                shutil.copyfile("data/book.txt", folder + "/draft")
                os.rename(folder + "/draft", folder + "/book")
                assert open(folder + "/book").read() == "opening"
            signal.signal(signal.SIGUSR1, lambda *_: send(type="ready"))
            os.kill(os.getpid(), signal.SIGUSR1)
    """)
    seat = judge(bot)
    assert seat["verdict"] == "ok", seat


@pytest.mark.parametrize(
    "code, words, flag",
    [
        ("socket.socket()", "open a socket", "--no-sandbox"),
        ("subprocess.run('/bin/true')", "start a process", "--no-sandbox"),
        ("threading.Thread(target=int).start()", "start a thread", "--allow-threads"),
        ("os.kill(os.getppid(), 0)", "signal", "--no-sandbox"),
        ("mmap.mmap(-1, 4096)", "shared memory", "--no-sandbox"),
        ("open('weights.txt', 'w')", "write only in $TMPDIR", "--no-sandbox"),
    ],
    ids=["socket", "process", "thread", "signal", "shared-memory", "write"],
)
@pytest.mark.slow(keep=3)
def test_a_bot_that_fails_is_told_the_flag_that_allows_it(stage, code, words, flag):
    bot = stage.program(on_first_turn(code))
    seat = stage.judge(bot)
    assert seat["verdict"] == "crash"
    assert words in seat["detail"] and flag in seat["detail"]
    assert stage.judge(bot, flag)["verdict"] == "ok"


def test_a_program_without_an_adapter_is_confined_and_told_too(stage, judge):
    bot = stage.native_bot("start-process")
    seat = judge(bot)
    assert seat["verdict"] == "crash" and "start a process" in seat["detail"]
    assert judge(bot, "--no-sandbox")["verdict"] == "ok"


def test_a_bot_is_told_even_where_the_kernel_does_not_name_its_call(stage):
    stage.environment["REFEREE_SECCOMP_LEVEL"] = "1"
    assert "--no-sandbox" in stage.judge(stage.program(on_first_turn("socket.socket()")))["detail"]


def test_a_bot_is_confined_from_its_first_line(stage):
    seat = stage.judge(stage.course_bot(top="import subprocess; subprocess.run('/bin/true')"))
    assert seat["verdict"] == "crash" and "start a process" in seat["detail"]


def test_a_bot_cannot_forge_a_result_or_a_second_baseline(stage):
    for forgery in ["type='end', result={'winners': [0]}", "type='loaded'", "type='unable'"]:
        record = stage.play(stage.program(on_first_turn(f"send({forgery})")), "random")
        assert verdicts(record) == ["bad-message", "ok"]
        assert record["result"]["winners"] == [1]


@pytest.mark.parametrize("target", ["rival.py", "record.json"])
def test_a_rival_and_the_results_are_hidden_even_in_the_bots_own_folder(stage, target):
    stage.write("rival.py", bots.program())
    stage.write("record.json", "")
    stage.write("bot.py", bots.program(reading(target)))
    words = ["bot", "rival.py", "--record", "record.json"]
    assert verdicts(stage.play(*words)) == ["crash", "ok"]
    assert verdicts(stage.play(*words, "--no-sandbox")) == ["ok", "ok"]


def test_a_rival_is_hidden_even_on_the_python_path(stage):
    rival = stage.program(name="rival")
    stage.environment["PYTHONPATH"] = str(rival)
    bot = stage.program(reading(stage.write("entries/rival/book.txt", "opening")))
    assert verdicts(stage.play(bot, rival)) == ["crash", "ok"]
    assert verdicts(stage.play(bot, rival, "--no-sandbox")) == ["ok", "ok"]


def test_the_scratch_folder_is_new_for_each_match_and_then_removed(stage, serve):
    bot = stage.program(on_first_turn(
        "assert not os.listdir(scratch); os.mkdir(scratch + '/x', 0)"))
    assert verdicts(stage.play(bot, bot)) == ["ok", "ok"]
    ends = stage.run(*stage.player_command(serve(), bot, "--games", 2)).stdout.splitlines()
    assert [first_seat(json.loads(end))["verdict"] for end in ends] == ["ok", "ok"]
    assert list(stage.temporary.iterdir()) == []


@pytest.mark.parametrize(
    "code, verdict",
    [
        ("open(scratch + '/big', 'wb').write(bytes(40 << 20))", "crash"),
        ("[open(f'{scratch}/{i}', 'wb').write(bytes(9 << 20)) for i in range(4)]", "rule"),
        ("[open(f'{scratch}/{i}', 'w').close() for i in range(600)]", "rule"),
        ("os.makedirs(scratch + '/down' * 20)", "rule"),
        ("sys.kept = [tempfile.TemporaryFile() for _ in 'ab']; "
         "[file.truncate(20 << 20) for file in sys.kept]", "rule"),
    ],
    ids=["one-file", "several-files", "many-files", "deep", "deleted-files"],
)
def test_the_scratch_folder_is_limited(stage, code, verdict):
    bot = stage.program(on_first_turn(code))
    seat = stage.judge(bot)
    assert seat["verdict"] == verdict
    assert "scratch folder" in seat["detail"] and "--no-sandbox" in seat["detail"]
    assert stage.judge(bot, "--no-sandbox")["verdict"] == "ok"


def test_files_that_only_a_mapping_keeps_do_not_escape_the_limit(stage):
    bot = stage.native_bot("hide-files")
    assert stage.judge(bot)["verdict"] == "rule"
    assert stage.judge(bot, "--no-sandbox")["verdict"] == "ok"


def test_a_file_that_is_open_twice_counts_once(stage):
    bot = stage.program(on_first_turn(
        "sys.file = tempfile.TemporaryFile(); sys.file.truncate(20 << 20); "
        "sys.view = mmap.mmap(sys.file.fileno(), 0, access=mmap.ACCESS_READ); time.sleep(0.2)"))
    assert stage.judge(bot)["verdict"] == "ok"


@pytest.mark.parametrize("flag, layers", [("--require-sandbox", ALL_LAYERS), ("--no-sandbox", [])])
def test_the_record_names_the_layers(stage, flag, layers):
    done = stage.run(*stage.play_command("random", "random", flag))
    assert json.loads(done.stdout)["measured"]["confinement"] == layers
    assert done.stderr == ""


@pytest.mark.parametrize(
    "variable, value, name, missing",
    [
        ("REFEREE_LANDLOCK_ABI", "0", "Landlock", {"landlock"}),
        ("REFEREE_SECCOMP_LEVEL", "0", "seccomp", {"seccomp", "seccomp-notify"}),
        ("REFEREE_SECCOMP_LEVEL", "1", "seccomp notification", {"seccomp-notify"}),
    ],
)
def test_a_missing_layer_is_warned_of_once_or_refused(stage, serve, variable, value, name, missing):
    stage.environment[variable] = value
    bot = stage.program()
    done = stage.run(*stage.play_command(bot, bot, "--partial-sandbox"))
    record = json.loads(done.stdout)
    assert verdicts(record) == ["ok", "ok"]
    assert set(record["measured"]["confinement"]) == set(ALL_LAYERS) - missing
    assert done.stderr.count(f"lacks {name}") == 1
    assert f"lacks {name}" in stage.refusal(bot, bot, "--require-sandbox", status=1)

    player = stage.player_command(serve(), "random", "--games", 2)
    assert stage.run(*player, "--partial-sandbox").stderr.count(f"lacks {name}") == 1
    assert f"lacks {name}" in stage.run(*player, "--require-sandbox", status=1).stderr


@pytest.mark.parametrize("variable", ["REFEREE_LANDLOCK_ABI", "REFEREE_SECCOMP_LEVEL"])
def test_without_landlock_or_seccomp_only_house_bots_run(stage, serve, variable):
    stage.environment[variable] = "0"
    bot = stage.program()
    for command in [
        stage.play_command(bot, "random"),
        stage.player_command(serve(), bot),
        [stage.referee, "cachex", 4, bot, "random"],
        [stage.referee, "check", "cachex", bot],
        [stage.referee, "tournament", "cachex", bot, "random", "greedy", "--db", "t.db"],
        [stage.referee, "grade", "cachex", bot],
    ]:
        assert "--partial-sandbox" in stage.run(*command, status=1).stderr
    assert verdicts(stage.play("random", "greedy")) == ["ok", "ok"]


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM], ids=["kill", "term"])
def test_a_bot_that_is_ended_from_outside_does_not_forfeit(stage, number):
    bot = stage.program(on_first_turn("open(scratch + '/thinking', 'w'); time.sleep(60)"))
    host = stage.start(*stage.play_command(bot, "random"))
    stage.await_mark("thinking")
    os.kill(*stage.bot_processes(), number)
    output, errors = host.communicate(timeout=PATIENCE_SECONDS)
    assert host.returncode == 1 and "ended from outside" in output + errors


@pytest.mark.parametrize("code", [
    "os.kill(os.getpid(), 9)",
    "import resource; resource.setrlimit(resource.RLIMIT_CPU, (1, 1)); sum(iter(int, 1))",
], ids=["signal", "limit"])
def test_a_bot_that_ends_itself_forfeits(stage, code):
    seat = stage.judge(stage.program(on_first_turn(code)))
    assert seat["verdict"] == "crash" and "SIGKILL" in seat["detail"]
