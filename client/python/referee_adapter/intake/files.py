"""An entry's files, seen as Python's import system would see them."""

import os
from pathlib import Path
from typing import List, NamedTuple, Optional, Sequence

_IGNORED_FOLDERS = {"referee", "__MACOSX", "__pycache__", "site-packages", "node_modules"}


class Entry(NamedTuple):
    path: Path  # a file or a folder, with no symbolic link in it
    sealed: bool

    @property
    def folder(self) -> Path:
        return self.path if os.path.isdir(self.path) else self.path.parent

    def may_see(self, path: Path) -> bool:
        return not self.sealed or within(path, self.path)


def within(path: Path, folder: Path) -> bool:
    return path == folder or folder in path.parents


def is_package(folder: Path) -> bool:
    return os.path.isfile(folder / "__init__.py")


def child(folder: Path, name: str) -> Optional[Path]:
    """The package folder, module file or plain folder that `name` imports from `folder`."""
    if not name or name == "*":
        return None
    if is_package(folder / name):
        return folder / name
    if os.path.isfile(folder / (name + ".py")):
        return folder / (name + ".py")
    return folder / name if os.path.isdir(folder / name) else None


def descend(start: Path, parts: Sequence[str]) -> List[Path]:
    """`start`, then the module for each part, as far as they exist."""
    trail = [start]
    for part in parts:
        step = child(trail[-1], part)
        if step is None:
            break
        trail.append(step)
    return trail


def code_of(module: Path) -> Optional[Path]:
    """The file that runs when a module is imported. A plain folder has none."""
    if os.path.isfile(module):
        return module
    return module / "__init__.py" if is_package(module) else None


def python_files(top: Path) -> List[Path]:
    """Every source file under `top` that may be a student's, folder by folder."""
    # A copy of the course's package is no bot, but the bot's own folder may have that name too.
    if os.listdir(top) == ["referee"]:
        top = top / "referee"
    found: List[Path] = []
    for name, folders, files in os.walk(top):
        folder = Path(name)
        folders[:] = sorted(inner for inner in folders if not _is_ignored(folder / inner))
        found += [folder / file for file in sorted(files)
                  if file.endswith(".py") and not file.startswith(".")
                  and os.path.isfile(folder / file)]
    return found


def _is_ignored(folder: Path) -> bool:
    return (folder.name in _IGNORED_FOLDERS or folder.name.startswith(".")
            or any(os.path.exists(folder / sign)
                   for sign in ("pyvenv.cfg", "conda-meta", "bin/activate", "Scripts/activate")))
