"""Checks a class against the interface before it plays, so that a slip is named as what it is."""

import sys
from types import FunctionType, MethodType
from typing import Any, Callable, Dict, List

from .mistakes import Mistake

_PARAMETERS = {"start": "match", "choose": "turn", "end": "match"}
_TAKES_ANY_NUMBER = 0x04  # inspect.CO_VARARGS, without the cost of loading inspect
_IS_GENERATOR_OR_ASYNC = 0x20 | 0x80 | 0x200


def instantiate(bot_class: Any) -> Any:
    constructor = getattr(bot_class, "__init__", None)
    if isinstance(constructor, FunctionType) and not _accepts(constructor, 1):
        raise Mistake(f"{_heading('__init__', constructor)} must be __init__(self): the seat and "
                      "the settings are given to start(self, match)")
    for slip in ("_init_", "__int__", "init", "__innit__"):
        if hasattr(bot_class, slip) and constructor is object.__init__:
            _warn(f"{slip}() is not a constructor: that is spelled __init__")
    return bot_class()


def bind(bot: Any) -> Dict[str, Callable[[Any], Any]]:
    """The methods of the interface that the bot has."""
    bound = {name: getattr(bot, name) for name in _PARAMETERS if callable(getattr(bot, name, None))}
    own = [name for name in dir(type(bot)) if not name.startswith("_")]
    if "choose" not in bound:
        raise Mistake(_explain_missing_choose(bot, own))
    for name in own:
        if name.lower() in _PARAMETERS and name.lower() not in bound and name != name.lower():
            _warn(f"{name}() will not be called: write {name.lower()}, in lower case")
    for name, method in bound.items():
        if isinstance(method, MethodType) and isinstance(method.__func__, FunctionType):
            _check_signature(name, method.__func__)
    return bound


def _explain_missing_choose(bot: Any, own: List[str]) -> str:
    lack = f"the class {type(bot).__name__} has no method choose(self, turn)"
    if hasattr(sys.modules.get(type(bot).__module__), "choose"):
        return f"{lack}: choose() is outside the class, so indent it"
    if own:
        return f"{lack}, only {', '.join(own[:10])}: check its spelling"
    return f"{lack}: add one, indented just as far as the class's other methods"


def _check_signature(name: str, function: FunctionType) -> None:
    right = f"{name}(self, {_PARAMETERS[name]})"
    if not _accepts(function, 2):
        lacks_self = function.__code__.co_argcount < 2 and _parameters(function) != ["self"]
        raise Mistake(f"{_heading(name, function)} must be {right}"
                      + (": self is missing" if lacks_self else ""))
    if function.__code__.co_flags & _IS_GENERATOR_OR_ASYNC:
        raise Mistake(f"{right} must be a plain method, without async or yield")


def _accepts(function: FunctionType, count: int) -> bool:
    code = function.__code__
    least = code.co_argcount - len(function.__defaults__ or ())
    return least <= count and (count <= code.co_argcount or bool(code.co_flags & _TAKES_ANY_NUMBER))


def _parameters(function: FunctionType) -> List[str]:
    return list(function.__code__.co_varnames[:function.__code__.co_argcount])


def _heading(name: str, function: FunctionType) -> str:
    line = function.__code__.co_firstlineno
    return f"{name}({', '.join(_parameters(function))}), on line {line},"


def _warn(text: str) -> None:
    print(f"[{text}]", file=sys.stderr)
