"""Keeps from a bot the libraries that it may not use, just as if they were not installed.

An allowed library still gets whatever it imports for itself. This is a course's rule and no
confinement: the files of a forbidden library can be read.
"""

import os
import sys
from importlib.machinery import ModuleSpec, PathFinder
from types import FrameType, ModuleType
from typing import Any, Iterable, Iterator, List, Optional, Sequence, Set

from .. import ADAPTER_FOLDER
from ..origins import STANDARD_FOLDERS, Rule, is_within
from ..plan import Plan

_MOST_NAMES_TOLD = 5
_MACHINERY = ("<", os.path.join(ADAPTER_FOLDER, "referee_adapter", ""),
              os.path.join(STANDARD_FOLDERS[0], "importlib", ""))


class Gate:
    def __init__(self, plan: Plan, library_path: List[str]) -> None:
        self._plan = plan
        self._rule = Rule(plan.rule, plan.support)
        self._library_folders = [folder for folder in library_path
                                 if folder not in STANDARD_FOLDERS]
        self._own_folders = [folder for folder in (plan.folder, os.environ.get("TMPDIR")) if folder]
        self._allowed: Set[str] = set()
        self._refused: Set[str] = set()

    def close(self) -> None:
        if not self._rule.allows_any:
            sys.meta_path[:] = [_GatedFinder(finder, self) for finder in sys.meta_path]

    def open(self) -> None:
        sys.meta_path[:] = [finder.inner if isinstance(finder, _GatedFinder) else finder
                            for finder in sys.meta_path]

    def forbids(self, name: str) -> bool:
        if name not in self._allowed and self._rule.allows(name):
            self._allowed.add(name)
        return name not in self._allowed

    def withholds(self, name: str) -> bool:
        """Whether the code that is importing now must not find a library of this name."""
        return self.forbids(name) and not self.is_library_file(self.importing_file())

    def check_loaded(self, name: str) -> None:
        """Refuse a library that is loaded already, for which Python would ask no finder."""
        module = sys.modules.get(name)
        if module is None or not self.forbids(name):
            return
        if any(map(self.is_library_file, _places(module))) and self.withholds(name):
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)

    def note_missing(self, name: str) -> None:
        if self.forbids(name):
            self._refused.add(name)

    def explain(self) -> str:
        """For the verdict of a bot that has failed: what it was refused, if anything."""
        if not self._refused:
            return ""
        refused = ", ".join(sorted(self._refused)[:_MOST_NAMES_TOLD])
        allowed = ", ".join(["the standard library", *sorted(self._rule.names)])
        return (f"It imports what is not in the entry and is not allowed: {refused[:200]}. "
                f"A bot may use {allowed[:300]}.")

    def own_path(self) -> List[str]:
        """The part of sys.path that leads to the bot's own files."""
        folders = [os.path.abspath(folder) for folder in sys.path if isinstance(folder, str)]
        return [folder for folder in folders if not self.is_library_file(folder)
                and any(is_within(folder, own) for own in self._own_folders)]

    def is_library_file(self, file: str) -> bool:
        return file != self._plan.file and _is_in_any(file, self._library_folders)

    def is_bot_file(self, file: str) -> bool:
        return not self.is_library_file(file) and not _is_in_any(file, STANDARD_FOLDERS)

    def importing_file(self) -> str:
        """Whose import this is. The standard library imports on its caller's behalf."""
        return next((file for file in _calling_files()
                     if self.is_library_file(file) or self.is_bot_file(file)), "")


class _GatedFinder:
    """One of Python's finders, which finds a withheld name only among the bot's own files."""

    def __init__(self, inner: Any, gate: Gate) -> None:
        self.inner = inner
        self._gate = gate

    def __getattr__(self, name: str) -> Any:
        return getattr(self.inner, name)

    def find_spec(self, name: str, path: Optional[Sequence[str]] = None,
                  target: Optional[ModuleType] = None) -> Optional[ModuleSpec]:
        if path is None and self._gate.withholds(name):
            if self.inner is not PathFinder:
                return None
            path = self._gate.own_path()
        if not hasattr(self.inner, "find_spec"):
            return _legacy_spec(self.inner, name, path)
        spec: Optional[ModuleSpec] = self.inner.find_spec(name, path, target)
        return spec


def _legacy_spec(finder: Any, name: str, path: Optional[Sequence[str]]) -> Optional[ModuleSpec]:
    """Older versions of `six`, which many libraries carry, have only find_module."""
    loader = finder.find_module(name, path)
    return None if loader is None else ModuleSpec(name, loader)


def _places(module: Any) -> List[str]:
    fields = getattr(module, "__dict__", {})
    return [str(place) for place in fields.get("__path__") or [fields.get("__file__")]]


def _is_in_any(file: str, folders: Iterable[str]) -> bool:
    return any(is_within(file, folder) for folder in folders)


def calling_file() -> str:
    return next(_calling_files(), "")


def _calling_files() -> Iterator[str]:
    """Innermost first, without the adapter, importlib and code that has no file."""
    frame: Optional[FrameType] = sys._getframe()
    while frame is not None:
        file = frame.f_code.co_filename
        if not file.startswith(_MACHINERY):
            yield file
        frame = frame.f_back
