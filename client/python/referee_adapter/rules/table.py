"""One game in progress. Each step gives all that follows from it."""

import json
import random
from typing import Any, Dict, List

from .loading import Breach, attribute

Message = Dict[str, Any]

_ENCODER = json.JSONEncoder(separators=(",", ":"), allow_nan=False)
_SOURCES = {"states": "state()", "text": "describe()", "settings": "`settings`"}


def encode(message: Message) -> str:
    try:
        return _ENCODER.encode(message)
    except (TypeError, ValueError):
        for key, value in message.items():
            try:
                _ENCODER.encode(value)
            except (TypeError, ValueError) as error:
                raise Breach(f"{_SOURCES.get(key, key + '()')} gives what is not JSON: {error}")
        raise


def _settings_for(game_class: Any, chosen: Message) -> Message:
    settings = {}
    for name, declared in attribute(game_class, "settings").items():
        usual = declared["default"] if isinstance(declared, dict) else declared
        settings[name] = float(chosen[name]) if isinstance(usual, float) else chosen[name]
    return settings


def _listed(values: Any, source: str) -> List[Any]:
    if isinstance(values, (str, dict)) or not hasattr(values, "__iter__"):
        raise Breach(f"{source} must give a list, not {values!r:.80}")
    return list(values)


class Table:
    def __init__(self, game_class: Any, start: Message) -> None:
        self._seats = range(start["settings"]["players"])
        self._cells_for = start["cells_for"] if hasattr(game_class, "cells") else []
        self._snapshot_for = start["snapshot_for"]
        self._legal: List[Any] = []
        self._game = game_class(len(self._seats), _settings_for(game_class, start["settings"]),
                                random.Random(int(start["seed"], 16)))

    def step(self, question: Message) -> Message:
        answer: Message = {"type": "position"}
        if question["type"] == "play":
            action = self._legal[question["index"]]
            self._announce(action, answer)
            self._game.play(action)
        elif question["type"] == "skip":
            self._game.play(None)
        for seat in question.get("seats", ()):
            self._game.withdraw(seat)
        self._report(question, answer)
        return answer

    def _announce(self, action: Any, answer: Message) -> None:
        game = self._game
        watched = action
        if hasattr(game, "shown"):
            mover = game.to_move()
            watched = game.shown(action, None)
            shown = [action if seat == mover else game.shown(action, seat) for seat in self._seats]
            # A copy, because play() may change what shown() gave.
            answer.update(json.loads(encode({"shown": shown + [watched]})))
        if hasattr(game, "describe") and watched is not None:
            try:
                answer["text"] = game.describe(watched)
            except Exception:
                if watched == action:  # otherwise it may know only whole actions
                    raise

    def _report(self, question: Message, answer: Message) -> None:
        game = self._game
        mover = answer["to_move"] = game.to_move()
        is_over = mover is None or question.get("last")
        if is_over:
            answer["scores"] = [int(score) if isinstance(score, bool) else score
                                for score in _listed(game.scores(), "scores()")]
        elif type(mover) is not int or mover not in self._seats:
            raise Breach(f"to_move() must give a seat from 0 to {self._seats[-1]}, or None once "
                         f"the game is over, not {mover!r:.80}")
        else:
            self._legal = answer["legal"] = _listed(game.legal(), "legal()")
        tells_all = is_over or question.get("all_states")
        answer["states"] = [game.state(seat) if tells_all or seat == mover else None
                            for seat in self._seats]
        answer["state"] = game.state(None)
        if hasattr(game, "board"):
            answer["board"] = game.board()
        if not is_over and mover in self._cells_for:
            answer["cells"] = [game.cells(action) or [] for action in self._legal]
        if not is_over and mover in self._snapshot_for:
            answer["snapshot"] = self._snapshot(mover)

    def _snapshot(self, seat: int) -> str:
        from . import snapshot  # pickle is slow to import

        public = self._game.state(None)
        own = self._game.state(seat)
        if any(value not in (public.get(key), seat) for key, value in own.items()):
            raise Breach("a house bot that searches would see what state() hides; say "
                         "`hidden = True` in class Game, and choose another opponent")
        return snapshot.take(self._game)
