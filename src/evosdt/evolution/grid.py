"""The stimuli on which every animal is measured: all pairs of evenly spaced values."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any


def grid_axis(size: int, evolution: Mapping[str, Any]) -> tuple[list[float], list[bool]]:
    """One side's stimuli, and which are food. Food is decided in fractions, where -0.3 is exactly -3/10."""
    limit, low, high = (Fraction(str(evolution[key])) for key in ("stimulus_limit", "food_low", "food_high"))
    values = [limit * Fraction(2 * index - size, size) for index in range(size)]
    return [float(value) for value in values], [low <= value < high for value in values]
