"""Decides the folder that a bot runs in, the name that it is imported by, and what to preload."""

import os
import re
from pathlib import Path
from typing import Dict, List, NamedTuple, Optional, Set

from ..origins import COURSE_LIBRARIES, is_standard
from ..plan import Plan
from . import source
from .bots import Bot
from .files import Entry, code_of, descend, is_package, within
from .tracer import Tracer

# The plan travels as one argument, which Linux limits to 128 KiB.
_MAX_PRELOADED_NAMES = 1000


class Place(NamedTuple):
    module: str
    top: Path  # the package folder or file that the first part of `module` stands for


def find_place(bot: Bot, entry: Entry, library_path: List[str]) -> Place:
    """Name the bot as its own imports do; failing that, by the packages around it."""
    file, home = bot.file, bot.file.parent
    if not entry.may_see(home):
        return Place(_importable(file.stem), file)
    is_program = not bot.class_name
    if is_program and not any(wanted.level for wanted in source.read(file).imports):
        return Place(_importable(file.stem), file)

    guess = home if is_package(home) else file
    tracer = Tracer(entry, library_path, _first_path(guess, guess.stem, entry))
    tracer.follow([file, code_of(guess) or file], file if is_program else None)

    module = home if file.name == "__init__.py" else file.with_suffix("")
    for folder in file.parents:
        if folder in tracer.namings:
            name, top = tracer.namings[folder]
            return Place(".".join((name,) + module.relative_to(folder).parts), top)

    packages = [base for base in tracer.relative_bases if within(home, base)]
    packages += _enclosing_packages(home, entry)
    if not packages or file.suffix != ".py" or "." in file.stem:
        return Place(_importable(file.stem), file)
    top = min(packages, key=lambda package: len(package.parts))
    name = _importable(top.name)
    return Place(".".join((name,) + module.relative_to(top).parts), top)


def make_plan(bot: Bot, place: Place, entry: Entry, library_path: List[str]) -> Plan:
    name, *inner = place.module.split(".")
    if _hides_what_it_imports(place.top, name):
        first_path = None
        name += "_bot"
    else:
        first_path = _first_path(place.top, name, entry)
    tracer = Tracer(entry, library_path, first_path)
    holder = place.top.parent if entry.may_see(place.top.parent) else None
    if holder and not first_path:
        tracer.later_paths.append(holder)
    if not first_path or place.top.name not in (name, name + ".py"):
        tracer.aliases[name] = place.top

    parents = filter(None, map(code_of, descend(place.top, inner)))
    tracer.follow([bot.file, *parents], None if bot.class_name else bot.file)

    roots = [holder or place.top, *tracer.later_paths]
    folder = min(roots, key=lambda root: len(root.parts))
    borrows = [wanted for wanted in tracer.outside if _top_name(wanted.module) == "referee"]
    has_referee = any(_top_name(naming.name) == "referee" for naming in tracer.namings.values())
    required = {_top_name(wanted.module) for wanted in tracer.outside if not wanted.optional}
    if any(not wanted.optional and wanted.module != "referee.log" for wanted in borrows):
        required.add("numpy")
    return Plan(
        kind=bot.kind,
        file=str(bot.file),
        module=".".join([name] + inner),
        class_name=bot.class_name,
        folder=str(folder) if os.path.isdir(folder) else "",
        first_path=str(first_path or ""),
        later_paths=[str(path) for path in tracer.later_paths],
        aliases={alias: str(path) for alias, path in tracer.aliases.items()},
        linked=[alias for alias, path in tracer.aliases.items()
                if os.path.isdir(path) and not os.path.exists(folder / alias)
                and _used_as_path(alias, tracer.files)],
        libraries=_libraries(tracer),
        required=[library for library in COURSE_LIBRARIES if library in required],
        lend_referee=not has_referee)


def _top_name(module: str) -> str:
    return module.partition(".")[0]


def _importable(name: str) -> str:
    name = re.sub(r"\W", "_", name)
    return "bot" if name in ("", "__main__", "__init__") else name


def _first_path(top: Path, name: str, entry: Entry) -> Optional[Path]:
    if entry.may_see(top.parent) and not _hides_what_it_imports(top, name):
        return top.parent
    return None


def _hides_what_it_imports(top: Path, name: str) -> bool:
    """Whether this is a bot called `random`, say, that also needs the real `random`."""
    if not is_standard(name):
        return False
    files = filter(os.path.isfile, top.glob("*.py")) if os.path.isdir(top) else [top]
    imports = [wanted for file in files for wanted in source.read(file).imports
               if not wanted.level and _top_name(wanted.module) == name]
    names_itself = any(len(descend(top, wanted.module.split(".")[1:] or wanted.names[:1])) > 1
                       for wanted in imports)
    return bool(imports) and not names_itself


def _enclosing_packages(home: Path, entry: Entry) -> List[Path]:
    packages: List[Path] = []
    for folder in [home, *home.parents]:
        if not entry.may_see(folder) or not is_package(folder):
            break
        # A stray __init__.py is common in the folder that the course's referee is run from.
        if packages and (folder == entry.path or os.path.isdir(folder / "referee")):
            break
        packages.append(folder)
    return packages


def _used_as_path(name: str, files: List[Path]) -> bool:
    literal = re.compile(r"""["'](\./)?""" + re.escape(name) + r"""["'/]""")
    return any(literal.search(source.read(file).text) for file in files)


def _libraries(tracer: Tracer) -> Dict[str, List[str]]:
    taken: Dict[str, Set[str]] = {}
    for wanted in tracer.outside:
        taken.setdefault(wanted.module, set()).update(wanted.names)
    modules = list(taken)[:_MAX_PRELOADED_NAMES]
    names = [(module, name) for module in modules for name in sorted(taken[module])]
    libraries: Dict[str, List[str]] = {module: [] for module in modules}
    for module, name in names[:_MAX_PRELOADED_NAMES]:
        libraries[module].append(name)
    return libraries
