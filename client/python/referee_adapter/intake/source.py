"""Reads what one source file imports and defines, even if it has a syntax error."""

import ast
import codecs
import functools
import re
import warnings
from pathlib import Path
from typing import Dict, Iterator, List, NamedTuple, Optional, Set, Tuple

# A syntax tree takes about a hundred times the memory of its text, and a larger file is a table.
_MAX_PARSED_BYTES = 1 << 20
_MAX_READ_BYTES = 64 << 20

_IMPORT_LINE = re.compile(
    r"^[ \t]*(from[ \t]+[\w.]+[ \t]+import[ \t]*\([^()]*\)|(?:from|import)[ \t][^\n;]*)", re.M)
_BINDING_LINE = re.compile(r"^(?:[ \t]*class[ \t]+(\w+)|(\w+)[ \t]*=)", re.M)
_READS_INPUT = r"stdin|\binput\(|(open|read)\(0\b"
_PROTOCOL_SIGNS = (r"""["']ready\\?["']""", r"""["']action\\?["']""", r"""["']type\\?["']""",
                   _READS_INPUT)
_STARTS_BOT = r"stdin\s*=\s*(\w+\.)?PIPE"
_CATCHES_IMPORT_ERROR = {"ImportError", "ModuleNotFoundError", "Exception", "BaseException"}
_DATA_BASES = {"object", "Enum", "IntEnum", "NamedTuple", "TypedDict", "int", "str"}


class Import(NamedTuple):
    module: str
    names: Tuple[str, ...] = ()  # taken from the module; dotted when reached as attributes
    level: int = 0  # the number of leading dots
    optional: bool = False  # the file is ready for it to fail
    main_only: bool = False  # under `if __name__ == "__main__"`


class Source:
    """The facts about a file. Use `read`, which parses each file once."""

    def __init__(self, data: bytes) -> None:
        wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        text = data.decode("utf-16" if wide else "utf-8-sig", "replace")
        self.text = re.sub(r"\r\n?", "\n", text)
        self.imports: List[Import] = []
        self.defined: Set[str] = set()  # by a top-level class, function or assignment
        self.data_classes: Set[str] = set()  # those of them that surely cannot play
        self.methods: Dict[str, Set[str]] = {}  # of each top-level class
        self.borrowed: Dict[str, Import] = {}  # by a top-level `from ... import`
        self.stars: List[Import] = []
        self.used: Set[str] = set()  # the names that it reads, anywhere

        tree = _parse(data) if len(data) <= _MAX_PARSED_BYTES else None
        self.is_broken = tree is None and len(data) <= _MAX_PARSED_BYTES
        # Whether running it does more than define things.
        self.acts = tree is None or not all(map(_only_defines, tree.body))
        if tree is None:
            tree = _salvage(self.text)
        self._note_bindings(tree)
        self._note_imports(tree)
        self._note_uses(tree)

    def speaks_protocol(self) -> bool:
        """As a bot does. A script that tries a bot out has the same signs, and starts it."""
        return (all(re.search(sign, self.text) for sign in _PROTOCOL_SIGNS)
                and not re.search(_STARTS_BOT, self.text))

    def gives_name(self, name: str) -> bool:
        """Whether the name begins here: it is defined, or given to something that is imported."""
        return name in self.defined or (
            name in self.borrowed and self.borrowed[name].names != (name,))

    def reads_input(self) -> bool:
        return bool(re.search(_READS_INPUT, self.text))

    def _note_bindings(self, tree: ast.AST) -> None:
        for node in _top_level(tree):
            if isinstance(node, (ast.ClassDef, ast.FunctionDef)):
                self.defined.add(node.name)
                self.data_classes.discard(node.name)
                if isinstance(node, ast.ClassDef):
                    self.methods[node.name] = _methods(node)
                    if _holds_only_data(node):
                        self.data_classes.add(node.name)
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                self.defined.add(node.id)
            elif isinstance(node, ast.ImportFrom):
                for alias in node.names:
                    origin = Import(node.module or "", (alias.name,), node.level or 0)
                    if alias.name == "*":
                        self.stars.append(origin)
                    else:
                        self.borrowed[alias.asname or alias.name] = origin

    def _note_uses(self, tree: ast.AST) -> None:
        for node in ast.walk(tree):
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
                self.used.add(node.id)
            elif isinstance(node, ast.Attribute):
                self.used.add(node.attr)
            elif isinstance(node, ast.alias) and node.asname:
                self.used.add(node.name)

    def _note_imports(self, tree: ast.AST) -> None:
        bound: Dict[str, Tuple[str, List[str]]] = {}
        chains: List[Tuple[List[str], bool]] = []
        for node, optional, main_only in _reachable(tree):
            if isinstance(node, ast.Import):
                for alias in node.names:
                    self.imports.append(Import(alias.name, (), 0, optional, main_only))
                    module = alias.name if alias.asname else alias.name.partition(".")[0]
                    bound[alias.asname or module] = (module, [])
            elif isinstance(node, ast.ImportFrom):
                names = tuple(alias.name for alias in node.names)
                self.imports.append(
                    Import(node.module or "", names, node.level or 0, optional, main_only))
                if node.module and not node.level:
                    for alias in node.names:
                        bound[alias.asname or alias.name] = (node.module, [alias.name])
            elif isinstance(node, ast.Call):
                literal = _literal_import(node)
                if literal:
                    module = literal.lstrip(".")
                    level = len(literal) - len(module)
                    self.imports.append(Import(module, (), level, optional, main_only))
            elif isinstance(node, ast.Attribute):
                chains.append((_dotted(node), main_only))

        # scipy and numpy load a subpackage when it is first touched as an attribute.
        for chain, main_only in chains:
            if chain and chain[0] in bound:
                module, start = bound[chain[0]]
                name = ".".join(start + chain[1:])
                self.imports.append(Import(module, (name,), 0, True, main_only))
        self.imports = list(dict.fromkeys(self.imports))


