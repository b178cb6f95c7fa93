"""Finds the bot in an entry. Where there could be several, it lists them and never guesses.

A bot is a Cachex course's class Player, a class Bot, or a program that speaks the protocol. The
first and the last may well have a helper called Bot, which must not be taken for a second bot.
"""

import os
import shlex
from pathlib import Path
from typing import FrozenSet, List, NamedTuple, Optional, Set, Tuple

from . import source
from .errors import Refusal
from .files import Entry, code_of, descend, is_package, python_files, within
from .tracer import Tracer

DEFAULT_CLASS = "Player"
BOT_CLASS = "Bot"
COURSE_GAME = "cachex"
_PROGRAM_NAMES = ("main.py", "bot.py", "__main__.py")


class Bot(NamedTuple):
    file: Path
    class_name: str  # empty for a program that speaks the protocol
    methods: FrozenSet[str] = frozenset()  # the class's own, once it has been chosen

    @property
    def kind(self) -> str:
        """As in Plan. Inherited methods are not seen here, so the running adapter looks again."""
        if not self.class_name:
            return "program"
        if self.methods >= {"action", "turn"}:
            return "course"
        if self.class_name == DEFAULT_CLASS and self.methods & {"action", "turn"}:
            return "course"
        return "bot" if "choose" in self.methods or self.class_name == BOT_CLASS else "course"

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
        if not bot.class_name:
            self._check_program(bot.file)
            return bot
        bot = bot._replace(methods=self._methods(bot))
        looks_like_course_bot = bot.class_name == DEFAULT_CLASS or "action" in bot.methods
        if bot.kind == "course" and looks_like_course_bot and self._game != COURSE_GAME:
            raise Refusal(
                f"{self._shown} is a Cachex course bot (it has a class {bot.class_name}), so it "
                f"cannot play {self._game}: enter it for {COURSE_GAME}, or write a class "
                f"{BOT_CLASS} with a method choose(self, turn)")
        return bot

    def _in_entry_folder(self, select: str) -> Bot:
        where, _, class_name = select.partition(":")
        if not where:
            return self._in_folder(self._entry.path, class_name)

        matches = self._matches(where)
        names = [class_name] if class_name else [DEFAULT_CLASS, BOT_CLASS]
        holders = [match for match in matches if any(self._holds(match, name) for name in names)]
        if not holders and not class_name and where.isidentifier():
            if self._holds(self._entry.path, where):
                return self._in_folder(self._entry.path, where)
        matches = holders or matches
        if not matches:
            bots = self._class_bots(self._entry.path, DEFAULT_CLASS)
            bots = bots or self._class_bots(self._entry.path, BOT_CLASS)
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
        if source.read(file).speaks_protocol():
            return Bot(file, "")
        players = [Bot(file, DEFAULT_CLASS)] if self._trail(file, DEFAULT_CLASS) else []
        bots = [Bot(file, BOT_CLASS)] if self._trail(file, BOT_CLASS) else []
        if bots or any(map(self._chooses, players)):
            reached = self._reached(file)
            speaks = any(source.read(other).speaks_protocol() for other in reached)
            players = [bot for bot in players if not (speaks and self._chooses(bot))]
            rivals = self._playing(players) or ([Bot(file, "")] if speaks else [])
            chosen = self._among_rivals(bots, rivals, reached)
            if chosen:
                return chosen
        if players and (self._game == COURSE_GAME or self._can_play(players[0])):
            return players[0]
        return Bot(file, "")

    def _in_folder(self, folder: Path, class_name: str) -> Bot:
        bots = self._class_bots(folder, class_name or DEFAULT_CLASS)
        programs = [] if class_name else self._programs(folder)
        speakers = [file for file in programs if source.read(file).speaks_protocol()]
        speaks = bool(programs) and any(
            source.read(file).speaks_protocol() for file in self._files_in(folder))
        # A package that offers Player has said which its bot is, in the course's own way.
        offers_player = any(bot.file.name == "__init__.py" for bot in self._playing(bots))
        if not class_name and not offers_player:
            rivals = self._playing(bots)
            rivals += [Bot(file, "") for file in speakers or programs if speaks]
            found = [bot for bot in self._class_bots(folder, BOT_CLASS)
                     if not source.read(bot.file).speaks_protocol()]
            chosen = self._among_rivals(found, rivals, self._files_in(folder))
            if chosen:
                return chosen
        if not class_name and (speaks or self._game != COURSE_GAME):
            # A program may well have a class Player of its own, for a seat or a colour.
            bots = [bot for bot in bots
                    if self._can_play(bot) and not source.read(bot.file).speaks_protocol()]
        if speaks:
            bots = [bot for bot in bots if self._game == COURSE_GAME and not self._chooses(bot)]
        if self._game != COURSE_GAME and not class_name:
            bots = self._playing(bots) or bots[:1]  # one is enough to say why it cannot play

        if len(bots) == 1:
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
        raise Refusal(f"{self._shown} has no class {DEFAULT_CLASS} or {BOT_CLASS}, main.py or "
                      f"bot.py: name the program or the class, as in {self._shown}:FILE.py or "
                      f"{self._shown}:CLASS")

    def _playing(self, players: List[Bot]) -> List[Bot]:
        """Those of these classes called Player that could be a bot for this game."""
        return [bot for bot in players if self._can_play(bot)
                and (self._game == COURSE_GAME or self._chooses(bot))]

    def _chooses(self, bot: Bot) -> bool:
        return bot._replace(methods=self._methods(bot)).kind == "bot"

    def _among_rivals(self, bots: List[Bot], rivals: List[Bot], files: List[Path]) -> Optional[Bot]:
        """The one class Bot that is meant, or None if there is none but a rival's helper."""
        if rivals:
            is_helper = any(BOT_CLASS in source.read(file).used for file in files)
            bots = [bot for bot in bots if not is_helper and "choose" in self._methods(bot)]
        if not bots:
            return None
        if len(bots + rivals) == 1:
            return bots[0]
        choices = [self._choices([bot.file], bot.class_name) for bot in bots + rivals]
        raise Refusal(f"{self._shown} holds {len(choices)} bots: choose one of "
                      + ", ".join(choices))

    def _check_program(self, file: Path) -> None:
        """Refuses what was meant as a class Bot, and as a program would only exit at once."""
        facts = source.read(file)
        classes = [name for name, methods in facts.methods.items() if "choose" in methods]
        if not classes and "choose" not in facts.defined:
            return
        if any(source.read(other).reads_input() for other in self._reached(file)):
            return
        if classes:
            raise Refusal(f"{self._shown} has no class {BOT_CLASS}: rename the class {classes[0]}, "
                          f"or name it, as in {self._choices([file], classes[0])}")
        raise Refusal(f"{self._shown} has choose() outside any class: indent it under "
                      f"`class {BOT_CLASS}:`, as def choose(self, turn)")

    def _methods(self, bot: Bot) -> FrozenSet[str]:
        origin = self._trail(bot.file, bot.class_name)[-1]
        return frozenset(source.read(origin).methods.get(bot.class_name, ()))

    def _reached(self, file: Path) -> List[Path]:
        """The file, and the entry's files that it imports when it is run."""
        tracer = Tracer(self._entry, self._library_path,
                        file.parent if self._entry.may_see(file.parent) else None)
        tracer.follow([file], file)
        return tracer.files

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
        if not os.path.isdir(self._entry.path):
            return shlex.quote(self._shown + suffix)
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
