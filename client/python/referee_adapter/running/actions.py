"""Turns what choose() returned into JSON.

Only Python's own slips are named here. An action of the right shape goes to the referee, legal or
not, since that knows the rules.
"""

import json
from typing import Any, List

from .mistakes import MAX_NUMBER, IllegalAction, show, type_name
from .views import as_action

_MAX_ITEMS = 100


def encode(game: str, action: Any, legal: List[Any]) -> Any:
    return _unless(_flaw(game, action, legal), action, legal)


def check_json(action: Any, legal: List[Any]) -> Any:
    """For a game that staff wrote, whose actions may have any shape."""
    flaw = "so perhaps a return statement is missing" if action is None else ""
    try:
        json.dumps(action, allow_nan=False)
    except (TypeError, ValueError, RecursionError) as error:
        flaw = f"which is not JSON ({error})"
    return _unless(flaw, action, legal)


def _unless(flaw: str, action: Any, legal: List[Any]) -> Any:
    if flaw:
        raise IllegalAction(f"choose() returned {show(action)}, {flaw}: return one of turn.legal, "
                            f"such as {as_action(legal[-1])!r:.200}")
    return action


def _flaw(game: str, action: Any, legal: List[Any]) -> str:
    is_sequence = isinstance(action, (tuple, list))
    wants_number = type(legal[0]) is int
    if action is None:
        return "so perhaps a return statement is missing"
    if type(action) is int and action not in legal and 0 <= action < len(legal):
        if wants_number:
            return "a token that may not move now (is it an index into turn.legal?)"
        return "which looks like an index into turn.legal, and not like an action"
    if is_sequence and action and all(_is_among(part, legal) for part in action):
        return "which is a list of actions and not a single one"
    if wants_number:
        return _number_flaw(action, "which is")
    if not is_sequence:
        return f"which is of type {type_name(action)} and not a tuple"
    if len(action) > _MAX_ITEMS:
        return "which is far too long"
    numbers = action
    if game == "cachex":
        if not action or not isinstance(action[0], str) or action[0] not in ("PLACE", "STEAL"):
            return 'which does not begin with "PLACE" or "STEAL"'
        numbers = action[1:]
    flaws = (_number_flaw(number, f"in which {show(number)} is") for number in numbers
             if type(number) is not int or abs(number) > MAX_NUMBER)
    return next(flaws, "")


def _is_among(part: Any, legal: List[Any]) -> bool:
    """Careful with types, since comparing a numpy array raises."""
    if isinstance(part, (tuple, list)):
        return all(type(item) in (int, str) for item in part) and list(part) in legal
    return type(part) is int and part in legal


def _number_flaw(number: Any, subject: str) -> str:
    if type(number) is not int:
        mend = " (convert it with int())" if hasattr(number, "__int__") else ""
        return f"{subject} of type {type_name(number)} and not int{mend}"
    return f"{subject} far too large" if abs(number) > MAX_NUMBER else ""
