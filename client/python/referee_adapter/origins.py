"""Tells the standard library, the course's libraries and all others apart."""

import os
import sys
from importlib.machinery import PathFinder

COURSE_LIBRARIES = ("numpy", "scipy")

_STANDARD_FOLDERS = [os.path.dirname(os.__file__)]
_STANDARD_FOLDERS += [folder for folder in sys.path if folder.endswith("lib-dynload")]


def is_standard(name: str) -> bool:
    """Whether a top-level module belongs to the standard library."""
    return (name == "__main__"
            or name in sys.builtin_module_names
            or name in getattr(sys, "stdlib_module_names", ())
            or PathFinder.find_spec(name, _STANDARD_FOLDERS) is not None)


def is_within(path: str, folder: str) -> bool:
    """Whether `path` is `folder` or lies under it. Both are absolute and normalised."""
    return path == folder or path.startswith(folder.rstrip("/") + "/")
