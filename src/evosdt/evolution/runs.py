"""A run, and the arrays of its file. `docs/formats.md` describes them."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from evosdt.errors import InputError

FORMAT = 1


@dataclass(frozen=True)
class Run:
    """The recorded generations of one simulation."""

    settings: dict[str, Any]  # seed, set, run, and the study's evolution section
    generations: np.ndarray  # int64 [recorded]
    genomes: np.ndarray  # float32 [recorded, island, animal, gene]
    fitness: np.ndarray  # float64 [recorded, island, animal]

    def arrays(self) -> dict[str, np.ndarray]:
        return {
            "format": np.array(FORMAT),
            "settings": np.array(json.dumps(self.settings, sort_keys=True)),
            "generations": self.generations,
            "genomes": self.genomes,
            "fitness": self.fitness,
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> "Run":
        if "genomes" not in arrays:
            raise InputError("this file holds no run")
        if arrays["format"] > FORMAT:
            raise InputError(f"this run has format {arrays['format']}, which needs a newer evosdt")
        return cls(json.loads(str(arrays["settings"])), arrays["generations"], arrays["genomes"], arrays["fitness"])

    def genomes_at(self, generation: int) -> np.ndarray:
        """The genomes [island, animal, gene] of a recorded generation."""
        if generation not in self.generations:
            raise InputError(f"generation {generation} was not recorded; `generations` lists those that were")
        return self.genomes[np.searchsorted(self.generations, generation)]
