"""Running the built programs."""

import json
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("REFEREE_BUILD", "build")
REFEREE = BUILD / "referee" / "referee"
PLAYER = BUILD / "client" / "player"

# How long anything may take before a test calls it a hang. It is no claim about speed.
PATIENCE_SECONDS = 60
# How the result line words each reason.
ENDINGS = {
    "connection": "by joining two opposite sides",
    "repetition": "the same position came up",
    "bonuses": "the last bonus was taken",
    "mountains": "ran out of tokens",
    "finish": "reached the last cell",
    "round-limit": "at the limit on rounds",
}

SANITIZER_MARKS = ("AddressSanitizer", "LeakSanitizer", ": runtime error: ")


def assert_no_sanitizer_report(stderr):
    assert not any(mark in stderr for mark in SANITIZER_MARKS), stderr


def run(*command, status=0, timeout=PATIENCE_SECONDS, **options):
    """Runs a command to its end, and checks its exit status unless `status` is None.

    The options (cwd, env, input...) are those of subprocess.run.
    """
    if "input" not in options:
        options.setdefault("stdin", subprocess.DEVNULL)
    done = subprocess.run(
        [str(word) for word in command],
        capture_output=True,
        encoding="utf-8",
        timeout=timeout,
        **options,
    )
    assert_no_sanitizer_report(done.stderr)
    if status is not None:
        assert done.returncode == status, done.stdout + done.stderr
    return done


def referee(*arguments, **options):
    return run(REFEREE, *arguments, **options)


def player(*arguments, **options):
    return run(PLAYER, *arguments, **options)


def play(*arguments, **options):
    """The record of `referee play`."""
    return json.loads(referee("play", *arguments, "--json", **options).stdout)


def verdicts(outcome):
    """The seats' verdicts, from a record or an `end` message."""
    return [seat["verdict"] for seat in outcome["result"]["seats"]]


def without_causes(result):
    """What every seat's `end` agrees on."""
    seats = [{key: seat[key] for key in seat if key != "detail"} for seat in result["seats"]]
    return {**result, "seats": seats}
