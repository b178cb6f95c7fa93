"""What a bot's imports ask of the machine, and how the library rule bears on them."""

import re
from typing import List

from ..origins import OTHER_PLATFORMS, OTHER_VERSIONS, top_name
from . import source
from .errors import MachineRefusal
from .source import Import
from .tracer import Libraries, Tracer

_IMPORT_CALL = re.compile(
    r"""(?<!import )\b(?:import_module|__import__)\b(?:\(\s*["']\.*([\w.]+)["']\s*[,)])?""")
# A pickle imports the modules of the objects in it.
_INDIRECT_IMPORT = re.compile(r"\b(exec\(|import_module as|find_spec|find_loader|iter_modules"
                              r"|run_module|resolve_name|pickle\b|shelve\b)")


def imports_by_name(tracer: Tracer) -> bool:
    """Whether the bot may import what its source does not name. It errs towards True."""
    for code in map(source.read, tracer.files):
        named = {wanted.module for wanted in code.imports if wanted.module}
        if _INDIRECT_IMPORT.search(code.text) or not named >= set(_IMPORT_CALL.findall(code.text)):
            return True
    return False


def required_modules(tracer: Tracer) -> List[str]:
    """Those whose absence makes a match void, since it is not the bot's fault."""
    required = [wanted.module for wanted in tracer.outside
                if _is_required(wanted, tracer.libraries)]
    # The course's package, which the bot borrows, is written with numpy.
    if "referee" not in tracer.libraries.rule.supplied and any(
            top_name(wanted.module) == "referee" and wanted.module != "referee.log"
            and not wanted.optional for wanted in tracer.outside):
        required.insert(0, "numpy")
    return list(dict.fromkeys(required))


def _is_required(wanted: Import, libraries: Libraries) -> bool:
    name, rule = top_name(wanted.module), libraries.rule
    if name in rule.supplied:
        return True
    if name == "referee" or name in OTHER_PLATFORMS:
        return False
    if name in OTHER_VERSIONS:
        return not wanted.optional  # the version was chosen, and a bot may cope with that
    if libraries.is_promised(name):
        # Under a rule even a bot that copes must find it, or its mark would follow the machine.
        return not wanted.optional or bool(rule.words)
    return rule.words == "any" and not wanted.optional


def withheld(tracer: Tracer) -> str:
    """How the rule can change this bot's play, whatever is installed. Empty if it cannot."""
    rule = tracer.libraries.rule
    if rule.allows_any:
        return ""
    names = {top_name(wanted.module) for wanted in tracer.outside}
    forbidden = sorted(name for name in names if not rule.allows(name))
    misspelled = sorted(name for name in rule.names if "-" in name)
    if forbidden and misspelled:
        raise MachineRefusal(f"no library is imported as {misspelled[0]}: allow it by the name "
                             "that is imported, as dateutil is for python-dateutil")
    return f"all but {rule.words}" if imports_by_name(tracer) else " ".join(forbidden)
