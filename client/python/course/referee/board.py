"""The Cachex board. Computed coordinates are numpy integers, as bots know them from the course."""

from functools import lru_cache
from queue import Queue  # noqa: F401 (bots get this and the numpy names by `import *`)
from typing import Any, Dict, List, Optional, Set, Tuple

try:
    from numpy import array, roll, vectorize, zeros  # noqa: F401
except ImportError as error:
    raise ImportError("referee.board needs numpy: install it (on Debian, apt install "
                      "python3-numpy; elsewhere, pip install numpy)", name="numpy") from error

_Coord = Tuple[Any, Any]


def _ADD(a: Any, b: Any) -> _Coord:
    return a[0] + b[0], a[1] + b[1]


_HEX_STEPS: Any = array([(1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1)], dtype="i4,i4")

# The twelve diamonds at a cell, each as the steps to its far corner and to its two sides.
_CAPTURE_PATTERNS = [
    [_ADD(_HEX_STEPS[side], _HEX_STEPS[side - gap]), _HEX_STEPS[side], _HEX_STEPS[side - gap]]
    for gap in (1, 2) for side in range(6)]

_TOKEN_MAP_OUT: Dict[int, Optional[str]] = dict(enumerate((None, "red", "blue")))
_TOKEN_MAP_IN: Dict[Optional[str], int] = {None: 0, "red": 1, "blue": 2}
_SWAP_PLAYER = dict(enumerate((0, 2, 1)))


# Sums of numpy scalars are slow, so each is made once. Their type depends on the arguments'.
@lru_cache(maxsize=1024, typed=True)
def _ring(r: Any, q: Any) -> List[_Coord]:
    return [_ADD((r, q), step) for step in _HEX_STEPS]


@lru_cache(maxsize=1024, typed=True)
def _diamonds(r: Any, q: Any) -> List[Tuple[_Coord, _Coord, _Coord]]:
    ring = _ring(r, q)
    return [(_ADD((r, q), _CAPTURE_PATTERNS[6 * (gap - 1) + side][0]), ring[side], ring[side - gap])
            for gap in (1, 2) for side in range(6)]


class Board:
    """An n by n board, indexed by (r, q), whose cells hold "red", "blue" or None."""

    def __init__(self, n: int) -> None:
        self.n = n
        self._data: Any = zeros((n, n), int)

    def __getitem__(self, coord: _Coord) -> Optional[str]:
        return _TOKEN_MAP_OUT[self._data[coord]]

    def __setitem__(self, coord: _Coord, token: Optional[str]) -> None:
        self._data[coord] = _TOKEN_MAP_IN[token]

    def digest(self) -> bytes:
        """Equal for equal positions."""
        return bytes(self._data.tobytes())

    def swap(self) -> None:
        """Apply a STEAL: every stone changes its colour, and moves from (r, q) to (q, r)."""
        columns = self._data.T.tolist()
        self._data = array([[_SWAP_PLAYER[cell] for cell in column] for column in columns])

    def place(self, token: Optional[str], coord: _Coord) -> List[_Coord]:
        """Put a stone down, unchecked, and return the cells that it captures."""
        self[coord] = token
        return self._apply_captures(coord)

    def connected_coords(self, start_coord: _Coord) -> List[_Coord]:
        """The group of like cells, stones or gaps, that holds `start_coord`."""
        data = self._data
        kind = data[start_coord]
        group = {start_coord}
        frontier = [start_coord]
        for cell in frontier:  # grows as it goes
            for neighbour in self._coord_neighbours(cell):
                if neighbour not in group and data[neighbour] == kind:
                    group.add(neighbour)
                    frontier.append(neighbour)
        return list(group)

    def inside_bounds(self, coord: _Coord) -> Any:
        r, q = coord
        return 0 <= r < self.n and 0 <= q < self.n

    def is_occupied(self, coord: _Coord) -> bool:
        return self[coord] is not None

    def _apply_captures(self, coord: _Coord) -> List[_Coord]:
        """Remove and return what the stone at `coord` captures."""
        data, inside = self._data, self.inside_bounds
        mover = data[coord]
        victim = _SWAP_PLAYER[mover]
        taken: Set[_Coord] = set()
        for far, left, right in _diamonds(coord[0], coord[1]):
            if (inside(far) and data[far] == mover and inside(left) and inside(right)
                    and data[left] == victim and data[right] == victim):
                taken.add(left)
                taken.add(right)
        for cell in taken:
            self[cell] = None
        return list(taken)

    def _coord_neighbours(self, coord: _Coord) -> List[_Coord]:
        return [cell for cell in _ring(coord[0], coord[1]) if self.inside_bounds(cell)]
