"""A bot's mistakes that the adapter can name, and words for the values in them."""

from typing import Any

from .faults import shorten

MAX_NUMBER = 2 ** 31 - 1  # the referee could not even read some larger numbers


class Mistake(Exception):
    """Its text is the forfeit's detail."""

    verdict = "crash"


class IllegalAction(Mistake):
    verdict = "illegal-action"


def type_name(value: Any) -> str:
    kind = type(value)
    prefix = "" if kind.__module__ == "builtins" else f"{kind.__module__}."
    return shorten(prefix + kind.__name__, 80)


def show(value: Any) -> str:
    try:
        return shorten(" ".join(repr(value).splitlines()), 200)
    except Exception:
        return f"a value of type {type_name(value)}"
