"""The check that holds the direction of includes."""
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def check(tree):
    return subprocess.run([sys.executable, ROOT / "scripts/lib/includes.py"], cwd=tree,
                          capture_output=True, text=True)


def test_the_project_passes():
    outcome = check(ROOT)
    assert outcome.returncode == 0, outcome.stderr


@pytest.mark.parametrize("path, header, reason", [
    ("common/base/a.c", '"protocol/result.h"', "rooms before it"),
    ("common/sandbox/launcher/a.h", '"common/entry/entry.h"', "rooms before it"),
    ("protocol/a.c", '"referee/match/match.h"', "rooms before it"),
    ("client/player/a.c", '"referee/match/match.h"', "rooms before it"),
    ("referee/cli/a.c", '"client/bots/strategy.h"', "rooms before it"),
    ("referee/grading/a.c", '"referee/cli/commands.h"', "rooms before it"),
    ("referee/runner/a.c", '"referee/server/server.h"', "rooms before it"),
    ("referee/store/a.c", '"referee/store/../cli/commands.h"', "whole paths"),
    ("referee/match/a.c", "<uv.h>", "no I/O"),
    ("common/games/goats/a.c", '"common/base/files.h"', "no I/O"),
    ("referee/attic/a.c", "<stdlib.h>", "not listed"),
])
def test_a_wrong_include_fails(tmp_path, path, header, reason):
    (tmp_path / path).parent.mkdir(parents=True)
    (tmp_path / path).write_text(f"#include {header}\n")
    outcome = check(tmp_path)
    assert outcome.returncode == 1
    assert outcome.stderr.startswith(path) and reason in outcome.stderr
