"""The folders in which compiled libraries look for theirs, as those of Spack and Nix do."""

import os
import struct
from typing import BinaryIO, Iterable, Iterator, List, Set

_ELF_64_LITTLE_ENDIAN = b"\x7fELF\x02\x01"
_SHT_DYNAMIC = 6
_DT_RPATH = 15
_DT_RUNPATH = 29
_LONGEST_SEARCH_PATH = 1 << 16


def linked_folders(places: Iterable[str]) -> List[str]:
    """The RPATHs of the programs and libraries in these files and trees, and of those in them."""
    waiting = [file for place in places for file in _compiled_files(place)]
    found: Set[str] = set()
    while waiting:
        file = os.path.realpath(waiting.pop())
        for folder in _search_path(file):
            folder = os.path.realpath(folder.replace("${ORIGIN}", "$ORIGIN")
                                      .replace("$ORIGIN", os.path.dirname(file)))
            if folder not in found and not is_system(folder) and os.path.isdir(folder):
                found.add(folder)
                waiting += _libraries_among(folder, os.listdir(folder))
    return sorted(found)


def is_system(path: str) -> bool:
    """Debian's own libraries need nothing outside these."""
    return path.startswith(("/usr/lib", "/usr/bin", "/lib"))


def _compiled_files(place: str) -> Iterator[str]:
    if os.path.isfile(place):
        yield place
    for folder, _, names in os.walk(place):
        yield from _libraries_among(folder, names)


def _libraries_among(folder: str, names: List[str]) -> List[str]:
    return [os.path.join(folder, name) for name in names if name.endswith(".so") or ".so." in name]


def _search_path(path: str) -> List[str]:
    try:
        with open(path, "rb") as file:
            texts = list(_read_search_paths(file))
    except (OSError, IndexError, struct.error):
        return []
    return [folder for text in texts for folder in os.fsdecode(text).split(":")
            if folder.startswith(("/", "$"))]


def _read_search_paths(file: BinaryIO) -> Iterator[bytes]:
    header = file.read(64)
    if not header.startswith(_ELF_64_LITTLE_ENDIAN):
        return
    table, count = struct.unpack_from("<40xQ12xH", header)
    file.seek(table)
    sections = list(struct.iter_unpack("<4xI16xQQI20x", file.read(64 * count)))
    for kind, offset, size, strings in sections:
        if kind != _SHT_DYNAMIC:
            continue
        file.seek(offset)
        for tag, value in struct.iter_unpack("<qQ", file.read(size)):
            if tag in (_DT_RPATH, _DT_RUNPATH):
                file.seek(sections[strings][1] + value)
                yield file.read(_LONGEST_SEARCH_PATH).partition(b"\0")[0]
