"""What a match asks of a bot that is a class, whichever interface it has."""

from typing import Any

from .channel import Message


class Driver:
    """Each method is given the protocol's message, and may raise a Mistake."""

    wants_legal = True
    doing = "while it was being imported"  # for the message about an exception

    def start(self, bot_class: Any, message: Message) -> None:
        raise NotImplementedError

    def choose(self, message: Message) -> Any:
        """The action, ready for JSON."""
        raise NotImplementedError

    def end(self, message: Message) -> None:
        raise NotImplementedError
