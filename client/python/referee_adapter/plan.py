"""What intake tells the running adapter, as one command-line argument."""

import json
from typing import Dict, List, NamedTuple


class Plan(NamedTuple):
    kind: str  # "bot" (has choose), "course" (a course's class) or "program" (no class)
    file: str
    module: str
    class_name: str
    folder: str  # holds all of the bot's code; empty for a lone file
    first_path: str  # goes first on sys.path, unless it is empty
    later_paths: List[str]  # go last, so that they hide no library
    aliases: Dict[str, str]  # module name -> a file or folder of another name
    linked: List[str]  # the aliases that the bot also uses in the paths of its data files
    libraries: Dict[str, List[str]]  # outside module -> the names that the bot takes from it
    required: List[str]  # outside modules that it is the machine's fault to lack
    rule: str  # the words of the library rule; empty if there is none
    imports_by_name: bool  # it may import what its source does not name
    renamed_from: str  # the library's name that the bot had; empty if it keeps its own
    lend_referee: bool  # the entry has no `referee` package, so it gets ours
    support: str  # the folder of the game's modules for bots; empty if it has none
    is_wrapped: bool  # it plays through the wrapper there


def encode(plan: Plan) -> str:
    return json.dumps(plan._asdict(), separators=(",", ":"))


def decode(text: str) -> Plan:
    return Plan(**json.loads(text))
