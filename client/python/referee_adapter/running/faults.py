"""Turns a bot's exception into a forfeit that shows only the bot's own code."""

import os
import re
import sys
from typing import TYPE_CHECKING, Any, List

from .. import ADAPTER_FOLDER
from .channel import Channel, Message, encode
from .importer import Importer
from .streams import flush_log

if TYPE_CHECKING:
    from typing import NoReturn

_MAX_DETAIL_BYTES = 2900
_MAX_SUMMARY_LENGTH = 250
_MACHINERY = (os.path.join(ADAPTER_FOLDER, "referee_adapter", ""), "<frozen importlib",
              os.path.join(os.path.dirname(os.__file__), "importlib", ""))
# Where a frozen copy lies means nothing to its author, and is long.
_COPY_FOLDER = r'File "[^"]*/\.referee-work-\w+/[^/"]+/'
# JSON spends six bytes on a control character, and the referee refuses NUL.
_CONTROLS = {code: "?" for code in [*range(32), 127] if chr(code) not in "\n\t"}


def forfeit(verdict: str, detail: str) -> Message:
    return {"type": "forfeit", "verdict": verdict, "detail": detail.translate(_CONTROLS)}


# Made in advance, for when there is no memory or no working interpreter left to make them with.
_BARE_MEMORY = encode(forfeit("memory", "the bot ran out of memory (MemoryError)"))
_BARE_CRASH = encode(forfeit("crash", "the bot raised an exception that could not be shown"))


def give_up(channel: Channel, importer: Importer, error: BaseException, doing: str) -> "NoReturn":
    """Forfeit for `error`. `doing` says when it came, as in "in action()"."""
    out_of_memory = isinstance(error, MemoryError)
    try:
        importer.dismiss_bot()
        sys.setrecursionlimit(max(sys.getrecursionlimit(), 1000))
        summary, trace = _summary(error, doing), _traceback(error)
        _log(trace)
        summary = f"{summary}\n{importer.gate.explain()}".rstrip()
        detail = summary + "\n" + _tail(trace, _MAX_DETAIL_BYTES - len(_bytes(summary)))
        line = encode(forfeit("memory" if out_of_memory else "crash", detail.rstrip()))
    except BaseException:
        line = _BARE_MEMORY if out_of_memory else _BARE_CRASH
    channel.send_line(line)
    channel.exit()


def shorten(text: str, length: int) -> str:
    return text if len(text) <= length else text[:length - 3] + "..."


def _summary(error: BaseException, doing: str) -> str:
    if isinstance(error, MemoryError):
        return f"the bot ran out of memory {doing} (MemoryError)."
    if isinstance(error, SystemExit):
        return f"the bot called sys.exit() {doing}."
    try:
        reason = str(error).strip().partition("\n")[0]
    except Exception:
        reason = ""
    summary = f"the bot raised {type(error).__name__} {doing}" + (f": {reason}" if reason else "")
    return shorten(summary, _MAX_SUMMARY_LENGTH).rstrip(".") + "."


def _traceback(error: BaseException) -> str:
    import traceback  # slow to load, and most matches never need it

    report = traceback.TracebackException.from_exception(error)
    pending: List[Any] = [report]
    while pending:
        link = pending.pop()
        link.stack[:] = [frame for frame in link.stack if not frame.filename.startswith(_MACHINERY)]
        pending += [cause for cause in (link.__cause__, link.__context__) if cause is not None]
    return re.sub(_COPY_FOLDER, 'File "', "".join(report.format()))


def _bytes(text: str) -> bytes:
    return text.encode("utf-8", "replace")


def _tail(text: str, size: int) -> str:
    data = _bytes(text)
    if len(data) <= size:
        return text
    cut = data[-size:].decode("utf-8", "ignore")
    return "...\n" + (cut.partition("\n")[2] or cut)


def _log(text: str) -> None:
    flush_log()
    try:
        os.write(2, _bytes(text))  # the bot may have replaced sys.stderr
    except OSError:
        pass
