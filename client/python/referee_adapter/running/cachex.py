"""Drives a Cachex course bot: a class with __init__(player, n), action() and turn(player, action).

Keep the calls to the bot shallow. The course's referee makes them six frames deep, and a bot
must have at least as much of the recursion limit left here.
"""

from typing import Any, List

from .channel import Message
from .driver import Driver
from .mistakes import MAX_NUMBER, IllegalAction, show, type_name

_COLOURS = ("red", "blue")
_FORMS = {("STEAL",): "STEAL", ("PLACE", int, int): "PLACE"}
_RULE = 'an action is the tuple ("PLACE", r, q), where r and q are of type int, or ("STEAL",)'


class CourseDriver(Driver):
    wants_legal = False

    def start(self, bot_class: Any, message: Message) -> None:
        self.doing = "in __init__()"
        self._player = bot_class(_COLOURS[message["seat"]], message["settings"]["size"])
        self._tell(message)

    def choose(self, message: Message) -> Any:
        self._tell(message)
        self.doing = "in action()"
        return _encode_action(self._player.action())

    def end(self, message: Message) -> None:
        self._tell(message)

    def _tell(self, message: Message) -> None:
        self.doing = "in turn()"
        for event in message.get("events", ()):
            if event.get("action"):
                self._player.turn(_COLOURS[event["seat"]], tuple(event["action"]))


def _encode_action(action: Any) -> List[Any]:
    """Accepts what the course does: subclasses of tuple and str, but not of int."""
    parts = list(action) if isinstance(action, tuple) else [action]
    if parts and isinstance(parts[0], str):
        word = _FORMS.get((parts[0],) + tuple(map(type, parts[1:])))
        if word and all(abs(part) <= MAX_NUMBER for part in parts[1:]):
            return [word] + parts[1:]
    raise IllegalAction(f"action() returned {show(action)}, {_flaw(action)}: {_RULE}")


def _flaw(action: Any) -> str:
    if action is None:
        return "of type NoneType (is a return statement missing?)"
    if not isinstance(action, tuple):
        return f"which is a {type_name(action)} and not a tuple"
    if not action:
        return "an empty tuple"
    word, *arguments = action
    if not isinstance(word, str):
        return f"whose first item is of type {type_name(word)} and not str"
    if word not in ("PLACE", "STEAL"):
        return f"but {show(word)} is not an action"
    if word == "STEAL" or len(arguments) != 2:
        return f"which has {len(action)} items and not {1 if word == 'STEAL' else 3}"
    for name, value in zip("rq", arguments):
        if type(value) is not int:
            return (f"whose {name} is {show(value)}, of type {type_name(value)} and not int "
                    f"(convert it with int({name}))")
    return "which is far off the board"
