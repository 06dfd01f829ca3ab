"""Turn arguments into arrays, or say which one is wrong."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from evosdt.errors import InputError

# An array, or a NumPy scalar where every argument was a single number.
Floats = Any
COUNTS = ("hits", "misses", "false_alarms", "correct_rejections")


def require(holds: Any, message: str) -> None:
    """Refuse unless `holds` is true everywhere, and point at the first place where it is not."""
    if not np.all(holds):
        place = f" (at index {', '.join(map(str, np.argwhere(~holds)[0]))})" if np.ndim(holds) else ""
        raise InputError(message + place)


def as_numbers(name: str, values: ArrayLike) -> np.ndarray:
    """Floats; infinities are limits that the formulas can take, NaN is not."""
    array = np.asarray(values, float)
    require(~np.isnan(array), f"{name} must be a number, not NaN")
    return array


def as_positive(name: str, values: ArrayLike) -> np.ndarray:
    """Finite floats above zero."""
    array = np.asarray(values, float)
    require((array > 0) & (array < np.inf), f"{name} must be positive and finite")
    return array


def as_probabilities(name: str, values: ArrayLike) -> np.ndarray:
    """Floats from 0 to 1."""
    array = np.asarray(values, float)
    require((array >= 0) & (array <= 1), f"{name} must be a proportion from 0 to 1")
    return array


def as_counts(name: str, values: ArrayLike) -> np.ndarray:
    """Finite floats from zero up. Fractions pass, so that expected counts can be fitted."""
    array = np.asarray(values, float)
    require((array >= 0) & (array < np.inf), f"{name} must be finite and not negative")
    return array


def as_alternatives(values: ArrayLike) -> np.ndarray:
    """Whole numbers from 2 up."""
    array = np.asarray(values, float)
    whole = (array >= 2) & (array < np.inf) & (array == np.floor(array))
    require(whole, "alternatives must be a whole number, 2 or more")
    return array


def four_counts(*counts: ArrayLike) -> list[np.ndarray]:
    """Hits, misses, false alarms and correct rejections."""
    return [as_counts(name, values) for name, values in zip(COUNTS, counts, strict=True)]


def rating_table(noise_counts: ArrayLike, signal_counts: ArrayLike) -> np.ndarray:
    """The noise and the signal counts of each rating category, as two rows."""
    noise, signal = as_counts("noise_counts", noise_counts), as_counts("signal_counts", signal_counts)
    require(
        noise.ndim == 1 and noise.shape == signal.shape and noise.size >= 2,
        "noise_counts and signal_counts must be flat and equally long, with at least two categories",
    )
    require(noise.any(), "there are no noise trials")
    require(signal.any(), "there are no signal trials")
    return np.stack([noise, signal])
