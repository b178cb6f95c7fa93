"""Sealed bids. Each seat is dealt a hand of cards, which the others do not see.

In each round a die is rolled for the prize, and every seat lays a card face down. The cards are
then turned up, and the highest that no other seat matched wins the prize.
"""

import random
from typing import Any, Dict, List, Optional

HIGHEST_CARD = 13


class Game:
    title = "Auction"
    players = (2, 6)
    settings = {"cards": {"default": 7, "least": 1, "most": 13, "help": "the cards in a hand"}}
    most_turns = 100

    def __init__(self, players: int, settings: Dict[str, int], dice: random.Random) -> None:
        self.dice = dice
        self.hands = [sorted(dice.sample(range(1, HIGHEST_CARD + 1), settings["cards"]))
                      for _ in range(players)]
        self.points = [0] * players
        self.bids: List[Optional[int]] = [None] * players
        self.last_bids = list(self.bids)
        self.prize = dice.randint(1, 6)

    def to_move(self) -> Optional[int]:
        return next((seat for seat, hand in enumerate(self.hands)
                     if hand and self.bids[seat] is None), None)

    def legal(self) -> List[Dict[str, int]]:
        return [{"bid": card} for card in self.hands[self.mover()]]

    def play(self, action: Dict[str, int]) -> None:
        seat = self.mover()
        self.hands[seat].remove(action["bid"])
        self.bids[seat] = action["bid"]
        self.settle()

    def shown(self, action: Dict[str, int], seat: Optional[int]) -> Dict[str, Any]:
        """What another seat, or a spectator, is told of an action."""
        return {"bid": None}

    def describe(self, shown: Dict[str, Any]) -> str:
        return "lays a card face down"

    def state(self, seat: Optional[int]) -> Dict[str, Any]:
        seen: Dict[str, Any] = {
            "prize": self.prize,
            "points": self.points,
            "cards_held": [len(hand) for hand in self.hands],
            "last_bids": self.last_bids,
        }
        if seat is not None:
            seen["hand"] = self.hands[seat]
        return seen

    def scores(self) -> List[int]:
        return self.points

    def withdraw(self, seat: int) -> None:
        """Lets the others play on after a forfeit."""
        self.hands[seat] = []
        self.bids[seat] = None
        self.settle()

    def mover(self) -> int:
        seat = self.to_move()
        assert seat is not None
        return seat

    def settle(self) -> None:
        """Ends the round, if every seat has bid."""
        if self.to_move() is not None:
            return
        unmatched = [bid for bid in self.bids if bid and self.bids.count(bid) == 1]
        if unmatched:
            self.points[self.bids.index(max(unmatched))] += self.prize
        self.last_bids, self.bids = self.bids, [None] * len(self.bids)
        self.prize = self.dice.randint(1, 6)
