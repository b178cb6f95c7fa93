"""Tells the standard library, the libraries that are allowed and all others apart."""

import os
import sys
from importlib.machinery import PathFinder

from .support import module_names

COURSE_LIBRARIES = ("numpy", "scipy")
# Well-known libraries that are installed by one name and imported by another.
_IMPORTED_AS = {
    "beautifulsoup4": "bs4", "opencv-python": "cv2", "pillow": "PIL", "pytorch": "torch",
    "pyyaml": "yaml", "scikit-image": "skimage", "scikit-learn": "sklearn",
}

# Parts of the standard library that an installation may leave out, each with a module that is
# there only if the part is whole.
OPTIONAL_PARTS = {
    "bz2": "_bz2", "ctypes": "_ctypes", "curses": "_curses", "ensurepip": "ensurepip",
    "idlelib": "idlelib", "lzma": "_lzma", "readline": "readline", "sqlite3": "_sqlite3",
    "ssl": "_ssl", "tkinter": "_tkinter", "turtle": "_tkinter", "turtledemo": "turtledemo",
    "zlib": "zlib",
}
# Standard on Windows or macOS. No Linux has them, so they are never the machine's fault.
OTHER_PLATFORMS = {"_msi", "_overlapped", "_scproxy", "_winapi", "_wmi", "msilib", "msvcrt", "nt",
                   "winreg", "winsound"}
# Standard in only some of the versions from 3.6 on.
OTHER_VERSIONS = {
    "aifc", "asynchat", "asyncore", "audioop", "binhex", "cgi", "cgitb", "chunk", "contextvars",
    "crypt", "dataclasses", "distutils", "dummy_threading", "formatter", "graphlib", "imghdr",
    "imp", "lib2to3", "macpath", "mailcap", "nis", "nntplib", "ossaudiodev", "parser", "pipes",
    "smtpd", "sndhdr", "spwd", "sunau", "symbol", "telnetlib", "tomllib", "uu", "xdrlib",
    "zoneinfo",
}

STANDARD_FOLDERS = [os.path.dirname(os.__file__)]
STANDARD_FOLDERS += [folder for folder in sys.path if folder.endswith("lib-dynload")]


class Rule:
    """Which libraries a bot may import. Without any words there is no rule, as in `play`."""

    def __init__(self, words: str, support: str = "") -> None:
        """`support` is the folder of the game's own modules, which are always allowed."""
        given = set(words.split())
        self.support = support
        self.supplied = module_names(support)
        self.words = words
        self.allows_any = not given or "any" in given
        self.names = {_IMPORTED_AS.get(name.lower(), name)
                      for name in given - {"any", "course", "none"}}
        self.names |= {name.lower() for name in self.names}  # people write NumPy and Pandas
        self.names |= self.supplied
        if self.allows_any or "course" in given:
            self.names.update(COURSE_LIBRARIES)

    def allows(self, name: str) -> bool:
        return (self.allows_any or name in self.names or name == "referee"
                or name in OTHER_VERSIONS or is_standard(name))


def is_standard(name: str) -> bool:
    """Whether a top-level module belongs to the standard library, even if it is not installed."""
    if name == "test":
        return False  # Python's own tests, which only some installations have
    return (name == "__main__"
            or name in sys.builtin_module_names
            or name in getattr(sys, "stdlib_module_names", ())
            or name in OPTIONAL_PARTS
            or name in OTHER_PLATFORMS
            or PathFinder.find_spec(name, STANDARD_FOLDERS) is not None)


def top_name(module: str) -> str:
    return module.partition(".")[0]


def is_within(path: str, folder: str) -> bool:
    """Whether `path` is `folder` or lies under it. Both are absolute and normalised."""
    return path == folder or path.startswith(folder.rstrip("/") + "/")
