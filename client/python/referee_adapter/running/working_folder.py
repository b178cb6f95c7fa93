"""A stand-in for the entry's folder, in the bot's scratch folder, for the bots that need one.

There `team/weights.json` opens though no folder is `team`. And a wrapped bot can write its notes,
as its course's referee let it, without changing the entry.
"""

import os
import sys

from ..plan import Plan

_MOST_COPIED_BYTES = 256 << 10


def enter(plan: Plan) -> None:
    scratch = os.environ.get("TMPDIR")
    if not scratch or not (plan.linked or plan.is_wrapped):
        return
    view = os.path.join(scratch, f"entry-{os.getpid()}")
    names = sorted(os.listdir(plan.folder)) if plan.folder else []
    targets = {name: os.path.join(plan.folder, name) for name in names}
    targets.update((name, plan.aliases[name]) for name in plan.linked)
    room = _MOST_COPIED_BYTES if plan.is_wrapped else 0
    try:
        os.mkdir(view)
        for name in sorted(targets, key=lambda name: _size(targets[name])):
            room -= _place(targets[name], os.path.join(view, name), room)
        os.chdir(view)
    except OSError as error:
        print(f"files may not open by relative paths: {error}", file=sys.stderr)


def _size(path: str) -> int:
    return os.path.getsize(path) if os.path.isfile(path) else sys.maxsize


def _place(target: str, path: str, room: int) -> int:
    """Copies a file that fits, and links anything else. Returns the bytes copied."""
    if _size(target) < room:
        try:
            with open(target, "rb") as source, open(path, "wb") as copy:
                return copy.write(source.read())
        except PermissionError:
            pass  # it lies beside the entry, and is not the bot's to read
    os.symlink(target, path)
    return 0
