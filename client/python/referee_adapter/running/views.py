"""What a bot's methods are given. It is the protocol's JSON, with tuples for actions."""

from typing import Any, Dict, List, Optional

from .channel import Message


class Fields(Dict[str, Any]):
    """A dict whose errors say what it holds."""

    def __missing__(self, key: Any) -> Any:
        raise KeyError(f"{key} is not here; there are: {', '.join(map(str, self))}")

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f'this is a dict: write ["{name}"] and not .{name}' if name in self
                             else f"{name} is not here; there are: {', '.join(map(str, self))}")


class _View:
    def __getattr__(self, name: str) -> Any:
        word = type(self).__name__.lower()
        if name in vars(self).get("state", ()):
            raise AttributeError(f'write {word}.state["{name}"] and not {word}.{name}')
        raise AttributeError(f"there is no {word}.{name}; there are: {', '.join(vars(self))}")

    def __getitem__(self, key: Any) -> Any:
        word = type(self).__name__.lower()
        raise TypeError(f"{word} is not a dict or a list: write {word}.NAME, with one of "
                        + ", ".join(vars(self)))

    def __repr__(self) -> str:
        parts = [f"{name}={value!r}" for name, value in vars(self).items() if name != "match"]
        return f"{type(self).__name__}({', '.join(parts)})"


class Match(_View):
    def __init__(self, start: Message) -> None:
        self.game: str = start["game"]
        self.seat: int = start["seat"]
        self.players: List[str] = start["players"]
        self.settings = Fields(start["settings"])
        self.setup = Fields(start["setup"])
        self.budget = Fields(start["budget"])
        self.seed: int = start["seed"]
        self.state = Fields(start["state"])
        self.events = _events(start)
        self.result: Optional[Fields] = None


class Turn(_View):
    def __init__(self, match: Match, turn: Message) -> None:
        self.legal = [as_action(action) for action in turn["legal"]]
        self.state = match.state
        self.events = match.events
        self.number: int = turn["turn"]
        self.seat = match.seat
        self.settings = match.settings
        self.setup = match.setup
        self.cpu_left_ms: Optional[int] = turn["cpu_left_ms"]
        self.wall_left_ms: Optional[int] = turn["wall_left_ms"]
        self.match = match


def follow(match: Match, message: Message) -> None:
    """Brings the match up to a `turn` or the `end`."""
    match.state = Fields(message["state"])
    match.events = _events(message)
    if "result" in message:
        match.result = Fields(message["result"])


def as_action(value: Any) -> Any:
    """As a tuple it can be a key, and equals the tuple that a bot writes."""
    return tuple(value) if isinstance(value, list) else value


def _events(message: Message) -> List[Fields]:
    # A forfeit has no action, and would break a bot that had only met moves and skipped turns.
    return [Fields(event, action=as_action(event.get("action"))) for event in message["events"]]
