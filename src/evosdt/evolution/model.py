"""The rules of one set of simulations, as plain numbers that compiled code can read."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

_VALUE = r"(\d{1,6}(?:\.\d{1,6})?)"
_SET_NAME = re.compile(rf"(\d{{1,6}})-{_VALUE}-{_VALUE}", re.ASCII)


class Set(NamedTuple):
    """A set `H-L-R`: H hidden nodes, and the first values of left and right food."""

    hidden: int
    left: float
    right: float

    @classmethod
    def parse(cls, name: str) -> "Set":
        match = _SET_NAME.fullmatch(name)
        if not match:
            raise ValueError(f"{name!r} is no set name: write hidden-left-right, such as 8-9-3")
        return cls(int(match[1]), float(match[2]), float(match[3]))

    @property
    def name(self) -> str:
        return "-".join(f"{number:f}".rstrip("0").rstrip(".") for number in self)


class Model(NamedTuple):
    """Everything but the random numbers that decides a run. `config/paper.yaml` explains each value."""

    hidden: int
    left_value: float
    right_value: float
    nonfood_value: float
    swap: int
    gain: float
    gene_limit: float
    stimulus_limit: float
    food_low: float
    food_high: float
    lifetime: int
    islands: int
    island_size: int
    copied: int
    mutation_rate: float
    crossover_rate: float
    migration_interval: int
    shuffle_migrants: bool
    copy_migrants: bool
    shared_stimuli: bool
    keep_fitness: bool
    distinct_parents: bool
    random_ties: bool

    @classmethod
    def of(cls, set_name: str, evolution: Mapping[str, Any]) -> "Model":
        """The model of a set under a study's `evolution` section."""
        hidden, left, right = Set.parse(set_name)
        return cls(
            hidden=hidden,
            left_value=left,
            right_value=right,
            swap=swap_generation(evolution),
            shuffle_migrants=evolution["migration"] == "shuffle",
            copy_migrants=evolution["migration"] == "replace_worst",
            shared_stimuli=evolution["stimuli"] == "shared",
            keep_fitness=evolution["copied_fitness"] == "kept",
            distinct_parents=evolution["parents"] == "distinct",
            random_ties=evolution["ties"] == "random",
            **{name: kind(evolution[name]) for name, kind in cls.__annotations__.items() if name in evolution},
        )

    @property
    def animals(self) -> int:
        return self.islands * self.island_size

    @property
    def genes(self) -> int:
        return 5 * self.hidden + 2


def swap_generation(evolution: Mapping[str, Any]) -> int:
    """The first generation that lives with the food values swapped."""
    return round(evolution["generations"] * evolution["swap_at"])
