"""The command line of describe.py, and the description that it prints."""

import argparse
import json
import os
import re
from pathlib import Path
from typing import Any, Dict, List, Tuple

from .. import ADAPTER_FOLDER, plan
from .errors import Refusal
from .files import Entry, descend
from .interpreter import Interpreter
from .layout import Place, find_place, make_plan
from .selection import Bot, Selector

_MAX_NAME_LENGTH = 64


def main(arguments: List[str], search_path: List[str]) -> None:
    options = _parse(arguments)
    try:
        answer = _describe(options, search_path)
    except Refusal as refusal:
        answer = {"error": _printable(str(refusal)), "fault": refusal.fault}
    except OSError as error:
        answer = {"error": _printable(f"cannot read {error.filename}: {error.strerror}"),
                  "fault": "entry"}
    print(json.dumps(answer))


def _parse(arguments: List[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="describe.py", allow_abbrev=False)
    parser.add_argument("--game", required=True)
    entry = parser.add_mutually_exclusive_group(required=True)
    entry.add_argument("--path", help="a file or a folder")
    entry.add_argument("--module", help="package.module, looked up from the working directory")
    parser.add_argument("--select", default="", help="MODULE, MODULE:CLASS or CLASS")
    parser.add_argument("--shown", default="", help="the entry as the user spelled it")
    parser.add_argument("--sealed", action="store_true", help="look at nothing above PATH")
    # Joined to its option, a value may begin with a dash.
    words = iter(arguments)
    return parser.parse_args([f"{word}={next(words, '')}" if word in ("--select", "--shown")
                              else word for word in words])


def _describe(options: argparse.Namespace, search_path: List[str]) -> Dict[str, Any]:
    shown = options.shown or options.path or options.module
    if options.select and shown.endswith(":" + options.select):
        shown = shown[:-len(options.select) - 1]

    path = Path(os.path.realpath(options.path or "."))
    interpreter = Interpreter(search_path, str(path))
    libraries = interpreter.library_path
    if options.path:
        _check_readable(path, shown)
        entry = Entry(path, options.sealed)
        bot = Selector(entry, options.game, shown, libraries).choose(options.select)
        place = find_place(bot, entry, libraries)
        name = _default_name(bot, entry, shown, options.select)
    else:
        entry = Entry(path, sealed=True)
        bot, place = _find_module(options, path, shown, libraries)
        name = options.module
    planned = make_plan(bot, place, entry, libraries)

    # A sealed file has no folder of its own to run in, so it gets one that hides nothing.
    lone = [] if planned.folder else [planned.file]
    description = {
        "command": [interpreter.executable, os.path.join(ADAPTER_FOLDER, "run.py"),
                    plan.encode(planned)],
        "folder": planned.folder or ADAPTER_FOLDER,
        "code": str(place.top),
        "name": _printable(name)[:_MAX_NAME_LENGTH],
        "readable": interpreter.readable() + lone,
        "environment": interpreter.environment(),
        "course_bot": planned.kind == "course",
        "speaks_protocol": planned.kind == "program",
    }
    if re.search("[\ud800-\udfff]", f"{planned.folder}{place.top}"):
        raise Refusal(f"{shown} has a file or folder whose name is not UTF-8: rename it")
    return description


def _check_readable(path: Path, shown: str) -> None:
    if not os.path.isfile(path) and not os.path.isdir(path):
        raise Refusal(f"{shown} is not a file or a folder: check the path")
    if not os.access(path, os.R_OK):
        raise Refusal(f"{shown} cannot be read: check its permissions")


def _find_module(options: argparse.Namespace, folder: Path, shown: str,
                 libraries: List[str]) -> Tuple[Bot, Place]:
    parts = options.module.split(".")
    trail = descend(folder, parts)
    if "/" in options.module or len(trail) <= len(parts):
        raise Refusal(f"there is no module {options.module} in {folder}: run from the folder "
                      "that holds it, or give its path")
    selector = Selector(Entry(trail[-1], sealed=False), options.game, shown, libraries)
    bot = selector.choose(":" + options.select if options.select else "")
    module = bot.file.parent if bot.file.name == "__init__.py" else bot.file.with_suffix("")
    return bot, Place(".".join(module.relative_to(folder).parts), trail[1])


def _default_name(bot: Bot, entry: Entry, shown: str, select: str) -> str:
    """The entry's name, since many packages are still team_name, unless a part was chosen."""
    if select and select != bot.class_name and bot.home != entry.path:
        if os.path.isdir(entry.path):
            return bot.home.stem if bot.home == bot.file else bot.home.name
    name = os.path.basename(os.path.abspath(shown))
    if name in ("__init__.py", "player.py") and entry.may_see(entry.path.parent):
        if (entry.path.parent / "__init__.py").is_file():
            return entry.path.parent.name
    return re.sub(r"(?i)\.(py|zip|tgz|tar(\.\w+)?)$", "", name) or "bot"


def _printable(text: str) -> str:
    return "".join(character if character.isprintable() else "?" for character in text)
