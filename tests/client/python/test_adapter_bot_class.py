"""Which part of an entry is its bot: a class Bot, a Player or a program."""

import pytest

from adapter_rig import class_bot, course_bot, program

BY_CLASS, BY_COURSE, BY_PROGRAM = ["PLACE", 3, 3], ["PLACE", 0, 1], []
FROM_BOT = "from brain import Bot\n"

ENTRIES = {
    "any file name": ({"brain.py": class_bot(), "notes.py": ""}, BY_CLASS),
    "a package": ({"t/__init__.py": "from .x import Bot", "t/x.py": class_bot()}, BY_CLASS),
    "its own test": ({"bot.py": class_bot() + "if __name__ == '__main__':\n    Bot()"}, BY_CLASS),
    "a data class Player": ({"bot.py": "class Player: pass\n" + class_bot()}, BY_CLASS),
    "a Player that chooses": ({"player.py": class_bot(name="Player")}, BY_CLASS),
    "an inherited choose": (
        {"player.py": class_bot(name="Base") + "class Player(Base): pass"}, BY_CLASS),
    "a course bot called Bot": ({"bot.py": course_bot(name="Bot")}, BY_COURSE),
    "a course bot's helper": (
        {"brain.py": class_bot(), "player.py": course_bot(top=FROM_BOT + "Bot()")}, BY_COURSE),
    "a course bot's base": (
        {"player.py": class_bot() + course_bot(name="Player(Bot)")}, BY_COURSE),
    "a package that offers Player": (
        {"t/__init__.py": course_bot(), "t/old.py": class_bot()}, BY_COURSE),
    "a program's helper": (
        {"brain.py": class_bot(), "main.py": program(top=FROM_BOT + "Bot()")}, BY_PROGRAM),
    "a program's Player": (
        {"player.py": class_bot(name="Player"),
         "main.py": program(top="from player import Player\nPlayer()")}, BY_PROGRAM),
}


@pytest.mark.slow(keep=4)
@pytest.mark.parametrize("files, action", ENTRIES.values(), ids=list(ENTRIES))
def test_the_bot_is_found(rig, files, action):
    rig.write(files)
    description = rig.describe()
    assert rig.action_of(description) == action
    assert description["speaks_protocol"] == (action == BY_PROGRAM)


@pytest.mark.parametrize("rival", [class_bot(), course_bot(), program()],
                         ids=["class", "course", "program"])
def test_it_never_guesses_between_two(rig, rival):
    rig.write({"one.py": class_bot("return ('STEAL',)"), "two.py": rival})
    assert [bot["rank"] for bot in rig.ask("--list")["bots"]] == ["bot", "bot"]


def test_a_class_of_another_name_is_offered(rig):
    rig.write({"solo.py": class_bot(name="Mine")})
    assert "as in e.py:Mine" in rig.describe("--shown", "e.py", path="solo.py")["error"]
    description = rig.describe("--class", "Mine", path="solo.py")
    assert rig.action_of(description) == BY_CLASS and not description["course_bot"]


@pytest.mark.parametrize("stop", ["import pdb; pdb.set_trace()",
                                  "__import__('p' + 'db').set_trace()"], ids=["preloaded", "late"])
def test_a_breakpoint_without_a_terminal_is_skipped(rig, stop):
    match = rig.host(class_bot(f"{stop}; return turn.legal[0]"))
    assert match.first_answer()["action"] == BY_CLASS
    assert "--no-sandbox --cpu none" in match.log
