"""A bot that is named like a library runs under another name, and so both can be imported."""

import os
from typing import Optional, Sequence

from ..origins import top_name
from ..plan import Plan

_import = __import__  # as it is before the importer replaces it


def own_spelling(plan: Plan, module: str, names: Optional[Sequence[str]]) -> str:
    """What the bot means by `from module import names`: a part of itself, or the library."""
    _, *inner = module.split(".")
    alias = top_name(plan.module)
    if inner:
        part = os.path.join(plan.aliases[alias], inner[0])
        is_own = os.path.isdir(part) or os.path.isfile(part + ".py")
    else:
        is_own = names is not None and _library_lacks(module, names)
    return ".".join([alias, *inner]) if is_own else module


def _library_lacks(module: str, names: Sequence[str]) -> bool:
    wanted = [name for name in names if name != "*"]
    if not wanted:
        return False
    try:
        library = _import(module, fromlist=wanted)
    except ImportError:
        return True
    return not all(hasattr(library, name) for name in wanted)
