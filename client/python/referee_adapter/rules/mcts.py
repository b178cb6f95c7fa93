"""The house bot `mcts`: Monte Carlo tree search in copies of the game.

Each playout rolls dice of its own, so a node stands for a sequence of actions, not for a position.
"""

import math
import random
import time
from typing import Any, Dict, List, Tuple

from ..running import streams
from ..running.channel import Channel, Message
from . import snapshot
from .loading import load_class

_EXPLORATION = 1.0
_MOST_STEPS = 200  # of a playout, which is then judged by the scores
_SHARE_OF_CLOCK = 1 / 15  # the most that one move takes of what is left


class _Node:
    def __init__(self) -> None:
        self.children: Dict[Tuple[int, str], "_Node"] = {}  # by seat and action
        self.offers = 0  # how often its action was legal
        self.visits = 0
        self.reward = 0.0  # in all, for the seat that took its action

    def promise(self) -> float:
        doubt = math.sqrt(math.log(self.offers) / self.visits)
        return self.reward / self.visits + _EXPLORATION * doubt


def _descend(node: _Node, seat: int, legal: List[Any], dice: random.Random) -> Tuple[_Node, Any]:
    keys = [(seat, repr(action)) for action in legal]
    untried = [index for index, key in enumerate(keys) if key not in node.children]
    if untried:
        index = dice.choice(untried)
        node.children[keys[index]] = _Node()
    for key in node.children.keys() & keys:
        node.children[key].offers += 1
    if not untried:
        index = max(range(len(keys)), key=lambda index: node.children[keys[index]].promise())
    return node.children[keys[index]], legal[index]


def _play_out(root: _Node, game: Any, steps: int, dice: random.Random) -> None:
    path: List[Tuple[_Node, int]] = []
    node = root
    for _ in range(steps):
        seat = game.to_move()
        if seat is None:
            break
        legal = list(game.legal())
        if legal and (node.visits or node is root):
            node, action = _descend(node, seat, legal, dice)
            path.append((node, seat))
        else:
            action = dice.choice(legal) if legal else None
        game.play(action)
    scores = list(game.scores())
    best = max(scores)
    for node, seat in path:
        node.visits += 1
        node.reward += (scores[seat] == best) / scores.count(best)


def _choose(start: Message, turn: Message, playouts: int, dice: random.Random) -> int:
    """An index into the legal actions. Only a clock that is running out cuts the search short."""
    clocks = [turn[key] for key in ("cpu_left_ms", "wall_left_ms") if turn[key] is not None]
    deadline = time.process_time() + min(clocks, default=math.inf) / 1000 * _SHARE_OF_CLOCK
    steps = min(_MOST_STEPS, start["rules"]["most_turns"] - turn["turn"] + 1)
    root = _Node()
    for _ in range(playouts):
        _play_out(root, snapshot.restore(turn["snapshot"], dice), steps, dice)
        if time.process_time() > deadline:
            break
    legal = snapshot.restore(turn["snapshot"], dice).legal()
    nodes = [root.children.get((start["seat"], repr(action)), _Node()) for action in legal]
    return max(range(len(nodes)),
               key=lambda index: (nodes[index].visits, nodes[index].reward, dice.random()))


def main(path: str, playouts: str) -> None:
    channel = Channel()
    streams.send_output_to_log()
    streams.close_input()
    channel.send({"type": "loaded", "libraries": [], "lacking": []})
    start = channel.receive()
    load_class(path)
    dice = random.Random(start.get("seed"))
    channel.send({"type": "ready"})
    while True:
        message = channel.receive()
        if message["type"] == "end":
            channel.exit()
        if message["type"] == "turn":
            legal = message["legal"]
            index = _choose(start, message, int(playouts), dice) if len(legal) > 1 else 0
            channel.send({"type": "action", "turn": message["turn"], "action": legal[index]})
