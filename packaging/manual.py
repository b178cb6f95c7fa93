"""Prints a program's man page, made from its own `--help` so that the two cannot differ.

Usage: manual.py PROGRAM VERSION DOCUMENTATION_FOLDER
"""

import re
import subprocess
import sys
from pathlib import Path

PURPOSES = {
    "referee": "run matches and tournaments between bots",
    "player": "play a bot at a remote referee, start a new one, or study strategies",
}
HELP_COLUMN = 26  # as in common/base/cli.c
OPTION = re.compile(r"  ((?:-\w, )?--[\w-]+(?: (?:\[\S+|[A-Z]\S*))?) +(.*)")

ENDING = """\
.SH EXIT STATUS
.TP
0
The job was done, whoever won or forfeited.
.TP
1
A record does not hold, a check failed, a match was void, or the system failed.
.TP
2
Bad usage or input.
.SH SEE ALSO
.BR {other} (1)
.PP
The guides, the rules and the protocol are in
.I {documentation}
"""


def help_of(program: Path, *command: str) -> str:
    return subprocess.check_output([str(program), *command, "--help"], encoding="utf-8")


def commands_in(name: str, overview: str) -> list[str]:
    """`referee` lists its commands under a heading, and `player` names its own in its summary."""
    listed = overview.partition("\nCommands:\n")[2].partition("\n\n")[0]
    return [line.split()[0] for line in listed.splitlines()] or re.findall(
        rf"^`{name} ([a-z]+) ", overview, re.MULTILINE
    )


def roff(text: str) -> str:
    """One line of text, whose signs can be copied into a shell."""
    signs = {"\\": r"\e", "-": r"\-", "'": r"\(aq", "^": r"\(ha", "~": r"\(ti"}
    plain = "".join(signs.get(sign, sign if sign.isascii() else rf"\[u{ord(sign):04X}]")
                    for sign in text)
    return r"\&" + re.sub(r"`([^`]*)`", r"\\fB\1\\fP", plain)


def items(rows: str) -> list[str]:
    lines = []
    for row in rows.splitlines():
        if row.startswith(" " * HELP_COLUMN):
            lines.append(roff(row.strip()))
            continue
        # A long option is only one space from its text.
        found = OPTION.fullmatch(row) or re.fullmatch(r"  (.+?)  +(.*)", row)
        if not found:
            raise SystemExit(f"manual.py cannot read this line of help: {row}")
        lines += [".TP", rf"\fB{roff(found[1])}\fP", roff(found[2])]
    return lines


def paragraph(text: str) -> list[str]:
    title, _, rows = text.partition(":\n")
    if not rows.startswith("  "):
        return [".PP", *map(roff, text.splitlines())]
    heading = [".PP", rf"\fI{roff(title)}\fP", ".RS 2"]
    if title.startswith("Example"):
        examples = [roff(row.strip()) + "\n.br" for row in rows.splitlines()]
        return [*heading, *examples, ".RE"]
    return [*heading, *items(rows), ".RE"]


def usage_and_body(help_text: str) -> tuple[str, list[str]]:
    usage, *paragraphs = help_text.strip().split("\n\n")
    synopsis = rf"\fB{roff(usage.removeprefix('Usage: '))}\fP"
    return synopsis, [line for text in paragraphs for line in paragraph(text)]


def page(program: Path, version: str, documentation: str) -> str:
    name = program.name
    overview = help_of(program)
    synopsis, description = usage_and_body(overview)
    lines = [
        f'.TH {name.upper()} 1 "" "referee {version}" "User Commands"', ".nh", ".ad l",
        ".SH NAME", rf"{name} \- {PURPOSES[name]}",
        ".SH SYNOPSIS", synopsis,
        ".SH DESCRIPTION", *description,
        ".SH COMMANDS",
    ]
    for command in commands_in(name, overview):
        usage, body = usage_and_body(help_of(program, command))
        lines += [f".SS {name} {command}", usage, *body]
    (other,) = PURPOSES.keys() - {name}
    # A long path may break after any slash.
    folder = roff(documentation).replace("/", r"/\:")
    return "\n".join([*lines, ENDING.format(other=other, documentation=folder)])


if __name__ == "__main__":
    sys.stdout.write(page(Path(sys.argv[1]).resolve(), *sys.argv[2:]))
