"""Runs a command on a terminal of its own, and types at its prompts."""

import os
import pty
import select
import subprocess

from harness.programs import PATIENCE_SECONDS


def converse(command, prompt, answers):
    """Types one answer at each prompt. Returns all that was shown."""
    ours, theirs = pty.openpty()
    process = subprocess.Popen([str(word) for word in command], stdin=theirs, stdout=theirs,
                               stderr=theirs, env={**os.environ, "TERM": "dumb"})
    os.close(theirs)
    shown, typed = "", 0
    try:
        while select.select([ours], [], [], PATIENCE_SECONDS)[0]:
            try:
                shown += os.read(ours, 4096).decode(errors="replace")
            except OSError:  # nobody has the other end open any more
                break
            if typed < min(len(answers), shown.count(prompt)):
                os.write(ours, answers[typed].encode() + b"\n")
                typed += 1
        assert process.wait(PATIENCE_SECONDS) == 0, shown
    finally:
        process.kill()
        process.wait()
        os.close(ours)
    return shown
