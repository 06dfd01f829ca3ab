"""What one table of hits, misses, false alarms and correct rejections says about an observer."""

from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtri

from evosdt.sdt._inputs import COUNTS, Floats, as_counts, four_counts, require

Correction = Literal["half_count", "loglinear", "none"]


def corrected_rate(yes: ArrayLike, no: ArrayLike, correction: Correction = "half_count") -> Floats:
    """The share of `yes` answers, kept off 0 and 1, where z is infinite.

    `half_count` moves only a count of none or all, by half a trial (Macmillan & Kaplan, 1985).
    `loglinear` adds half a trial to every count (Hautus, 1995).
    """
    yes, no = as_counts("yes", yes), as_counts("no", no)
    require(yes + no > 0, "there are no trials")
    return _rate(yes, no, correction)


def dprime(
    hits: ArrayLike,
    misses: ArrayLike,
    false_alarms: ArrayLike,
    correct_rejections: ArrayLike,
    correction: Correction = "half_count",
) -> Floats:
    """d′ = z(H) - z(F). It keeps its sign, and is exactly 0 for an observer who gave only one answer."""
    counts = _table(hits, misses, false_alarms, correct_rejections, correction)
    z_hit, z_false = _z_scores(counts, correction)
    with np.errstate(invalid="ignore"):
        return np.where(uninformative(*counts), 0.0, z_hit - z_false)[()]


def criterion(
    hits: ArrayLike,
    misses: ArrayLike,
    false_alarms: ArrayLike,
    correct_rejections: ArrayLike,
    correction: Correction = "half_count",
) -> Floats:
    """c = -(z(H) + z(F)) / 2: the cutoff, measured from midway between the two means."""
    counts = _table(hits, misses, false_alarms, correct_rejections, correction)
    z_hit, z_false = _z_scores(counts, correction)
    require(np.isfinite(z_hit) | (z_hit != -z_false), "c is undefined at rates of 0 and 1: use a correction")
    return 0.0 - (z_hit + z_false) / 2


def cutoff(
    hits: ArrayLike,
    misses: ArrayLike,
    false_alarms: ArrayLike,
    correct_rejections: ArrayLike,
    correction: Correction = "half_count",
) -> Floats:
    """Tanner and Swets' cutoff, -z(F), measured from the noise mean."""
    counts = _table(hits, misses, false_alarms, correct_rejections, correction)
    return 0.0 - _z_scores(counts, correction)[1]


def beta(
    hits: ArrayLike,
    misses: ArrayLike,
    false_alarms: ArrayLike,
    correct_rejections: ArrayLike,
    correction: Correction = "half_count",
) -> Floats:
    """β = exp(d′c): the likelihood ratio at the cutoff, and the ROC's slope there."""
    counts = (hits, misses, false_alarms, correct_rejections)
    distance, bias = dprime(*counts, correction), criterion(*counts, correction)
    return np.exp(distance * np.where(distance == 0, 0.0, bias))


def dprime_se(
    hits: ArrayLike,
    misses: ArrayLike,
    false_alarms: ArrayLike,
    correct_rejections: ArrayLike,
    correction: Correction = "half_count",
) -> Floats:
    """The standard error of d′ by the delta method (Gourevitch & Galanter, 1967)."""
    h, m, f, r = _table(hits, misses, false_alarms, correct_rejections, correction)
    return np.sqrt(_z_variance(h, m, correction) + _z_variance(f, r, correction))


def criterion_se(
    hits: ArrayLike,
    misses: ArrayLike,
    false_alarms: ArrayLike,
    correct_rejections: ArrayLike,
    correction: Correction = "half_count",
) -> Floats:
    """The standard error of c, which is half that of d′."""
    return dprime_se(hits, misses, false_alarms, correct_rejections, correction) / 2


def uninformative(hits: ArrayLike, misses: ArrayLike, false_alarms: ArrayLike, correct_rejections: ArrayLike) -> Floats:
    """Whether the observer never, or always, said yes: every d′ fits such counts."""
    return (np.add(hits, false_alarms) == 0) | (np.add(misses, correct_rejections) == 0)


def needs_correction(
    hits: ArrayLike, misses: ArrayLike, false_alarms: ArrayLike, correct_rejections: ArrayLike
) -> Floats:
    """Whether a rate is 0 or 1, so that the estimates depend on the correction."""
    return np.minimum(np.minimum(hits, misses), np.minimum(false_alarms, correct_rejections)) == 0


def _table(
    hits: ArrayLike, misses: ArrayLike, false_alarms: ArrayLike, rejections: ArrayLike, correction: Correction
) -> list[np.ndarray]:
    counts = four_counts(hits, misses, false_alarms, rejections)
    if correction != "none":  # half a trial means nothing beside a rate
        for name, count in zip(COUNTS, counts, strict=True):
            require(count == np.floor(count), f"{name} must be a whole number of trials")
    require(counts[0] + counts[1] > 0, "there are no signal trials: hits and misses are both 0")
    require(counts[2] + counts[3] > 0, "there are no noise trials: false alarms and correct rejections are both 0")
    return counts


def _rate(yes: np.ndarray, no: np.ndarray, correction: Correction) -> Floats:
    require(correction in get_args(Correction), f"correction must be one of {get_args(Correction)}")
    trials = yes + no
    if correction == "loglinear":
        return (yes + 0.5) / (trials + 1)
    return (np.clip(yes, 0.5, trials - 0.5) if correction == "half_count" else yes) / trials


def _z_scores(counts: list[np.ndarray], correction: Correction) -> list[np.ndarray]:
    h, m, f, r = counts
    return list(np.broadcast_arrays(ndtri(_rate(h, m, correction)), ndtri(_rate(f, r, correction))))


def _z_variance(yes: np.ndarray, no: np.ndarray, correction: Correction) -> Floats:
    rate = _rate(yes, no, correction)
    require((rate > 0) & (rate < 1), "a rate of 0 or 1 has no standard error: use a correction")
    return rate * (1 - rate) / (yes + no) * 2 * np.pi * np.exp(ndtri(rate) ** 2)
