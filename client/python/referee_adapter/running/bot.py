"""Drives a class with choose(turn), and optionally start(match) and end(match)."""

from typing import Any

from . import actions, methods
from .channel import Message
from .driver import Driver
from .views import Match, Turn, follow


class BotDriver(Driver):
    def start(self, bot_class: Any, message: Message) -> None:
        self._game = message["game"]
        self._is_staffs = "rules" in message
        self._match = Match(message)
        self.doing = "in __init__()"
        # Bound now, so that an attribute such as self.end, set later, hides nothing.
        self._methods = methods.bind(methods.instantiate(bot_class))
        self._call("start", self._match)

    def choose(self, message: Message) -> Any:
        follow(self._match, message)
        action = self._call("choose", Turn(self._match, message))
        if self._is_staffs:
            return actions.check_json(action, message["legal"])
        return actions.encode(self._game, action, message["legal"])

    def end(self, message: Message) -> None:
        follow(self._match, message)
        self._call("end", self._match)

    def _call(self, name: str, argument: Any) -> Any:
        self.doing = f"in {name}()"
        return self._methods[name](argument) if name in self._methods else None
