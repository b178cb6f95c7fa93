"""Seeds `random` and numpy, whenever they load, so that a game can be repeated."""

import sys
from importlib.machinery import ModuleSpec
from typing import Any, Optional, Sequence

from .patching import patching_spec


class Seeder:
    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._seeders = {"random": self._seed_random, "numpy.random": self._seed_numpy}
        for name, seeder in self._seeders.items():
            if name in sys.modules:
                seeder(sys.modules[name])

    def seeding_spec(self, name: str, path: Optional[Sequence[str]]) -> Optional[ModuleSpec]:
        """For a generator's module, a spec that seeds it as soon as it has loaded."""
        if name not in self._seeders:
            return None
        return patching_spec(name, path, "seed", self._seeders[name])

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
