"""A Cachex bot in the course's own form. It builds a straight line between its two sides.

Play it with: referee play cachex FOLDER greedy
print() is safe to use: it goes to the bot's log.
"""

from typing import Any, Dict, Tuple

Hex = Tuple[int, int]

# The steps to a hex's six neighbours, in order around it.
STEPS = [(1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1)]


class Player:
    def __init__(self, player: str, n: int) -> None:
        """Called once. "red" joins r = 0 to r = n - 1, and "blue" joins q = 0 to q = n - 1."""
        self.colour = player
        self.n = n
        self.stones: Dict[Hex, str] = {}

    def action(self) -> Tuple[Any, ...]:
        """Called on our turn. Returns ("PLACE", r, q), or ("STEAL",) as Blue's first move."""
        empty = [(r, q) for r in range(self.n) for q in range(self.n) if (r, q) not in self.stones]
        if not self.stones and self.n % 2 == 1:
            empty.remove((self.n // 2, self.n // 2))  # the first stone may not go in the centre
        r, q = max(empty, key=self.evaluate)
        return ("PLACE", r, q)

    def evaluate(self, at: Hex) -> float:
        """How good it is to play on this hex. Start here to make the bot stronger."""
        line = at[1] if self.colour == "red" else at[0]
        return -abs(line - self.n // 2)

    def turn(self, player: str, action: Tuple[Any, ...]) -> None:
        """Called after every move, ours too, so that we can keep track of the board."""
        if action[0] == "STEAL":
            self.stones = {(q, r): "blue" for r, q in self.stones}
            return
        _, r, q = action
        self.stones[r, q] = player
        self.capture(player, r, q)

    def capture(self, player: str, r: int, q: int) -> None:
        """Removes each pair of enemy stones that lies between (r, q) and another of player's."""
        enemy = "blue" if player == "red" else "red"
        captured = set()
        for i, a in enumerate(STEPS):
            for b in (STEPS[i - 1], STEPS[i - 2]):
                pair = [(r + a[0], q + a[1]), (r + b[0], q + b[1])]
                far = (r + a[0] + b[0], q + a[1] + b[1])
                if [self.stones.get(at) for at in pair + [far]] == [enemy, enemy, player]:
                    captured.update(pair)
        for at in captured:
            del self.stones[at]
