"""Four in a row. Seats take turns to drop a disc into a column, and a line of four wins."""

import random
from typing import Any, Dict, List, Optional

DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))
DISCS = "XO"
EMPTY = "."


class Game:
    title = "Four in a Row"
    players = (2, 2)  # fewest and most
    settings = {  # each becomes a flag, such as --width 9
        "width": {"default": 7, "least": 4, "most": 20, "help": "columns"},
        "height": {"default": 6, "least": 4, "most": 20, "help": "rows"},
    }
    most_turns = 400  # the match ends there, by the scores

    def __init__(self, players: int, settings: Dict[str, int], dice: random.Random) -> None:
        """All luck must come from `dice`, so that a match can be repeated from its seed."""
        self.rows = [EMPTY * settings["width"]] * settings["height"]
        self.seat = 0
        self.winner: Optional[int] = None

    def to_move(self) -> Optional[int]:
        """A seat, from 0; None once the game is over."""
        return self.seat if self.winner is None and EMPTY in self.rows[0] else None

    def legal(self) -> List[int]:
        """Any JSON values but None. An empty list skips the turn."""
        return [column for column, top in enumerate(self.rows[0]) if top == EMPTY]

    def play(self, column: int) -> None:
        """Gets one of legal(), or None for a skipped turn."""
        row = self.landing_row(column)
        old = self.rows[row]
        self.rows[row] = old[:column] + DISCS[self.seat] + old[column + 1:]
        for down, right in DIRECTIONS:
            if self.run(row, column, down, right) + self.run(row, column, -down, -right) >= 3:
                self.winner = self.seat
        self.seat = 1 - self.seat

    def state(self, seat: Optional[int]) -> Dict[str, Any]:
        """What that seat may see. None is a spectator."""
        return {"rows": self.rows}

    def scores(self) -> List[int]:
        """A number for each seat. The highest is best."""
        return [int(seat == self.winner) for seat in range(2)]

    def board(self) -> Dict[str, Any]:
        """Optional: the picture, in the terminal and on the page."""
        looks = {EMPTY: "", "X": {"text": "X", "seat": 0}, "O": {"text": "O", "seat": 1}}
        return {"grid": "square", "rows": [[looks[disc] for disc in row] for row in self.rows]}

    def cells(self, column: int) -> List[List[int]]:
        """Optional: the cells that a person clicks for this action, each as [row, column]."""
        return [[self.landing_row(column), column]]

    def describe(self, column: int) -> str:
        """Optional: words to follow the player's name."""
        return f"drops a disc in column {column}"

    def landing_row(self, column: int) -> int:
        return max(row for row, discs in enumerate(self.rows) if discs[column] == EMPTY)

    def run(self, row: int, column: int, down: int, right: int) -> int:
        """How many more of the mover's discs lie in that direction."""
        row, column = row + down, column + right
        is_inside = 0 <= row < len(self.rows) and 0 <= column < len(self.rows[0])
        if not is_inside or self.rows[row][column] != DISCS[self.seat]:
            return 0
        return 1 + self.run(row, column, down, right)
