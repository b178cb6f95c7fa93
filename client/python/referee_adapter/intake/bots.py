"""A Python bot, and how a class is followed through an entry's imports to where it is defined."""

import os
from pathlib import Path
from typing import Dict, FrozenSet, List, NamedTuple, Optional, Set

from . import source
from .files import Entry, code_of, is_package
from .tracer import Libraries, Tracer

DEFAULT_CLASS = "Player"
BOT_CLASS = "Bot"
COURSE_GAME = "cachex"


class Bot(NamedTuple):
    file: Path
    class_name: str  # empty for a program that speaks the protocol
    methods: FrozenSet[str] = frozenset()  # the class's own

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


def wrong_game(shown: str, bot: Bot, game: str) -> str:
    return (f"{shown} is a Cachex course bot (it has a class {bot.class_name}), so it cannot play "
            f"{game}: enter it for {COURSE_GAME}, or write a class {BOT_CLASS} with a method "
            "choose(self, turn)")


class Lookup:
    def __init__(self, entry: Entry, libraries: Libraries) -> None:
        self._entry = entry
        self._libraries = libraries
        self.player_class = libraries.wrapped_class or DEFAULT_CLASS
        self._reached: Dict[Path, Set[Path]] = {}

    def lone_file(self) -> Path:
        """The entry that is one file; or for a package's bare __init__.py, its player.py."""
        file = self._entry.path
        beside = file.with_name("player.py")
        is_bare = file.name == "__init__.py" and not self.trail(file, self.player_class)
        if is_bare and self._entry.may_see(beside) and self.trail(beside, self.player_class):
            return beside
        return file

    def bot(self, file: Path, class_name: str) -> Bot:
        methods = source.read(self.origin(Bot(file, class_name))).methods.get(class_name, ())
        return Bot(file, class_name, frozenset(methods))

    def origin(self, bot: Bot) -> Path:
        """The file that defines its class, as far as that is found."""
        return (self.trail(bot.file, bot.class_name) or [bot.file])[-1]

    def can_play(self, bot: Bot) -> bool:
        return bot.class_name not in source.read(self.origin(bot)).data_classes

    def reached(self, file: Path) -> Set[Path]:
        """The file, and the entry's files that it imports when it is run."""
        if file not in self._reached:
            tracer = Tracer(self._entry, self._libraries,
                            file.parent if self._entry.may_see(file.parent) else None)
            tracer.follow([file], file)
            self._reached[file] = set(tracer.files)
        return self._reached[file]

    def trail(self, file: Path, name: str, seen: Optional[Set[Path]] = None) -> List[Path]:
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
            origin = self._source_of(wanted, file)
            return [file] + (self.trail(origin, wanted.names[0], seen) if origin else [])
        for wanted in facts.stars:
            origin = self._source_of(wanted, file)
            trail = self.trail(origin, name, seen) if origin else []
            if trail:
                return [file] + trail
        return []

    def _source_of(self, wanted: source.Import, file: Path) -> Optional[Path]:
        root = file.parent
        if self._entry.may_see(root) and is_package(root):
            root = root.parent
        tracer = Tracer(self._entry, self._libraries,
                        root if self._entry.may_see(root) else None)
        trail = tracer.resolve(wanted, file)
        return code_of(trail[-1]) if trail else None
