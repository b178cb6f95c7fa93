"""A bot's match: the calls that it gets, and the verdicts for its faults."""

import time

import pytest

from adapter_rig import PATIENCE_S, course_bot, program


def move(seat, *action):
    return {"turn": 1, "seat": seat, "action": list(action), "captured": []}


def test_turn_is_called_for_every_move_from_start_to_end(rig):
    match = rig.host(course_bot('return "STEAL"',
                                turn="print(self.colour, self.n, player, action)"))
    assert match.line == b'{"type":"loaded","libraries":[],"lacking":[]}\n'
    assert match.start(seat=1, events=[move(0, "PLACE", 0, 2)]) == {"type": "ready", "legal": False}
    match.send(type="news")
    assert match.turn(2) == {"type": "action", "turn": 2, "action": ["STEAL"]}
    match.turn(4, [move(1, "STEAL"), move(0, "PLACE", 1, 1)])
    assert match.end([move(1, "PLACE", 3, 3), {"turn": 5, "seat": 0, "forfeit": "time"}]) is None
    assert match.process.returncode == 0
    assert match.log.splitlines() == [
        "blue 5 red ('PLACE', 0, 2)", "blue 5 blue ('STEAL',)", "blue 5 red ('PLACE', 1, 1)",
        "blue 5 blue ('PLACE', 3, 3)"]


@pytest.mark.parametrize("make", [course_bot, program])
def test_no_code_runs_unless_start_comes(rig, make):
    match = rig.host(make(top="import sys\nprint('ran', file=sys.stderr)"))
    match.hang_up()
    match.process.wait(PATIENCE_S)
    assert match.log == ""


def test_output_goes_to_the_log(rig):
    match = rig.host(course_bot("""
        print('{"type":"forfeit"}', "\\u00e9\\udc80")
        os.write(1, b"raw\\n")
        print("unfinished", repr(sys.stdin.read()), end="")
        return ("PLACE", 0, 1)
        """, top="import os, sys"))
    assert match.first_answer()["type"] == "action"
    assert match.log == '{"type":"forfeit"} \u00e9\\udc80\nraw\nunfinished \'\''


def test_subclasses_of_tuple_and_str_are_legal(rig):
    match = rig.host(course_bot('return Move(Word("PLACE"), 2, -1)', top="""
        import collections
        Move = collections.namedtuple("Move", "word r q")
        class Word(str): pass
        """))
    assert match.first_answer()["action"] == ["PLACE", 2, -1]


def test_a_malformed_action_is_illegal_and_its_flaw_is_named(rig):
    flaws = {
        '["PLACE", 0, 1]': "['PLACE', 0, 1], which is a list",
        '("PLACE", True, 1)': "r is True, of type bool",
        '("PLACE", 0, 1.0)': "q is 1.0, of type float",
        '("PLACE", (0, 1))': "has 2 items and not 3",
        '("STEAL", 0, 1)': "has 3 items and not 1",
        '("place", 0, 1)': "'place' is not an action",
        '([], 0, 1)': "first item is of type list",
        '("PLACE", 10 ** 5000, 0)': "off the board",
        "()": "an empty tuple",
        "None": "None, of type NoneType",
    }
    rig.write({"player.py": course_bot("return eval(open('answer').read())")})
    description = rig.describe()
    for expression, flaw in flaws.items():
        rig.write({"answer": expression})
        answer = rig.launch(description).first_answer()
        assert answer["verdict"] == "illegal-action" and flaw in answer["detail"], answer


def test_a_numpy_integer_is_illegal(numpy_rig):
    match = numpy_rig.host(course_bot('return ("PLACE", 0, numpy.int64(1))', top="import numpy"))
    answer = match.first_answer()
    assert answer["verdict"] == "illegal-action" and "type numpy.int64" in answer["detail"]


FAULTS = {
    "import": (course_bot(top="import absent"), "crash", "while it was being imported"),
    "action": (course_bot("1 / 0"), "crash", "raised ZeroDivisionError in action()"),
    "exit": (course_bot("exit(0)"), "crash", "called sys.exit() in action()"),
    "input": (course_bot("input('move? ')"), "crash", "no keyboard"),
    "recursion": (course_bot("self.action()"), "crash", "RecursionError"),
    "memory": (course_bot("bytearray(1 << 60)"), "memory", "ran out of memory in action()"),
    "program": (program("{}[3]"), "crash", "raised KeyError"),
}


@pytest.mark.slow(keep=3)
@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_shows_only_the_bots_own_frames(rig, fault):
    code, verdict, cause = FAULTS[fault]
    answer = rig.host(code).first_answer()
    first, *trace = answer["detail"].splitlines()
    assert answer["verdict"] == verdict and cause in first
    frames = [line for line in trace if line.startswith("  File")]
    assert frames and all("solo.py" in frame or "sitebuiltins" in frame for frame in frames)


def test_a_crash_on_the_last_move_is_reported(rig):
    match = rig.host(course_bot(turn="raise ValueError('late')"))
    match.start()
    assert "in turn(): late" in match.end([move(0, "PLACE", 0, 1)])["detail"]


def test_a_long_traceback_keeps_its_end_and_fits_the_line(rig):
    match = rig.host(course_bot("raise ValueError('\\0\\1\\u4e16\\udc80' * 9000 + 'the end')"))
    detail = match.first_answer()["detail"]
    assert len(match.line) < 16384 and len(detail.encode()) < 3000
    assert detail.startswith("the bot raised ValueError") and detail.endswith("the end")
    assert "\0" not in detail


def test_the_bot_is_no_deeper_in_the_stack_than_under_the_course(rig):
    match = rig.host(course_bot('return ("PLACE", len(inspect.stack()), sys.getrecursionlimit())',
                                top="import inspect, sys"))
    _, depth, limit = match.first_answer()["action"]
    assert depth <= 7 and limit >= 1000


def test_a_program_reads_start_itself_and_is_seeded_from_it(rig):
    match = rig.host(program("[random.random() == random.Random(123).random()]", "import random"))
    match.socket.sendall(b'{"type":"start","seed":12')
    time.sleep(0.01)
    match.socket.sendall(b'3,"events":[]}\n')
    assert match.receive() == {"type": "ready"}
    assert match.turn()["action"] == [True]
    assert match.end() is None and match.process.returncode == 0
