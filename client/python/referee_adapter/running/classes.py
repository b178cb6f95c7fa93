"""Plays a match for a bot that is a class."""

import atexit
from functools import partial
from importlib import import_module
from typing import Any

from ..plan import Plan
from . import streams
from .bot import BotDriver
from .cachex import CourseDriver
from .channel import Channel, Message
from .driver import Driver
from .faults import forfeit, give_up
from .importer import Importer
from .mistakes import Mistake


def play(plan: Plan, channel: Channel, importer: Importer) -> None:
    streams.close_input()
    message = _await(channel, "start")
    if message["type"] == "end":
        return
    importer.admit_bot(message.get("seed"))

    driver = Driver()
    try:
        bot_class = getattr(import_module(plan.module), plan.class_name)
        if importer.wrapper:
            bot_class = partial(importer.wrapper, bot_class)
        is_course_bot = message["game"] == "cachex" and _is_course_class(bot_class, plan)
        driver = CourseDriver() if is_course_bot else BotDriver()
        driver.start(bot_class, message)
        _answer(channel, {"type": "ready", "legal": driver.wants_legal})
        message = _await(channel, "turn")
        while message["type"] == "turn":
            action = driver.choose(message)
            _answer(channel, {"type": "action", "turn": message["turn"], "action": action})
            message = _await(channel, "turn")
        driver.end(message)
    except Mistake as mistake:
        channel.finish(forfeit(mistake.verdict, str(mistake)))
    except BaseException as error:
        give_up(channel, importer, error, driver.doing)
    try:
        atexit._run_exitfuncs()
    finally:
        channel.exit()


def _is_course_class(bot_class: Any, plan: Plan) -> bool:
    """Intake could not see inherited methods. Its guess stands only if they settle nothing."""
    course_methods = [hasattr(bot_class, name) for name in ("action", "turn")]
    if hasattr(bot_class, "choose") and not any(course_methods):
        return False
    return all(course_methods) or plan.kind == "course"


def _await(channel: Channel, wanted: str) -> Message:
    while True:
        message = channel.receive()
        if message.get("type") in (wanted, "end"):
            return message


def _answer(channel: Channel, message: Message) -> None:
    streams.flush_log()
    channel.send(message)
