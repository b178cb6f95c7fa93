"""The command line of describe.py, and the description that it prints."""

import argparse
import json
import os
import re
from pathlib import Path
from typing import Any, Dict, List, Tuple

from .. import ADAPTER_FOLDER, plan, support
from ..origins import Rule
from . import source
from .bots import COURSE_GAME, DEFAULT_CLASS, Bot, Lookup, wrong_game
from .errors import MachineRefusal, Refusal
from .files import Entry, code_of, descend
from .finder import Finder
from .interpreter import Interpreter
from .layout import Place, find_place, make_plan
from .tracer import Libraries

_WRAPS = re.compile(r"""^WRAPS\s*=\s*["'](\w+)["']""", re.M)


def main(arguments: List[str], search_path: List[str]) -> None:
    options = _parse(arguments)
    try:
        describe = _describe_rules if options.rules else _describe
        answer = (_list if options.list else describe)(options, search_path)
    except Refusal as refusal:
        answer = {"error": _printable(str(refusal)), "fault": refusal.fault}
    except OSError as error:
        answer = {"error": _printable(f"cannot read {error.filename}: {error.strerror}"),
                  "fault": "entry"}
    except Exception as error:  # whatever one entry brings about must not stop the others
        answer = {"error": _printable(f"{options.shown} could not be searched: {error!r}"),
                  "fault": "entry"}
    print(json.dumps(answer))


def _parse(arguments: List[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="describe.py", allow_abbrev=False)
    parser.add_argument("--game")
    entry = parser.add_mutually_exclusive_group(required=True)
    entry.add_argument("--path", help="a file or a folder")
    entry.add_argument("--module", help="package.module, looked up from the working directory")
    entry.add_argument("--rules", help="the file of a game that staff wrote, in place of a bot")
    parser.add_argument("--list", action="store_true", help="list what could play in PATH")
    parser.add_argument("--file", default="", help="the one that plays, from PATH")
    parser.add_argument("--class", default="", dest="class_name", help="none for a program")
    parser.add_argument("--shown", default="", help="the entry as the user spelled it")
    parser.add_argument("--libraries", default="", help="the words of the library rule")
    parser.add_argument("--game-folder", default="", help="of a game that staff wrote")
    parser.add_argument("--sealed", action="store_true", help="look at nothing above PATH")
    return parser.parse_args(arguments)


def _libraries(options: argparse.Namespace, interpreter: Interpreter) -> Libraries:
    folder = os.path.join(options.game_folder, support.FOLDER)
    if not options.game_folder or not os.path.isdir(folder):
        return Libraries(interpreter.library_path, Rule(options.libraries))
    wrapper = Path(folder, support.WRAPPER)
    wraps = wrapper.exists() and _WRAPS.search(source.read(wrapper).text)
    if wraps is None:
        raise MachineRefusal(f"the game's {support.FOLDER}/{support.WRAPPER} must name the "
                             'players\' class, in a line such as WRAPS = "Agent"')
    return Libraries(interpreter.library_path, Rule(options.libraries, folder),
                     wraps.group(1) if wraps else "")


def _list(options: argparse.Namespace, search_path: List[str]) -> Dict[str, Any]:
    path = Path(os.path.realpath(options.path))
    libraries = _libraries(options, Interpreter(search_path, str(path)))
    finder = Finder(Entry(path, options.sealed), options.game, options.shown, libraries)
    found = finder.candidates(options.class_name)
    has_bot = any(candidate.rank in ("bot", "guess") for candidate in found)
    return {
        "bots": [{"file": str(bot.file if path.is_dir() else path), "member": bot.class_name,
                  "rank": rank, "program": not bot.class_name} for bot, rank in found],
        "reason": None if has_bot else _printable(finder.reason()),
    }


def _describe(options: argparse.Namespace, search_path: List[str]) -> Dict[str, Any]:
    path = Path(os.path.realpath(options.path or "."))
    interpreter = Interpreter(search_path, str(path))
    libraries = _libraries(options, interpreter)
    if options.path:
        entry = Entry(path, options.sealed)
        lookup = Lookup(entry, libraries)
        bot = lookup.bot(path / options.file if options.file else lookup.lone_file(),
                         options.class_name)
        place = find_place(bot, entry, libraries)
    else:
        entry = Entry(path, sealed=True)
        bot, place = _find_module(options, path, libraries)
    looks_like_course_bot = bot.class_name == DEFAULT_CLASS or "action" in bot.methods
    takes_course_bots = options.game == COURSE_GAME or libraries.wrapped_class
    if bot.kind == "course" and looks_like_course_bot and not takes_course_bots:
        raise Refusal(wrong_game(options.shown, bot, options.game))
    planned, withheld = make_plan(bot, place, entry, libraries)

    # A sealed file has no folder of its own to run in, so it gets one that hides nothing.
    lone = [] if planned.folder else [planned.file]
    offered = [planned.support] if planned.support else []
    return {
        "command": [interpreter.executable, os.path.join(ADAPTER_FOLDER, "run.py"),
                    plan.encode(planned)],
        "folder": planned.folder or ADAPTER_FOLDER,
        "code": str(place.top),
        "readable": interpreter.readable([*planned.libraries, *planned.required]) + lone + offered,
        "environment": interpreter.environment(),
        "interpreter": interpreter.executable,
        "interpreter_version": interpreter.version,
        "withheld": withheld,
        "course_bot": planned.kind == "course" and not planned.is_wrapped,
        "speaks_protocol": planned.kind == "program",
    }


def _describe_rules(options: argparse.Namespace, search_path: List[str]) -> Dict[str, Any]:
    interpreter = Interpreter(search_path, options.rules)
    return {
        "command": [interpreter.executable, os.path.join(ADAPTER_FOLDER, "run_rules.py"),
                    options.rules],
        "folder": os.path.dirname(options.rules),
        "code": options.rules,
        "readable": interpreter.readable(),
        "environment": interpreter.environment(),
    }


def _find_module(options: argparse.Namespace, folder: Path,
                 libraries: Libraries) -> Tuple[Bot, Place]:
    parts = options.module.split(".")
    trail = descend(folder, parts)
    if "/" in options.module or len(trail) <= len(parts):
        raise Refusal(f"there is no module {options.module} in {folder}: run from the folder "
                      "that holds it, or give its path")
    finder = Finder(Entry(trail[-1], sealed=False), options.game, options.shown, libraries)
    found = finder.candidates(options.class_name)
    if options.class_name:
        bots = [bot for bot, _ in found if bot.class_name == options.class_name]
    else:
        bots = ([bot for bot, rank in found if rank == "bot"]
                or [bot for bot, rank in found if rank == "guess"])
    # A module's name says which file is meant, as it does to the course's referee.
    bots = [bot for bot in bots if bot.file == code_of(trail[-1])] or bots
    if not bots:
        raise Refusal(f"{options.shown} has no class {options.class_name}: check the name after "
                      "the colon" if options.class_name else finder.reason())
    if len(bots) > 1:
        raise Refusal(f"{options.shown} holds {len(bots)} bots: give its path, to have them listed")
    bot = bots[0]
    module = bot.file.parent if bot.file.name == "__init__.py" else bot.file.with_suffix("")
    return bot, Place(".".join(module.relative_to(folder).parts), trail[1])


def _printable(text: str) -> str:
    return "".join(character if character.isprintable() else "?" for character in text)
