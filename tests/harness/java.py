"""Small Java bots, and the JDK's tools."""

import os
import textwrap
from pathlib import Path

from .programs import ROOT, play, run

API = ROOT / "client" / "java" / "api"
STARTERS = ROOT / "client" / "java" / "starters"

STRATEGY = """\
import java.util.*;
import referee.*;

public class {name} implements {game}Strategy {{
    public {action} choose({game}Turn turn) {{
        {body}
        {ending}
    }}
    {members}
}}
"""
BODY_LINE = 6


def strategy(body="", members="", game="goats", name="Bot"):
    """A bot's source. Unless `body` returns, it then plays the last legal action."""
    return STRATEGY.format(
        name=name,
        game=game.title(),
        action="ChutesOption" if game == "chutes" else game.title() + "Action",
        body=textwrap.dedent(body).strip(),
        ending="" if "return" in body else "return turn.legal().get(turn.legal().size() - 1);",
        members=textwrap.dedent(members),
    )


def first_seat(bot, *flags, game="goats", **options):
    """The result of a bot's seat in a short match."""
    short = ["--size", "4"] if game == "cachex" else ["--max-rounds", "4"]
    return play(game, bot, "random", *short, *flags, **options)["result"]["seats"][0]


def jdk_tool(name, *arguments, **options):
    home = os.environ.get("JAVA_HOME")
    return run(Path(home, "bin", name) if home else name, *arguments, **options)
