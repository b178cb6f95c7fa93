"""Plays a Cachex course bot: a class with __init__(player, n), action() and turn(player, action).

Keep the calls to the bot shallow. The course's referee makes them six frames deep, and a bot
must have at least as much of the recursion limit left here.
"""

import atexit
from importlib import import_module
from typing import Any, List

from ..plan import Plan
from . import streams
from .channel import Channel, Message
from .faults import forfeit, give_up, shorten
from .importer import Importer

_COLOURS = ("red", "blue")
_FORMS = {("STEAL",): "STEAL", ("PLACE", int, int): "PLACE"}
_RULE = 'an action is the tuple ("PLACE", r, q), where r and q are of type int, or ("STEAL",)'
_MAX_COORDINATE = 2 ** 31 - 1  # the referee could not even read some larger numbers


class _IllegalAction(Exception):
    pass


def play(plan: Plan, channel: Channel, importer: Importer) -> None:
    streams.close_input()
    message = channel.receive()
    while message.get("type") != "start":
        if message.get("type") == "end":
            return
        message = channel.receive()
    colour, size = _COLOURS[message["seat"]], message["settings"]["size"]
    importer.admit_bot(message.get("seed"))

    doing = "while it was being imported"
    try:
        player_class = getattr(import_module(plan.module), plan.class_name)
        doing = "in __init__()"
        player = player_class(colour, size)
        while True:
            doing = "in turn()"
            for event in message.get("events", ()):
                if event.get("action"):
                    player.turn(_COLOURS[event["seat"]], tuple(event["action"]))
            if message.get("type") == "end":
                break
            if message.get("type") == "start":
                _answer(channel, {"type": "ready", "legal": False})
            elif message.get("type") == "turn":
                doing = "in action()"
                action = _encode_action(player.action())
                _answer(channel, {"type": "action", "turn": message["turn"], "action": action})
            message = _next_in_match(channel)
    except _IllegalAction as illegal:
        channel.finish(forfeit("illegal-action", str(illegal)))
    except BaseException as error:
        give_up(channel, importer, error, doing)
    try:
        atexit._run_exitfuncs()
    finally:
        channel.exit()


def _next_in_match(channel: Channel) -> Message:
    while True:
        message = channel.receive()
        if message.get("type") in ("turn", "end"):
            return message


def _answer(channel: Channel, message: Message) -> None:
    streams.flush_log()
    channel.send(message)


def _encode_action(action: Any) -> List[Any]:
    """Accepts what the course does: subclasses of tuple and str, but not of int."""
    parts = list(action) if isinstance(action, tuple) else [action]
    if parts and isinstance(parts[0], str):
        word = _FORMS.get((parts[0],) + tuple(map(type, parts[1:])))
        if word and all(abs(part) <= _MAX_COORDINATE for part in parts[1:]):
            return [word] + parts[1:]
    raise _IllegalAction(f"action() returned {_show(action)}, {_flaw(action)}: {_RULE}")


def _flaw(action: Any) -> str:
    if action is None:
        return "of type NoneType (is a return statement missing?)"
    if not isinstance(action, tuple):
        return f"which is a {_type_name(action)} and not a tuple"
    if not action:
        return "an empty tuple"
    word, *arguments = action
    if not isinstance(word, str):
        return f"whose first item is of type {_type_name(word)} and not str"
    if word not in ("PLACE", "STEAL"):
        return f"but {_show(word)} is not an action"
    if word == "STEAL" or len(arguments) != 2:
        return f"which has {len(action)} items and not {1 if word == 'STEAL' else 3}"
    for name, value in zip("rq", arguments):
        if type(value) is not int:
            return (f"whose {name} is {_show(value)}, of type {_type_name(value)} and not int "
                    f"(convert it with int({name}))")
    return "which is far off the board"


def _type_name(value: Any) -> str:
    kind = type(value)
    prefix = "" if kind.__module__ == "builtins" else f"{kind.__module__}."
    return shorten(prefix + kind.__name__, 80)


def _show(value: Any) -> str:
    try:
        return shorten(" ".join(repr(value).splitlines()), 200)
    except Exception:
        return f"a value of type {_type_name(value)}"
