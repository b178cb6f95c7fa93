"""A Chutes and Ladders bot. It takes treasure where it can, and otherwise heads for the finish.

Play it with: referee play chutes FOLDER greedy
print() is safe to use: it goes to the bot's log. Try print(turn).
"""

from typing import Any


class Bot:
    def choose(self, turn: Any) -> Any:
        """Called on our turn. Returns one of turn.legal: the number of the token to move."""
        # Each option previews one legal action.
        best = max(turn.state["options"], key=self.evaluate)
        return best["action"]

    def evaluate(self, option: Any) -> Any:
        """How good an option is. Start here to make the bot stronger: it does not avoid holds."""
        if option["to"] is None:  # the token is in a hold, and this roll may free it
            return (1, 0)
        return (option["treasure"], option["to"])
