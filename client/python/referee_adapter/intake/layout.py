"""Decides the folder that a bot runs in, the name that it is imported by, and what to preload."""

import os
import re
from pathlib import Path
from typing import Dict, List, NamedTuple, Optional, Set, Tuple

from ..origins import top_name
from ..plan import Plan
from . import needs, source
from .bots import Bot
from .files import Entry, code_of, descend, is_package, within
from .tracer import Libraries, Tracer

# The plan travels as one argument, which Linux limits to 128 KiB.
_MAX_PRELOADED_NAMES = 1000


class Place(NamedTuple):
    module: str
    top: Path  # the package folder or file that the first part of `module` stands for


def find_place(bot: Bot, entry: Entry, libraries: Libraries) -> Place:
    """Name the bot as its own imports do; failing that, by the packages around it."""
    file, home = bot.file, bot.file.parent
    if not entry.may_see(home):
        return Place(_importable(file.stem), file)
    is_program = not bot.class_name
    if is_program and not any(wanted.level for wanted in source.read(file).imports):
        return Place(_importable(file.stem), file)

    guess = home if is_package(home) else file
    tracer = Tracer(entry, libraries, _first_path(guess, guess.stem, entry, libraries))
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


def make_plan(bot: Bot, place: Place, entry: Entry, libraries: Libraries) -> Tuple[Plan, str]:
    """The plan, and what the library rule withholds from the bot."""
    name, *inner = place.module.split(".")
    first_path = _first_path(place.top, name, entry, libraries)
    renamed_from = name if libraries.is_promised(name) else ""
    if renamed_from:
        name += "_bot"
    tracer = Tracer(entry, libraries, first_path)
    holder = place.top.parent if entry.may_see(place.top.parent) else None
    if holder and not first_path:
        tracer.later_paths.append(holder)
    if not first_path or place.top.name not in (name, name + ".py"):
        tracer.aliases[name] = place.top

    parents = filter(None, map(code_of, descend(place.top, inner)))
    tracer.follow([bot.file, *parents], None if bot.class_name else bot.file)

    roots = [holder or place.top, *tracer.later_paths]
    folder = min(roots, key=lambda root: len(root.parts))
    has_referee = any(top_name(naming.name) == "referee" for naming in tracer.namings.values())
    plan = Plan(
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
        required=needs.required_modules(tracer)[:_MAX_PRELOADED_NAMES],
        rule=libraries.rule.words,
        imports_by_name=needs.imports_by_name(tracer),
        renamed_from=renamed_from,
        lend_referee=not has_referee,
        support=libraries.rule.support,
        is_wrapped=bool(libraries.wrapped_class) and (
            bot.class_name == libraries.wrapped_class or bot.kind == "course"))
    return plan, needs.withheld(tracer)


def _importable(name: str) -> str:
    name = re.sub(r"\W", "_", name)
    return "bot" if name in ("", "__main__", "__init__") else name


def _first_path(top: Path, name: str, entry: Entry, libraries: Libraries) -> Optional[Path]:
    """None for a bot called `random`, say, which must not hide the real one."""
    return top.parent if entry.may_see(top.parent) and not libraries.is_promised(name) else None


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
        if tracer.libraries.rule.allows(top_name(wanted.module)):
            taken.setdefault(wanted.module, set()).update(wanted.names)
    modules = list(taken)[:_MAX_PRELOADED_NAMES]
    names = [(module, name) for module in modules for name in sorted(taken[module])]
    libraries: Dict[str, List[str]] = {module: [] for module in modules}
    for module, name in names[:_MAX_PRELOADED_NAMES]:
        libraries[module].append(name)
    return libraries
