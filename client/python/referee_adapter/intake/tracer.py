"""Follows a bot's imports, to learn where its own modules are and which libraries it uses.

Students run their bots from folders that they do not hand in, and folders get renamed on the
way. So an import that would fail is mended where the files leave no doubt: by adding one of
the bot's enclosing folders to the path, or by giving its package the name that it calls itself.
"""

import os
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Dict, List, NamedTuple, Optional, Set

from ..origins import Rule, is_standard
from . import source
from .files import Entry, child, code_of, descend, is_package, python_files, within
from .source import Import


class Naming(NamedTuple):
    """How the bot's own absolute imports spell one of its folders."""

    name: str
    top: Path  # the folder that the first part of the name stands for


class Libraries(NamedTuple):
    """Those that a bot can import. One that is forbidden is not there, installed or not."""

    path: List[str]
    rule: Rule
    wrapped_class: str = ""  # the course's player class, if the game has a wrapper for it

    def is_promised(self, name: str) -> bool:
        return name in self.rule.names or is_standard(name)

    def installed(self, name: str) -> Optional[List[str]]:
        """The folders of an installed package; none for a module; None if it is not there."""
        spec = PathFinder.find_spec(name, self.path) if self.rule.allows(name) else None
        if spec is None or not spec.has_location:
            return None
        return list(spec.submodule_search_locations or [])


class Tracer:
    def __init__(self, entry: Entry, libraries: Libraries, first_path: Optional[Path]) -> None:
        self.entry = entry
        self.first_path = first_path
        self.later_paths: List[Path] = []
        self.aliases: Dict[str, Path] = {}
        self.namings: Dict[Path, Naming] = {}
        self.relative_bases: Set[Path] = set()  # the packages that relative imports start from
        self.files: List[Path] = []
        self.outside: List[Import] = []
        self.libraries = libraries

    def follow(self, starts: List[Path], main: Optional[Path] = None) -> None:
        """Visit all that `starts` import. `main` is the file that runs as __main__, if any."""
        self.files = list(dict.fromkeys(starts))
        for file in self.files:  # grows as it goes
            for wanted in source.read(file).imports:
                if wanted.main_only and file != main:
                    continue
                trail = self.resolve(wanted, file)
                if len(trail) == 1 and wanted.module.startswith("referee.") and not wanted.level:
                    self.outside.append(wanted)  # missing from the entry's own copy, so ours
                elif trail:
                    trail += [step for name in wanted.names
                              for step in descend(trail[-1], name.split("."))]
                elif not wanted.level:
                    trail = self._strays(wanted, file)
                    if not any(map(code_of, trail)):
                        self.outside.append(wanted)
                for code in map(code_of, trail):
                    if code is not None and code not in self.files:
                        self.files.append(code)

    def resolve(self, wanted: Import, file: Path) -> List[Path]:
        """The bot's own modules along an import's dotted name; none if it leads outside."""
        parts = wanted.module.split(".")
        if wanted.level:
            if wanted.level > len(file.parents):
                return []
            base = file.parents[wanted.level - 1]
            if not self.entry.may_see(base):
                return []
            self.relative_bases.add(base)
            return descend(base, parts)

        if parts[0] in self.libraries.rule.supplied:
            return []  # the game's, even if the entry has a copy
        top = self._on_path(parts[0])
        if top is None or not _satisfies(top, wanted):
            top = self._add_path(wanted, file) or top or self._add_alias(wanted, file)
        if top is None:
            return []
        trail = descend(top, parts[1:])
        for depth, module in enumerate(trail, 1):
            self.namings.setdefault(module, Naming(".".join(parts[:depth]), top))
        return trail

    def is_library(self, name: str) -> bool:
        return self.libraries.is_promised(name) or self.libraries.installed(name) is not None

    def _on_path(self, name: str) -> Optional[Path]:
        if name in self.aliases:
            return self.aliases[name]
        for folder in [self.first_path, *self.later_paths]:
            found = child(folder, name) if folder else None
            if found is None or (name == "referee" and not _is_referee(found)):
                continue
            # As in Python, a library comes before a plain folder and before the later paths.
            if (folder == self.first_path and code_of(found)) or not self.is_library(name):
                return found
        return None

    def _add_path(self, wanted: Import, file: Path) -> Optional[Path]:
        name = wanted.module.partition(".")[0]
        for folder in file.parents:
            if not self.entry.may_see(folder):
                break
            # Above the entry lie other people's files: there, look only for the bot's own name.
            encloses_file = within(file.parent, folder / name)
            if not encloses_file and not within(folder, self.entry.folder):
                continue
            top = folder / name if encloses_file else child(folder, name)
            if top is None or not _satisfies(top, wanted):
                continue
            if self.is_library(name) and not (encloses_file and self._names_own(top, wanted)):
                continue
            if folder != self.first_path and folder not in self.later_paths:
                self.later_paths.append(folder)
            return top
        return None

    def _add_alias(self, wanted: Import, file: Path) -> Optional[Path]:
        name = wanted.module.partition(".")[0]
        if name == "referee" or self.libraries.is_promised(name):
            return None
        for folder in file.parents:
            if not self.entry.may_see(folder):
                break
            if not within(folder, self.entry.folder) and not is_package(folder):
                break
            same_name = folder.name == name and not self.is_library(name)
            if same_name or self._names_own(folder, wanted):
                self.aliases[name] = folder
                return folder
        return None

    def _names_own(self, folder: Path, wanted: Import) -> bool:
        """Whether the import names a module of `folder` that no library of that name has."""
        name, *rest = wanted.module.split(".")
        theirs = self.libraries.installed(name) or []
        if rest:
            inner = rest[:1] if _satisfies(folder, wanted) else []
        else:
            inner = [] if self.is_library(name) and folder.name != name else list(wanted.names)
        return any(child(folder, part) and not any(child(Path(lib), part) for lib in theirs)
                   for part in inner)

    def _strays(self, wanted: Import, file: Path) -> List[Path]:
        """Modules that the bot may reach by changing sys.path, for the libraries that they use."""
        name, *rest = wanted.module.split(".")
        if self.is_library(name) or not any("sys.path" in source.read(seen).text
                                            for seen in self.files):
            return []
        area = self.entry.folder if os.path.isdir(self.entry.path) else file.parent
        if not self.entry.may_see(area):
            return []
        folders = {folder for other in python_files(area) for folder in list(other.parents)[:2]}
        tops = (child(folder, name) for folder in sorted(folders) if within(folder, area))
        return [step for top in tops if top for step in descend(top, rest)]


def _satisfies(top: Path, wanted: Import) -> bool:
    """Whether the import would find code if the first part of its name stood for `top`."""
    parts = wanted.module.split(".")
    trail = descend(top, parts[1:])
    if len(trail) < len(parts):
        return False
    return bool(code_of(trail[-1])) or any(child(trail[-1], name) for name in wanted.names)


def _is_referee(module: Path) -> bool:
    """A folder of that name may be anything: the course's has no __init__.py."""
    return bool(code_of(module)) or any(module.glob("*.py"))
