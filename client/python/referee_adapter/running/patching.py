"""Changes a library as soon as the bot has loaded it, without loading it for those that do not."""

from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Callable, Optional, Sequence


def patching_spec(name: str, path: Optional[Sequence[str]], sign: str,
                  patch: Callable[[ModuleType], None]) -> Optional[ModuleSpec]:
    """`sign` is an attribute that tells the library from a namesake of the bot's."""
    spec = PathFinder.find_spec(name, path)
    if spec is None or not isinstance(spec.loader, SourceFileLoader):
        return None
    execute = spec.loader.exec_module

    def execute_and_patch(module: ModuleType) -> None:
        execute(module)
        if hasattr(module, sign):
            patch(module)

    setattr(spec.loader, "exec_module", execute_and_patch)
    return spec
