"""Seeds `random` and numpy, whenever they load, so that a game can be repeated."""

import sys
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any, Optional, Sequence


class Seeder:
    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._seeders = {"random": self._seed_random, "numpy.random": self._seed_numpy}
        for name, seeder in self._seeders.items():
            if name in sys.modules:
                seeder(sys.modules[name])

    def seeding_spec(self, name: str, path: Optional[Sequence[str]]) -> Optional[ModuleSpec]:
        """For a generator's module, a spec that seeds it as soon as it has loaded."""
        spec = PathFinder.find_spec(name, path) if name in self._seeders else None
        if spec is None or not isinstance(spec.loader, SourceFileLoader):
            return None
        execute = spec.loader.exec_module

        def execute_and_seed(module: ModuleType) -> None:
            execute(module)
            if hasattr(module, "seed"):  # not so in a namesake that the bot put on the path
                self._seeders[name](module)

        setattr(spec.loader, "exec_module", execute_and_seed)
        return spec

    def _seed_random(self, module: Any) -> None:
        module.seed(self._seed)

    def _seed_numpy(self, module: Any) -> None:
        module.seed(self._seed)
        if not hasattr(module, "default_rng"):
            return
        make_generator = module.default_rng
        sequence = module.SeedSequence(self._seed)

        def default_rng(seed: Any = None) -> Any:
            # Each unseeded generator still gets a stream of its own.
            return make_generator(sequence.spawn(1)[0] if seed is None else seed)

        module.default_rng = default_rng
