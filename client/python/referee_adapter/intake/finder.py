"""Lists what could play in an entry. The host chooses among these and the other languages' bots.

A bot is a course's player class, a class Bot, or a program that speaks the protocol. Each
may well have a helper that looks like one of the others, which must not be taken for a second bot.
"""

import os
import re
import shlex
from pathlib import Path
from typing import List, NamedTuple, Optional

from . import source
from .bots import BOT_CLASS, COURSE_GAME, Bot, Lookup, wrong_game
from .files import Entry, is_package, python_files, within
from .tracer import Libraries

_PROGRAM_NAMES = ("main.py", "bot.py", "__main__.py")
_BOT_METHOD = re.compile(r"def\s+(action\s*\(\s*self\s*\)|choose\s*\(\s*self\s*,\s*turn\b)")
_TEST_FILE = re.compile(r"(tests?(_.*)?|.*_tests?|conftest)\.py")
_TEST_CODE = re.compile(r"^\s*def test|TestCase|pytest", re.M)


class Candidate(NamedTuple):
    bot: Bot
    rank: str  # "bot", "guess", "file" or "member", as the host's candidate_rank


class Finder:
    def __init__(self, entry: Entry, game: str, shown: str, libraries: Libraries) -> None:
        self._game = game
        self._shown = shown
        self._lookup = Lookup(entry, libraries)
        self._is_folder = os.path.isdir(entry.path)
        self._files = python_files(entry.path) if self._is_folder else [self._lookup.lone_file()]
        self._takes_course_bots = game == COURSE_GAME or bool(libraries.wrapped_class)
        # A copy of the game's own modules holds no bot, whatever its classes look like.
        if self._is_folder:
            self._files = [file for file in self._files if libraries.rule.supplied.isdisjoint(
                file.relative_to(entry.path).with_suffix("").parts)]

    def candidates(self, class_name: str) -> List[Candidate]:
        """`class_name` is a class of any name that the user may have selected."""
        bots = self._sure_bots()
        guesses = [] if bots and not self._is_folder else self._guesses(bots)
        listed = {bot.file for bot in bots + guesses}
        found = [Candidate(bot, "bot") for bot in bots]
        found += [Candidate(bot, "guess") for bot in guesses]
        others = [self._in_file(file) for file in self._files if file not in listed]
        found += [Candidate(bot, "file") for bot in others
                  if self._is_folder and (bot.class_name or bot.file.name != "__init__.py")]
        known = [candidate.bot for candidate in found]
        return found + [Candidate(bot, "member") for bot in self._offering(class_name)
                        if bot not in known]

    def reason(self) -> str:
        """Why the entry holds no bot, if it has none."""
        for bot in self._classes():
            if self._lookup.can_play(bot) and not self._fits_game(bot):
                return wrong_game(self._shown, bot, self._game)
        for file in self._files:
            mistake = self._mistake_in(file)
            if mistake:
                return mistake
        return (f"{self._shown} has no class {self._lookup.player_class} or {BOT_CLASS}, and no "
                "program that speaks the protocol: name the class or the program, as in "
                f"{self._shown}:CLASS or {self._shown}:FILE.py")

    def _classes(self) -> List[Bot]:
        names = dict.fromkeys([self._lookup.player_class, BOT_CLASS])
        return [bot for name in names for bot in self._offering(name)]

    def _sure_bots(self) -> List[Bot]:
        classes = [bot for bot in self._classes()
                   if self._lookup.can_play(bot) and self._fits_game(bot)
                   and not source.read(bot.file).speaks_protocol()]
        bots = [bot for bot in classes + self._programs() if not _is_test(bot.file)]
        bots = [bot for bot in bots if not any(self._serves(bot, other) for other in bots)]
        return sorted(bots + self._lookalikes(bots), key=lambda bot: (bot.file, bot.class_name))

    def _offering(self, name: str) -> List[Bot]:
        """The packages that offer the class, and the modules that have one which none passes on."""
        trails = {file: self._lookup.trail(file, name) for file in self._files}
        trails = {file: trail for file, trail in trails.items() if trail}
        packages = [file for file in trails if file.name == "__init__.py"]
        # A subpackage that only passes the class up to its package is no second bot.
        found = [file for file in packages if not any(
            other != file and within(file, other.parent) and within(trails[other][-1], file.parent)
            for other in packages)]
        modules = [file for file in trails if file not in packages and (
            file.name == "player.py" or not self._is_folder or source.read(file).gives_name(name))]
        for file in sorted(modules, key=lambda file: -len(trails[file])):
            if not any(file in trails[other] for other in found):
                found.append(file)
        return [self._lookup.bot(file, name) for file in found]

    def _programs(self) -> List[Bot]:
        speakers = [file for file in self._files if source.read(file).speaks_protocol()]
        # A file that only imports may start another, but one that only defines starts nothing.
        starters = [file for file in self._files
                    if (source.read(file).acts or not source.read(file).defined)
                    and (file in speakers or file.name in _PROGRAM_NAMES or not self._is_folder)]
        if not speakers and self._is_folder:
            return []
        programs = [file for file in starters if any(
            source.read(other).speaks_protocol() for other in self._lookup.reached(file))]
        # Of two where one imports the other, the one with the usual name, and then the speaker.
        programs.sort(key=lambda file: (file.name not in _PROGRAM_NAMES, file not in speakers))
        found: List[Path] = []
        for file in programs:
            if not any(file in self._lookup.reached(other) or other in self._lookup.reached(file)
                       for other in found):
                found.append(file)
        return [Bot(file, "") for file in found]

    def _serves(self, bot: Bot, other: Bot) -> bool:
        """Whether `bot` is only a part of `other`."""
        if bot == other:
            return False
        if other.class_name and bot.file != other.file and self._is_in_package(bot.file, other):
            return True
        return bot.kind == "bot" and other.kind != "bot" and self._uses(other, bot)

    def _uses(self, user: Bot, bot: Bot) -> bool:
        reached = self._lookup.reached(user.file)
        return self._lookup.origin(bot) in reached and any(
            bot.class_name in source.read(file).used for file in reached)

    def _is_in_package(self, file: Path, package: Bot) -> bool:
        """A package that offers a class has said which of its modules is its bot."""
        top = package.file.parent
        if package.file.name != "__init__.py" or not within(file, top):
            return False
        if file in self._lookup.reached(package.file) or file == top / "player.py":
            return True
        is_resolved = package.file != self._lookup.origin(package) or (
            package.class_name in source.read(package.file).defined)
        return is_resolved and file.name != "__init__.py" and all(
            is_package(folder) for folder in file.parents if within(folder, top))

    def _lookalikes(self, bots: List[Bot]) -> List[Bot]:
        """What was probably meant as the bot, and so must stop a leftover from playing unasked."""
        found: List[Bot] = []
        for file in self._files:
            facts = source.read(file)
            if not _BOT_METHOD.search(facts.text) or _is_test(file) or any(
                    file in self._lookup.reached(bot.file) or self._is_in_package(file, bot)
                    for bot in bots):
                continue
            if facts.is_broken:
                is_course = self._takes_course_bots and "def choose" not in facts.text
                found.append(Bot(file, self._lookup.player_class if is_course else BOT_CLASS))
            elif bots:
                # The course's own referee wraps a player in a class that also has `init`.
                misnamed = [self._lookup.bot(file, name) for name, methods in facts.methods.items()
                            if "choose" in methods or {"action", "turn"} == methods & {
                                "action", "turn", "init"}]
                found += [bot for bot in misnamed if self._fits_game(bot)][-1:]
        return found

    def _guesses(self, bots: List[Bot]) -> List[Bot]:
        """Programs that do not plainly speak the protocol; failing those, unfinished classes."""
        taken = {file for bot in bots for file in self._lookup.reached(bot.file)}
        files = [file for file in self._files if file not in taken]
        named = [file for file in files if file.name in _PROGRAM_NAMES]
        programs = [Bot(file, "") for file in (files if len(self._files) == 1 else named)
                    if self._may_be_program(file)]
        classes = [bot for bot in self._classes()
                   if bot.file not in taken and self._fits_game(bot) and not bots]
        reading = [bot for bot in programs if self._reads_input(bot.file)]
        return reading or classes or programs

    def _may_be_program(self, file: Path) -> bool:
        facts = source.read(file)
        if not facts.acts or self._mistake_in(file):
            return False
        if self._reads_input(file):
            return not self._has_course_bot(file) or facts.speaks_protocol()
        is_alone = len(self._files) == 1 and (not self._is_folder or file.name in _PROGRAM_NAMES)
        return is_alone and not self._has_course_bot(file)

    def _has_course_bot(self, file: Path) -> bool:
        bot = self._in_file(file)
        return bot.kind == "course" and self._lookup.can_play(bot)

    def _reads_input(self, file: Path) -> bool:
        return any(source.read(other).reads_input() for other in self._lookup.reached(file))

    def _in_file(self, file: Path) -> Bot:
        """What plays if the file is selected."""
        if not source.read(file).speaks_protocol():
            for name in (self._lookup.player_class, BOT_CLASS):
                is_own = source.read(file).gives_name(name) or not source.read(file).acts
                bot = self._lookup.bot(file, name) if self._lookup.trail(file, name) else None
                if bot and is_own and self._lookup.can_play(bot):
                    return bot
        return Bot(file, "")

    def _fits_game(self, bot: Bot) -> bool:
        return bot.kind != "course" or self._takes_course_bots

    def _mistake_in(self, file: Path) -> Optional[str]:
        """For what was meant as a class Bot, and as a program would only exit at once."""
        facts = source.read(file)
        classes = [name for name, methods in facts.methods.items()
                   if "choose" in methods or methods >= {"action", "turn"}]
        if (not classes and "choose" not in facts.defined) or self._reads_input(file):
            return None
        if not classes:
            return (f"{self._shown} has choose() outside any class: indent it under "
                    f"`class {BOT_CLASS}:`, as def choose(self, turn)")
        sought = BOT_CLASS if "choose" in facts.methods[classes[0]] else self._lookup.player_class
        return (f"{self._shown} has no class {sought}: rename the class {classes[0]}, or name it, "
                f"as in {shlex.quote(self._shown + ':' + classes[0])}")


def _is_test(file: Path) -> bool:
    return bool(_TEST_FILE.fullmatch(file.name) and _TEST_CODE.search(source.read(file).text))
