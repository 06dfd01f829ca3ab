"""Fit a Gaussian observer to confidence ratings: one cutoff between each pair of categories."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtr, ndtri

from evosdt.sdt._inputs import rating_table
from evosdt.sdt.likelihood import (
    LARGEST_SE,
    Fit,
    NoFiniteFit,
    covariance,
    density,
    g_squared,
    maximise,
    saturated,
)


def fit_ratings(noise_counts: ArrayLike, signal_counts: ArrayLike, equal_variance: bool = True) -> Fit:
    """Fit counts that run from sure-noise to sure-signal. Raises `NoFiniteFit` where there is no estimate.

    A category that was never used has no width: its two cutoffs are equal, or infinite at an end.
    """
    table = rating_table(noise_counts, signal_counts)
    used = table.any(axis=0)
    counts = table[:, used]
    _require_overlap(counts, equal_variance)

    def model(parameters: np.ndarray, _rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        height, score, information = _scoring(parameters, counts)
        return height, (covariance(information) @ score[..., None])[..., 0]

    pooled = counts.sum(axis=0)
    best, converged = maximise(model, np.append(ndtri(pooled.cumsum()[:-1] / pooled.sum()), 0.0)[None])
    if not equal_variance:
        best, converged = maximise(model, np.append(best, 0.0)[None])
    variance = np.diag(covariance(_observed_information(best, counts)))
    if not (converged[0] and np.all((variance > 0) & (variance < LARGEST_SE**2))):
        raise NoFiniteFit("the ratings have no finite fit: they do not determine both d′ and σ")
    at, height = len(pooled) - 1, _scoring(best, counts)[0][0]
    return Fit(
        dprime=best[0, at],
        sigma=1.0 if equal_variance else np.exp(best[0, -1]),
        cutoffs=np.concatenate([[-np.inf], best[0, :at], [np.inf]])[used.cumsum()[:-1]],
        se=np.sqrt(variance[at]),
        se_log_sigma=0.0 if equal_variance else np.sqrt(variance[-1]),
        g2=g_squared(saturated(*counts.T).sum(), height),
        df=2 * at - best.size,
        log_likelihood=height,
        finite=True,
    )


def _require_overlap(counts: np.ndarray, equal_variance: bool) -> None:
    noise, signal = (np.flatnonzero(row) for row in counts)
    if signal[0] >= noise[-1]:
        raise NoFiniteFit("the ratings have no finite fit: no signal was rated below any noise")
    if noise[0] >= signal[-1]:
        raise NoFiniteFit("the ratings have no finite fit: no signal was rated above any noise")
    if not equal_variance and counts.shape[1] < 3:
        raise NoFiniteFit("the ratings have no finite fit: unequal variance needs three categories in use")


def _scoring(parameters: np.ndarray, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Log likelihood, score and Fisher information at each row of (cutoffs, d′, [log σ])."""
    at, size = counts.shape[1] - 1, parameters.shape[1]
    cutoffs, mean = parameters[:, :at], parameters[:, at, None]
    scale = np.exp(-parameters[:, at + 1 :].sum(axis=1, keepdims=True))
    z = np.stack([cutoffs, (cutoffs - mean) * scale], axis=1)
    dz = np.tile(np.eye(at, size), (len(z), 2, 1, 1))
    dz[:, 1, :, at] = -1
    dz[:, 1] *= scale[..., None]
    dz[:, 1, :, at + 1 :] = -z[:, 1, :, None]

    # Each category is measured in its nearer tail, where a difference of Φ keeps its digits.
    from_below, from_above = np.diff(ndtr(z), prepend=0, append=1), -np.diff(ndtr(-z), prepend=1, append=0)
    share = np.where(np.insert(z, 0, -np.inf, axis=2) > 0, from_above, from_below).clip(1e-300)
    gradient = np.diff(density(z)[..., None] * dz, axis=2, prepend=0, append=0)
    ordered = (np.diff(cutoffs) > 0).all(axis=1)
    gradient[~ordered] = 0
    relative = gradient / share[..., None]
    return (
        np.where(ordered, (counts * np.log(share)).sum(axis=(1, 2)), -np.inf),
        np.einsum("sr,bsrp->bp", counts, relative),
        np.einsum("s,bsrp,bsrq->bpq", counts.sum(axis=1), relative, gradient),
    )


def _observed_information(best: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Minus the Hessian, by central differences of the exact score: the usual source of ratings' errors."""
    nudge = 1e-7
    steps = nudge * np.eye(best.size)
    return (_scoring(best - steps, counts)[1] - _scoring(best + steps, counts)[1]) / (2 * nudge)
