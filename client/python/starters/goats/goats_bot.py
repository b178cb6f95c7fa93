"""A Mountain Goats bot. It climbs the mountains on which a step is worth most.

Play it with: referee play goats FOLDER greedy
print() is safe to use: it goes to the bot's log. Try print(turn).
"""

from typing import Any

# The steps to the top of each mountain.
HEIGHTS = {5: 4, 6: 4, 7: 3, 8: 3, 9: 2, 10: 2}


class Bot:
    def choose(self, turn: Any) -> Any:
        """Called on our turn. Returns one of turn.legal: sums such as (5, 9), or () to pass."""
        return max(turn.legal, key=lambda sums: self.evaluate(turn, sums))

    def evaluate(self, turn: Any, sums: Any) -> float:
        """How good it is to claim these sums. Start here to make the bot stronger."""
        value = 0.0
        for mountain in sums:
            column = mountain - 5  # the state's lists begin with mountain 5
            if turn.state["left"][column] > 0:
                steps_to_go = HEIGHTS[mountain] - turn.state["goats"][turn.seat][column]
                value += mountain / max(steps_to_go, 1)
        return value
