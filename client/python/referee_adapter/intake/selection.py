"""Finds the bot in an entry. Where there could be several, it lists them and never guesses."""

import os
import shlex
from pathlib import Path
from typing import List, NamedTuple, Optional, Set, Tuple

from . import source
from .errors import Refusal
from .files import Entry, code_of, descend, is_package, python_files, within
from .tracer import Tracer

DEFAULT_CLASS = "Player"
COURSE_GAME = "cachex"
_PROGRAM_NAMES = ("main.py", "bot.py", "__main__.py")


class Bot(NamedTuple):
    file: Path
    class_name: str  # empty for a program that speaks the protocol

    @property
    def home(self) -> Path:
        """What a person would call the bot: its package folder, or else its file."""
        return self.file.parent if self.file.name in ("__init__.py", "player.py") else self.file


class Selector:
    def __init__(self, entry: Entry, game: str, shown: str, library_path: List[str]) -> None:
        self._entry = entry
        self._game = game
        self._shown = shown
        self._library_path = library_path
        self._files = python_files(entry.path) if os.path.isdir(entry.path) else []

    def choose(self, select: str) -> Bot:
        """The bot meant by `select`, the text after the colon in ENTRY:SELECT."""
        if os.path.isdir(self._entry.path):
            bot = self._in_entry_folder(select)
        else:
            bot = self._in_file(self._entry.path, select.rpartition(":")[2])
        if bot.class_name and self._game != COURSE_GAME:
            raise Refusal(
                f"{self._shown} is a Cachex course bot (it has a class {bot.class_name}), so it "
                f"cannot play {self._game}: enter it for {COURSE_GAME}, or write a program that "
                "speaks the protocol")
        return bot

    def _in_entry_folder(self, select: str) -> Bot:
        where, _, class_name = select.partition(":")
        if not where:
            return self._in_folder(self._entry.path, class_name)

        matches = self._matches(where)
        holders = [match for match in matches if self._holds(match, class_name or DEFAULT_CLASS)]
        if not holders and not class_name and where.isidentifier():
            if self._holds(self._entry.path, where):
                return self._in_folder(self._entry.path, where)
        matches = holders or matches
        if not matches:
            bots = self._class_bots(self._entry.path, DEFAULT_CLASS)
            mend = f"choose from {self._choices([bot.home for bot in bots], '')}" if bots else (
                "check the spelling after the colon")
            raise Refusal(f"{self._shown} has no package, module or class '{where}': {mend}")
        if len(matches) > 1:
            raise Refusal(f"'{where}' could mean several things in {self._shown}: choose one of "
                          + self._choices(matches, class_name))
        if os.path.isdir(matches[0]):
            return self._in_folder(matches[0], class_name)
        return self._in_file(matches[0], class_name)

    def _in_file(self, file: Path, class_name: str) -> Bot:
        if file.name == "__init__.py" and self._entry.may_see(file.parent):
            beside = file.with_name("player.py")
            wanted = class_name or DEFAULT_CLASS
            if not self._trail(file, wanted) and self._trail(beside, wanted):
                file = beside
        if class_name:
            if not self._trail(file, class_name):
                raise Refusal(f"{self._shown} has no class {class_name} in {file.name}: "
                              "check the name after the colon")
            return Bot(file, class_name)
        bot = Bot(file, DEFAULT_CLASS)
        if source.read(file).speaks_protocol() or not self._trail(file, DEFAULT_CLASS):
            return Bot(file, "")
        return bot if self._game == COURSE_GAME or self._can_play(bot) else Bot(file, "")

    def _in_folder(self, folder: Path, class_name: str) -> Bot:
        bots = self._class_bots(folder, class_name or DEFAULT_CLASS)
        programs = [] if class_name else self._programs(folder)
        speakers = [file for file in programs if source.read(file).speaks_protocol()]
        speaks = bool(programs) and any(
            source.read(file).speaks_protocol() for file in self._files_in(folder))
        if not class_name and (speaks or self._game != COURSE_GAME):
            # A program may well have a class Player of its own, for a seat or a colour.
            bots = [bot for bot in bots
                    if self._can_play(bot) and not source.read(bot.file).speaks_protocol()]
        if speaks and self._game != COURSE_GAME:
            bots = []

        if len(bots) == 1 or (bots and self._game != COURSE_GAME):
            return bots[0]
        if bots:
            raise Refusal(
                f"{self._shown} holds {len(bots)} bots with a class {bots[0].class_name}: "
                f"choose one of {self._choices([bot.home for bot in bots], class_name)}")
        programs = speakers or programs
        if len(programs) == 1:
            return Bot(programs[0], "")
        if programs:
            raise Refusal(f"{self._shown} holds {len(programs)} programs: choose one of "
                          + self._choices(programs, ""))
        if class_name:
            raise Refusal(f"{self._shown} has no class {class_name}: "
                          "check the name after the colon")
        if not self._files_in(folder):
            raise Refusal(f"{self._shown} holds no Python file: give the folder of the bot's code")
        raise Refusal(f"{self._shown} has no class {DEFAULT_CLASS}, main.py or bot.py: name the "
                      f"program or the class, as in {self._shown}:FILE.py or {self._shown}:CLASS")

    def _files_in(self, folder: Path) -> List[Path]:
        return [file for file in self._files if within(file, folder)]

    def _holds(self, path: Path, class_name: str) -> bool:
        if os.path.isdir(path):
            return bool(self._class_bots(path, class_name))
        return bool(self._trail(path, class_name))

    def _class_bots(self, folder: Path, class_name: str) -> List[Bot]:
        """The packages in `folder` that offer the class; failing those, the modules that do."""
        if self._trail(folder / "__init__.py", class_name):
            return [Bot(folder / "__init__.py", class_name)]
        files = self._files_in(folder)
        exports = {file: self._trail(file, class_name)
                   for file in files if file.name == "__init__.py"}
        exports = {file: trail for file, trail in exports.items() if trail}
        # A subpackage that only passes the class up to its package is no second bot.
        found = [file for file in exports if not any(
            other != file and within(file, other.parent) and within(trail[-1], file.parent)
            for other, trail in exports.items())]

        for file in files:
            if file.name != "player.py" or not self._trail(file, class_name):
                continue
            taken = any(within(file, init.parent) or file in trail
                        for init, trail in exports.items())
            loose = not is_package(file.parent) and any(
                within(init, file.parent) for init in exports)
            if not taken and not loose:
                found.append(file)
        found = found or [file for file in files if class_name in source.read(file).defined]
        return [Bot(file, class_name) for file in sorted(found)]

    def _programs(self, folder: Path) -> List[Path]:
        files = [file for file in self._files_in(folder) if file.name != "__init__.py"]
        named = [file for file in files if file.name in _PROGRAM_NAMES]
        if named:
            return named
        return files if len(files) == 1 else [
            file for file in files if source.read(file).speaks_protocol()]

    def _trail(self, file: Path, name: str, seen: Optional[Set[Path]] = None) -> List[Path]:
        """The files through which `file` gets `name`, as far as they are found; else none."""
        seen = set() if seen is None else seen
        if file in seen or not os.path.isfile(file):
            return []
        seen.add(file)
        facts = source.read(file)
        if name in facts.defined:
            return [file]
        if name in facts.borrowed:
            wanted = facts.borrowed[name]
            origin = self._origin(wanted, file)
            return [file] + (self._trail(origin, wanted.names[0], seen) if origin else [])
        for wanted in facts.stars:
            origin = self._origin(wanted, file)
            trail = self._trail(origin, name, seen) if origin else []
            if trail:
                return [file] + trail
        return []

    def _origin(self, wanted: source.Import, file: Path) -> Optional[Path]:
        root = file.parent
        if self._entry.may_see(root) and is_package(root):
            root = root.parent
        tracer = Tracer(self._entry, self._library_path,
                        root if self._entry.may_see(root) else None)
        trail = tracer.resolve(wanted, file)
        return code_of(trail[-1]) if trail else None

    def _can_play(self, bot: Bot) -> bool:
        origin = self._trail(bot.file, bot.class_name)[-1]
        return bot.class_name not in source.read(origin).data_classes

    def _matches(self, text: str) -> List[Path]:
        """The folders and files that `text` names in full, or else as a tail."""
        root = self._entry.path
        is_file = text.endswith(".py")
        dotted = ".".join(Path(text.replace("\\", "/")).parts)
        if not dotted:
            return [root]
        paths = set(self._files)
        paths.update(folder for file in self._files for folder in file.parents
                     if root in folder.parents)
        names = {path: ".".join(self._parts(path)) + (".py" if is_file and path.is_file() else "")
                 for path in sorted(paths)}
        found = [path for path, name in names.items() if name == dotted]
        found = found or [path for path, name in names.items() if name.endswith("." + dotted)]
        if not found and dotted == root.name:
            return [root]
        # In team/team, or minimax/minimax.py, the name means one thing.
        return [path for path in found if not any(other in path.parents for other in found)]

    def _parts(self, path: Path) -> Tuple[str, ...]:
        relative = path.relative_to(self._entry.path)
        return (relative.with_suffix("") if os.path.isfile(path) else relative).parts

    def _choices(self, paths: List[Path], class_name: str) -> str:
        suffix = ":" + class_name if class_name else ""
        return ", ".join(shlex.quote(f"{self._shown}:{self._label(path)}{suffix}")
                         for path in paths)

    def _label(self, path: Path) -> str:
        """The shortest text that selects the bot at `path` and nothing else."""
        if os.path.isdir(path) and len(self._class_bots(path, DEFAULT_CLASS)) > 1:
            path = code_of(descend(path, ["player"])[-1]) or path
        if path == self._entry.path:
            path = path / "player.py"
        parts = self._parts(path)
        for start in reversed(range(len(parts))):
            label = "/".join(parts[start:])
            if self._matches(label) == [path]:
                return label
        return str(path.relative_to(self._entry.path))
