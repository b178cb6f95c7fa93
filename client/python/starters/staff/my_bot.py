"""A bot that plays any legal action. Make it better!

print() is safe to use: it goes to the bot's log. Try print(turn).
"""

import random
from typing import Any


class Bot:
    def choose(self, turn: Any) -> Any:
        """Called on our turn. Returns one of turn.legal."""
        return max(turn.legal, key=lambda action: self.evaluate(action, turn.state, turn.seat))

    def evaluate(self, action: Any, state: Any, seat: int) -> float:
        """How good an action is. `state` is a dict of all that our seat may see."""
        return random.random()
