"""A copy of a game for a house bot to search in. The match's dice stay behind."""

import base64
import io
import pickle
import random
from typing import Any, Optional


class _Pickler(pickle.Pickler):
    def persistent_id(self, value: Any) -> Optional[str]:
        return "dice" if isinstance(value, random.Random) else None


class _Unpickler(pickle.Unpickler):
    dice: random.Random

    def persistent_load(self, name: Any) -> random.Random:
        return self.dice


def take(game: Any) -> str:
    data = io.BytesIO()
    _Pickler(data, pickle.HIGHEST_PROTOCOL).dump(game)
    return base64.b64encode(data.getvalue()).decode("ascii")


def restore(text: str, dice: random.Random) -> Any:
    unpickler = _Unpickler(io.BytesIO(base64.b64decode(text)))
    unpickler.dice = dice
    return unpickler.load()
