"""The maximum-likelihood core that every Gaussian fit shares, batched over data sets."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import xlogy

from evosdt.errors import InputError
from evosdt.sdt._inputs import Floats

_TOLERANCE = 1e-8
_ITERATIONS = 300
_LONGEST_STEP = 2.0  # in noise SDs; a longer one lands where the likelihood is flat
_RIDGE = 1e-12  # keeps one singular data set from stopping the batch
LARGEST_SE = 1e3  # above this, the likelihood is flat to rounding error and the search only seemed to stop

# (parameters of some data sets, their places in the batch) -> (log likelihoods, Newton steps)
Model = Callable[[np.ndarray, np.ndarray], tuple[np.ndarray, np.ndarray]]


class NoFiniteFit(InputError):
    """The likelihood has no maximum at finite parameters."""


@dataclass(frozen=True)
class Fit:
    """A Gaussian observer fitted to counts. Noise is N(0, 1), signal plus noise N(dprime, sigma²)."""

    dprime: Floats
    sigma: Floats
    cutoffs: np.ndarray  # from the noise mean; infinite where only one answer was given
    se: Floats  # of dprime
    se_log_sigma: Floats  # 0 under equal variance
    g2: Floats
    df: Floats
    log_likelihood: Floats
    finite: Floats  # whether dprime has a finite estimate; only a batch can hold False


def maximise(model: Model, start: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Climb from `start` (data sets, parameters). Returns the parameters, and which data sets converged.

    A step that lowers the likelihood is halved, and a data set that has converged costs nothing more.
    """
    best, active = start.copy(), np.arange(len(start))
    height, step = model(best, active)
    scale, converged = np.ones(len(start)), np.zeros(len(start), bool)
    for _ in range(_ITERATIONS):
        length = np.abs(step[active]).max(axis=1)
        converged[active] = length < _TOLERANCE
        going = (length >= _TOLERANCE) & (scale[active] > _TOLERANCE)
        active, length = active[going], length[going]
        if not active.size:
            break
        stride = scale[active] * np.minimum(1, _LONGEST_STEP / length)
        trial = best[active] + stride[:, None] * step[active]
        new_height, new_step = model(trial, active)
        higher = new_height >= height[active] - 1e-13 * np.abs(height[active])  # rounding is no descent
        moved = active[higher]
        best[moved], height[moved], step[moved] = trial[higher], new_height[higher], new_step[higher]
        scale[active] = np.where(higher, 1, scale[active] / 2)
    best[converged] += step[converged]
    return best, converged


def covariance(information: np.ndarray) -> np.ndarray:
    """The inverse of each information matrix; huge, not an error, where one is singular."""
    size = 1 + np.abs(information).max(axis=(-2, -1), keepdims=True)
    return np.linalg.inv(information + _RIDGE * size * np.eye(information.shape[-1]))


def saturated(*categories: np.ndarray) -> np.ndarray:
    """The log likelihood of each multinomial at its own proportions: the ceiling from which G² is taken."""
    total = sum(categories)
    return sum(xlogy(count, count) for count in categories) - xlogy(total, total)


def g_squared(ceiling: Floats, log_likelihood: Floats) -> Floats:
    """The likelihood-ratio misfit. What is only the rounding of a perfect fit becomes 0."""
    misfit = 2 * (ceiling - log_likelihood)
    return np.where(misfit < 1e-12 * (1 + np.abs(ceiling)), 0.0, misfit)[()]


def density(z: np.ndarray) -> np.ndarray:
    """φ(z)."""
    return np.exp(-0.5 * z * z) / np.sqrt(2 * np.pi)
