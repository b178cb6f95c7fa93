"""Puts the bot's own modules on the path, and watches what it imports from then on."""

import builtins
import importlib
import os
import sys
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any, Callable, Dict, Optional, Sequence, Set

from .. import COURSE_FOLDER, support
from ..origins import is_standard, top_name
from ..plan import Plan
from . import debugger, working_folder
from .channel import Channel
from .gate import Gate, calling_file
from .renaming import own_spelling
from .seeding import Seeder

_import = builtins.__import__
_import_module = importlib.import_module


class Importer:
    """Made before the libraries load. From `admit_bot` on, it is a finder on sys.meta_path."""

    def __init__(self, plan: Plan, channel: Channel, startup_modules: Set[str]) -> None:
        self.reported: Set[str] = set()
        self.lacking: Set[str] = set()  # allowed, and not installed: the host voids the match
        self.wrapper: Any = None  # the game's class Bot, for a bot that is a course's class
        self._plan = plan
        self._channel = channel
        self._startup_modules = startup_modules
        self._seeder: Optional[Seeder] = None
        self._displaced: Dict[str, ModuleType] = {}
        self._own_names: Set[str] = set()
        self._cleared: Set[str] = set()  # so that an import in a busy function stays cheap

        # A .pth file or PYTHONPATH may name the bot's folder, whose code must not run yet.
        own = {plan.folder, plan.first_path, *plan.later_paths}
        sys.path[:] = [folder for folder in sys.path if os.path.realpath(folder) not in own]
        self._supplied = support.module_names(plan.support)
        if plan.lend_referee and "referee" not in self._supplied:
            sys.path.insert(0, COURSE_FOLDER)
        if plan.support:
            sys.path.insert(0, plan.support)
        self._library_path = list(sys.path)
        self.gate = Gate(plan, self._library_path)
        working_folder.enter(plan)

    def admit_bot(self, seed: Optional[int]) -> None:
        plan = self._plan
        if seed is not None:
            self._seeder = Seeder(seed)
        debugger.install()
        self._own_names = set(plan.aliases)
        if plan.first_path:
            self._own_names |= _module_names(plan.first_path)
            sys.path.insert(0, plan.first_path)
        sys.path += plan.later_paths
        for folder in plan.later_paths:
            self._own_names.update(filter(self.gate.forbids, _module_names(folder)))
        # Python never looks on the path for these, so no file can take their place.
        self._own_names -= {*filter(is_standard, self._startup_modules), *sys.builtin_module_names}
        self._own_names -= self._supplied
        self._displaced = self._unload_own_names()
        self.gate.close()
        sys.meta_path.insert(0, self)
        if plan.rule or plan.renamed_from:
            _replace_imports(self._import, self._import_module)
        sys.argv[:] = [plan.file]

    def dismiss_bot(self) -> None:
        """Undo `admit_bot`, so that the adapter can import without meeting the bot's modules."""
        sys.meta_path[:] = [finder for finder in sys.meta_path if finder is not self]
        self.gate.open()
        _replace_imports(_import, _import_module)
        sys.path = list(self._library_path)
        self._unload_own_names()
        sys.modules.update(self._displaced)

    def find_spec(self, fullname: str, path: Optional[Sequence[str]] = None,
                  target: Optional[ModuleType] = None) -> Optional[ModuleSpec]:
        if fullname in self._supplied:
            return PathFinder.find_spec(fullname, [self._plan.support])
        if fullname in self._plan.aliases:
            return _alias_spec(fullname, self._plan.aliases[fullname])
        if fullname == "referee" and not self._plan.lend_referee:
            return _completed_referee_spec()
        if top_name(fullname) in self._own_names:
            return None
        if fullname == "pdb":
            return debugger.pdb_spec()
        if path is None:
            self._report(fullname)
        return self._seeder.seeding_spec(fullname, path) if self._seeder else None

    def _import(self, name: str, globals: Any = None, locals: Any = None,
                fromlist: Any = (), level: int = 0) -> ModuleType:
        if level or name in self._cleared:
            return _import(name, globals, locals, fromlist, level)
        return self._load(name, fromlist, lambda meant: _import(meant, globals, locals, fromlist))

    def _import_module(self, name: str, package: Optional[str] = None) -> ModuleType:
        if name.startswith("."):
            return _import_module(name, package)
        return self._load(name, None, _import_module)

    def _load(self, module: str, names: Optional[Sequence[str]],
              load: Callable[[str], ModuleType]) -> ModuleType:
        """Every absolute import passes here, also of a module that is loaded already."""
        top = top_name(module)
        if top == self._plan.renamed_from and self._bot_is_importing():
            module = own_spelling(self._plan, module, names)
            top = top_name(module)
        try:
            self.gate.check_loaded(top)
            loaded = load(module)
        except ImportError as error:
            if self._bot_is_importing():
                self._note_failure(top, error)
            raise
        if top != self._plan.renamed_from and not self.gate.forbids(top):
            self._cleared.add(module)
        return loaded

    def _bot_is_importing(self) -> bool:
        return self.gate.is_bot_file(calling_file())

    def _note_failure(self, name: str, error: ImportError) -> None:
        if name in self.lacking and name not in self._own_names:
            self._channel.send({"type": "imported", "library": name})
        elif error.name == name:
            self.gate.note_missing(name)

    def _unload_own_names(self) -> Dict[str, ModuleType]:
        return {name: sys.modules.pop(name) for name in list(sys.modules)
                if top_name(name) in self._own_names}

    def _report(self, name: str) -> None:
        if name in self.reported or name == "referee" or is_standard(name):
            return
        # What a library imports for itself is not the bot's choice.
        if self.gate.forbids(name) or self.gate.is_library_file(self.gate.importing_file()):
            return
        spec = PathFinder.find_spec(name)
        if spec is None:
            return
        places = spec.submodule_search_locations or [spec.origin or ""]
        if any(map(self.gate.is_library_file, places)):
            self.reported.add(name)
            self._channel.send({"type": "imported", "library": name})


def _replace_imports(statement: Callable[..., ModuleType],
                     function: Callable[..., ModuleType]) -> None:
    setattr(builtins, "__import__", statement)
    setattr(importlib, "import_module", function)


def _module_names(folder: str) -> Set[str]:
    """The modules and packages in a folder. Plain folders hide no library, and are left out."""
    return {name[:-3] if name.endswith(".py") else name for name in os.listdir(folder)
            if name.endswith(".py") or os.path.isfile(os.path.join(folder, name, "__init__.py"))}


def _alias_spec(name: str, path: str) -> ModuleSpec:
    is_folder = os.path.isdir(path)
    file = os.path.join(path, "__init__.py") if is_folder else path
    if os.path.isfile(file):
        spec = ModuleSpec(name, SourceFileLoader(name, file), origin=file)
        spec.has_location = True
    else:
        spec = ModuleSpec(name, None)
    if is_folder:
        spec.submodule_search_locations = [path]
    return spec


def _completed_referee_spec() -> Optional[ModuleSpec]:
    """The entry's own `referee`, with ours behind it for the modules that were not handed in."""
    spec = PathFinder.find_spec("referee")
    if spec is not None and spec.submodule_search_locations is not None:
        spec.submodule_search_locations = [*spec.submodule_search_locations,
                                           os.path.join(COURSE_FOLDER, "referee")]
    return spec
