"""Small bots, written as files."""

import textwrap

PROGRAM = """\
#!/usr/bin/python3
import json, os, sys, time

def send(**message):
    print(json.dumps(message), flush=True)

def on_start(message):
    send(type="ready")

def on_turn(message):
    send(type="action", action=message["legal"][0])

def on_end(message):
    pass

{overrides}

for line in sys.stdin:
    message = json.loads(line)
    handler = globals().get("on_" + message["type"])
    if handler:
        handler(message)
"""


def write_file(path, source):
    """Writes dedented source, and makes it executable if it opens with `#!`."""
    text = textwrap.dedent(source).lstrip("\n")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    if text.startswith("#!"):
        path.chmod(0o755)
    return path


def program(overrides=""):
    """The source of a bot that speaks the protocol and plays the first legal action.

    `overrides` may redefine on_start, on_turn and on_end, and may call send(**message).
    """
    return PROGRAM.format(overrides=textwrap.dedent(overrides))
