"""Which generations the claims look at, and which a run records."""

from collections.abc import Mapping
from typing import Any

from evosdt.evolution.model import swap_generation


def windows(evolution: Mapping[str, Any], criteria: Mapping[str, Any]) -> dict[str, list[int]]:
    """The first and last generation of `early`, `before` and `end`."""
    swap = swap_generation(evolution)
    phases = {"early": (0, swap), "before": (0, swap), "end": (swap, evolution["generations"] - swap)}
    return {
        name: [start + round(share * length) for share in criteria[name]] for name, (start, length) in phases.items()
    }


def moments(evolution: Mapping[str, Any]) -> dict[str, int]:
    """The last generation that lived under each pair of food values."""
    return {"before": swap_generation(evolution) - 1, "end": evolution["generations"]}


def recorded(evolution: Mapping[str, Any], record: Mapping[str, Any], criteria: Mapping[str, Any]) -> list[int]:
    """The generations that a run keeps, rising."""
    last, swap = evolution["generations"], swap_generation(evolution)
    kept = {swap, *range(0, last, record["every"]), *moments(evolution).values()}
    kept.update(start + offset for start in (0, swap) for offset in record["dense"])
    kept.update(end for window in windows(evolution, criteria).values() for end in window)
    return sorted(generation for generation in kept if generation <= last)
