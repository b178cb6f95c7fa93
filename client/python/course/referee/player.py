"""The wrapper that referee.game.play drives, and the meters that bots borrow to pace themselves."""

import gc
import importlib
import time
from typing import Any, Optional, Tuple

from .game import NUM_PLAYERS

_DEFAULT_MEM_USAGE = 0.0
_SPACE_ENABLED = False


class ResourceLimitException(Exception):
    """A meter went past its limit."""


class _Meter:
    def __init__(self, limit: Optional[float]) -> None:
        self.limit = limit
        self._status = ""

    def status(self) -> str:
        return self._status

    def _record(self, used: float, unit: str) -> None:
        self._status = f"{used:.3f} {unit} used"
        if self.limit is not None and 0 < self.limit < used:
            raise ResourceLimitException(f"{self._status}, and the limit is {self.limit}")


class _CountdownTimer(_Meter):
    """Adds the CPU seconds of each `with` block to `clock`."""

    def __init__(self, time_limit: Optional[float], name: str) -> None:
        super().__init__(time_limit)
        self.name = name
        self.clock = 0.0

    def __enter__(self) -> "_CountdownTimer":
        gc.collect()
        self.start = time.process_time()
        return self

    def __exit__(self, *exception: object) -> None:
        self.clock += time.process_time() - self.start
        self._record(self.clock, "s")


class _MemoryWatcher(_Meter):
    """Checks the peak after each `with` block, once `set_space_line` has been called."""

    def __init__(self, space_limit: Optional[float]) -> None:
        super().__init__(space_limit)

    def __enter__(self) -> "_MemoryWatcher":
        return self

    def __exit__(self, *exception: object) -> None:
        if _SPACE_ENABLED:
            self._record(_get_space_usage()[1] - _DEFAULT_MEM_USAGE, "MB")


class PlayerWrapper:
    def __init__(self, name: str, player_loc: Tuple[str, str], time_limit: Optional[float] = None,
                 space_limit: Optional[float] = None) -> None:
        self.name = name
        self.timer = _CountdownTimer(time_limit, name)
        self.space = _MemoryWatcher(space_limit and space_limit * NUM_PLAYERS)
        self.Player = _load_player_class(*player_loc)

    def init(self, colour: str, n: int) -> None:
        self.colour = colour
        self.player = self._metered(self.Player, colour, n)

    def action(self) -> Any:
        return self._metered(self.player.action)

    def turn(self, player: str, action: Any) -> None:
        self._metered(self.player.turn, player, action)

    def _metered(self, function: Any, *arguments: Any) -> Any:
        with self.space, self.timer:
            return function(*arguments)


def _load_player_class(package_name: str, class_name: str) -> Any:
    return getattr(importlib.import_module(package_name), class_name)


def _get_space_usage() -> Tuple[float, float]:
    """The process's address space now and at its peak, in MB."""
    with open("/proc/self/status") as status:
        fields = dict(line.split(":", 1) for line in status)
    return int(fields["VmSize"].split()[0]) / 1024, int(fields["VmPeak"].split()[0]) / 1024


def set_space_line() -> None:
    """Measure memory from here on, not counting what is in use now."""
    global _DEFAULT_MEM_USAGE, _SPACE_ENABLED
    try:
        _DEFAULT_MEM_USAGE, _SPACE_ENABLED = _get_space_usage()[0], True
    except OSError:
        _SPACE_ENABLED = False