@functools.lru_cache(maxsize=None)
def read(file: Path) -> Source:
    try:
        with file.open("rb") as stream:
            return Source(stream.read(_MAX_READ_BYTES))
    except OSError:
        return Source(b"")  # if the bot needs this file, its own import will say what is wrong


def _parse(code: bytes) -> Optional[ast.Module]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _salvage(text: str) -> ast.Module:
    """A tree of just the imports and bindings that a text search finds."""
    lines = _IMPORT_LINE.findall(text)
    lines += [f"{name or other} = None" for name, other in _BINDING_LINE.findall(text)]
    tree = ast.parse("")
    for line in dict.fromkeys(lines):
        statement = _parse(line.encode("utf-8", "replace"))
        if statement is not None:
            tree.body += statement.body
    return tree


def _only_defines(statement: ast.stmt) -> bool:
    if isinstance(statement, (ast.Expr, ast.Assign, ast.AnnAssign)):
        return not any(isinstance(node, ast.Call) for node in ast.walk(statement))
    return isinstance(statement, (ast.Import, ast.ImportFrom, ast.ClassDef, ast.FunctionDef))


def _top_level(tree: ast.AST) -> Iterator[ast.AST]:
    """The nodes that run on import, in order."""
    pending = [tree]
    while pending:
        node = pending.pop()
        yield node
        if isinstance(node, ast.If) and _is_main_test(node.test):
            pending += reversed(node.orelse)
        elif not isinstance(node, (ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)):
            pending += reversed(list(ast.iter_child_nodes(node)))


def _reachable(tree: ast.AST) -> Iterator[Tuple[ast.AST, bool, bool]]:
    """Every node that can run, in order, with the `optional` and `main_only` of its place."""
    pending = [(tree, False, False)]
    while pending:
        node, optional, main_only = pending.pop()
        yield node, optional, main_only
        if isinstance(node, ast.If) and _dotted(node.test)[-1:] == ["TYPE_CHECKING"]:
            pending += [(child, optional, main_only) for child in reversed(node.orelse)]
            continue
        guarded = node.body if isinstance(node, ast.Try) and _forgives_imports(node) else []
        mains = node.body if isinstance(node, ast.If) and _is_main_test(node.test) else []
        for child in reversed(list(ast.iter_child_nodes(node))):
            pending.append((child, optional or child in guarded, main_only or child in mains))


def _dotted(node: ast.AST) -> List[str]:
    """The parts of `a.b.c`, or none for any other expression."""
    parts: List[str] = []
    while isinstance(node, ast.Attribute):
        parts.insert(0, node.attr)
        node = node.value
    return [node.id] + parts if isinstance(node, ast.Name) else []


def _string(node: ast.AST) -> str:
    kind = type(node).__name__  # a literal is Str up to Python 3.7, and Constant after it
    value = getattr(node, "s" if kind == "Str" else "value", None)
    return value if isinstance(value, str) else ""


def _literal_import(call: ast.Call) -> str:
    if _dotted(call.func)[-1:] not in (["import_module"], ["__import__"]):
        return ""
    arguments = call.args[:1] + [word.value for word in call.keywords if word.arg == "name"]
    name = _string(arguments[0]) if arguments else ""
    return name if re.fullmatch(r"\.*\w+(\.\w+)*", name) else ""


def _is_main_test(test: ast.AST) -> bool:
    if not isinstance(test, ast.Compare) or not isinstance(test.ops[0], ast.Eq):
        return False
    sides = {_string(side) or ".".join(_dotted(side)) for side in [test.left] + test.comparators}
    return sides == {"__name__", "__main__"}


def _forgives_imports(node: ast.Try) -> bool:
    for handler in node.handlers:
        if handler.type is None:
            return True
        caught = {part.id for part in ast.walk(handler.type) if isinstance(part, ast.Name)}
        if caught & _CATCHES_IMPORT_ERROR:
            return True
    return False


def _methods(node: ast.ClassDef) -> Set[str]:
    return {member.name for member in node.body if isinstance(member, ast.FunctionDef)}


def _holds_only_data(node: ast.ClassDef) -> bool:
    inherits = any(not _DATA_BASES.intersection(_dotted(base)[-1:]) for base in node.bases)
    return not inherits and not _methods(node) & {"action", "turn", "choose"}
