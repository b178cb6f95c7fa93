"""What this interpreter needs in order to start again with a scrubbed environment, confined."""

import glob
import os
import site
import sys
from typing import Dict, Iterable, List

from .. import ADAPTER_FOLDER
from ..origins import is_standard, is_within, top_name
from .errors import MachineRefusal
from .linking import is_system, linked_folders


class Interpreter:
    def __init__(self, search_path: List[str], entry: str) -> None:
        # A shim has handed over to the real program by now. A virtualenv's link must stay
        # unresolved, since Python finds the environment from the link's place.
        if not sys.executable:
            raise MachineRefusal("this Python cannot tell where it is: name one with --python PATH")
        self.executable = os.path.abspath(sys.executable)
        self.version = sys.version.split()[0]
        self._private = [os.path.realpath(path) for path in (".", os.path.expanduser("~"), entry)]
        self.library_path = self._shareable(search_path)

    def environment(self) -> Dict[str, str]:
        environment = {
            "PYTHONHASHSEED": "0",
            "PYTHONDONTWRITEBYTECODE": "1",
            "PYTHONIOENCODING": "utf-8",
            "PYTHONUTF8": "1",
            "PYTHONFAULTHANDLER": "1",
        }
        if site.ENABLE_USER_SITE and os.path.isdir(site.getusersitepackages()):
            environment["PYTHONUSERBASE"] = os.path.abspath(site.getuserbase())  # HOME will differ
        else:
            environment["PYTHONNOUSERSITE"] = "1"
        if os.environ.get("PYTHONHOME"):
            environment["PYTHONHOME"] = os.environ["PYTHONHOME"]
        for variable in ("PYTHONPATH", "LD_LIBRARY_PATH"):
            folders = self._folders_in(variable)
            if folders:
                environment[variable] = ":".join(folders)
        return environment

    def readable(self, modules: Iterable[str] = ()) -> List[str]:
        """`modules` are those that the bot may import from outside its entry."""
        paths = [self.executable, *self.library_path, *self._folders_in("LD_LIBRARY_PATH")]
        for prefix in (sys.prefix, sys.exec_prefix, sys.base_prefix, sys.base_exec_prefix):
            paths += [os.path.join(prefix, part) for part in ("lib", "lib64", "pyvenv.cfg")]
            if os.path.abspath(prefix) != os.path.abspath(site.getuserbase()):  # holds private data
                paths.append(prefix)
        # Debian keeps sitecustomize.py under /etc, and Python complains if it cannot read it.
        customised = getattr(sys.modules.get("sitecustomize"), "__file__", None)
        if customised:
            paths.append(os.path.dirname(os.path.realpath(customised)))
        paths += linked_folders(self._compiled_places(modules))
        real = {os.path.realpath(path) for path in self._shareable(paths)} | {ADAPTER_FOLDER}
        return sorted(path for path in real
                      if not any(is_within(path, other) for other in real - {path}))

    def _compiled_places(self, modules: Iterable[str]) -> List[str]:
        libraries = {top for top in map(top_name, modules) if not is_standard(top)}
        if libraries:
            libraries.add("numpy")  # which nearly every compiled library needs
        places = [os.path.realpath(self.executable)]
        for folder in self.library_path:
            if os.path.basename(folder) == "lib-dynload":
                places.append(folder)
            for library in libraries:
                places += glob.glob(os.path.join(glob.escape(folder), library + "*"))
        return [place for place in places if not is_system(place)]

    def _folders_in(self, variable: str) -> List[str]:
        return self._shareable(os.environ.get(variable, "").split(":"))

    def _shareable(self, paths: Iterable[str]) -> List[str]:
        """Those that exist and show neither the working folder, the home folder nor the entry."""
        return [os.path.abspath(path) for path in paths if os.path.exists(path) and not any(
            is_within(private, os.path.realpath(path)) for private in self._private)]
