"""ROCs and forced choice from two samples of a decision variable, assuming no distribution."""

import numpy as np
from numpy.typing import ArrayLike

from evosdt.sdt._inputs import Floats, as_alternatives, require


def empirical_forced_choice(noise: ArrayLike, signal: ArrayLike, alternatives: ArrayLike) -> Floats:
    """The exact chance that one signal value beats m - 1 noise values drawn with replacement.

    A tie for the top is shared equally. `alternatives` may be a sequence, which costs no further sort.
    """
    m = as_alternatives(alternatives)
    noise, signal = _sorted("noise", noise), _sorted("signal", signal)
    rank = noise.searchsorted(signal)
    tied = noise.take(rank, mode="clip") == signal
    clear = rank[~tied] / noise.size
    below, through = rank[tied] / noise.size, noise.searchsorted(signal[tied], "right") / noise.size
    # Breaking ties at random spreads a tied value evenly from `below` to `through`.
    wins = [
        np.sum(clear ** (each - 1)) + np.sum((through**each - below**each) / (through - below)) / each
        for each in m.ravel().tolist()
    ]
    return np.reshape(wins, m.shape)[()] / signal.size


def empirical_roc_area(noise: ArrayLike, signal: ArrayLike) -> float:
    """The area under the ROC that a sweep of the cutoff traces: forced choice with two intervals."""
    return float(empirical_forced_choice(noise, signal, 2))


def empirical_roc(noise: ArrayLike, signal: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """(F, H) at every distinct cutoff, from (0, 0) to (1, 1)."""
    noise, signal = _sorted("noise", noise), _sorted("signal", signal)
    cutoffs = np.union1d(noise, signal)[::-1]
    false_alarms, hits = (np.append(0, 1 - each.searchsorted(cutoffs) / each.size) for each in (noise, signal))
    return false_alarms, hits


def _sorted(name: str, sample: ArrayLike) -> np.ndarray:
    values = np.asarray(sample)
    require(values.ndim == 1 and values.size > 0, f"{name} must be a flat sample of at least one value")
    values = np.sort(values)
    require(not np.isnan(values[-1]), f"{name} holds NaN")  # NaN sorts last
    return values
