"""What the two theories predict in a yes-no task. Equations are numbered as in Tanner and Swets (1954)."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtr, ndtri

from evosdt.sdt._inputs import (
    Floats,
    as_alternatives,
    as_numbers,
    as_positive,
    as_probabilities,
    require,
)


def roc_point(dprime: ArrayLike, cutoff: ArrayLike, sigma: ArrayLike = 1.0) -> tuple[Floats, Floats]:
    """(F, H) at a cutoff, where noise is N(0, 1) and signal plus noise is N(d′, σ²)."""
    dprime, cutoff = as_numbers("dprime", dprime), as_numbers("cutoff", cutoff)
    return ndtr(-cutoff), ndtr((dprime - cutoff) / as_positive("sigma", sigma))


def gaussian_roc(false_alarm_rate: ArrayLike, dprime: ArrayLike, sigma: ArrayLike = 1.0) -> Floats:
    """The hit rate of a Gaussian observer at a false-alarm rate."""
    return roc_point(dprime, -ndtri(as_probabilities("false_alarm_rate", false_alarm_rate)), sigma)[1]


def roc_area(dprime: ArrayLike, sigma: ArrayLike = 1.0) -> Floats:
    """The area under the Gaussian ROC, which is also P(C) with two intervals."""
    return ndtr(as_numbers("dprime", dprime) / np.hypot(1, as_positive("sigma", sigma)))


def high_threshold_roc(false_alarm_rate: ArrayLike, p: ArrayLike) -> Floats:
    """H = p + (1 - p)F, for an observer who sees a signal with probability p and otherwise guesses."""
    p = as_probabilities("p", p)
    return p + (1 - p) * as_probabilities("false_alarm_rate", false_alarm_rate)


def high_threshold_pc(p: ArrayLike, alternatives: ArrayLike) -> Floats:
    """P(C) = p + (1 - p)/m for the same observer; with m = 2, the area under its ROC."""
    return high_threshold_roc(1 / as_alternatives(alternatives), p)


def chance_corrected(proportion: ArrayLike, chance: ArrayLike) -> Floats:
    """Eq. 1: p = (p′ - F)/(1 - F). `chance` is the false-alarm rate, or 1/m in forced choice."""
    chance = as_probabilities("chance", chance)
    require(chance < 1, "the chance correction is undefined at a chance rate of 1")
    return (as_probabilities("proportion", proportion) - chance) / (1 - chance)


def optimal_beta(
    p_signal: ArrayLike,
    hit_value: ArrayLike = 1.0,
    miss_cost: ArrayLike = 1.0,
    false_alarm_cost: ArrayLike = 1.0,
    rejection_value: ArrayLike = 1.0,
) -> Floats:
    """Eq. 2: the likelihood ratio above which yes pays better than no. Costs are positive sizes."""
    prior = np.asarray(p_signal, float)
    require((prior > 0) & (prior < 1), "p_signal must lie strictly between 0 and 1")
    on_noise = as_positive("rejection_value + false_alarm_cost", np.add(rejection_value, false_alarm_cost))
    on_signal = as_positive("hit_value + miss_cost", np.add(hit_value, miss_cost))
    return (1 - prior) / prior * on_noise / on_signal


def optimal_cutoff(dprime: ArrayLike, beta: ArrayLike) -> Floats:
    """ln β / d′ + d′/2: where the likelihood ratio is β, measured from the noise mean.

    At d′ = 0 it is the limit from above: never yes if β > 1, always yes if β < 1.
    """
    dprime, log_beta = as_numbers("dprime", dprime) + 0.0, np.log(as_positive("beta", beta))
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(log_beta == 0, 0.0, log_beta / dprime) + dprime / 2


def jittered_dprime(dprime: ArrayLike, jitter: ArrayLike) -> Floats:
    """The d′ that an observer shows whose cutoff varies from trial to trial with SD `jitter`."""
    return as_numbers("dprime", dprime) / np.hypot(1, as_numbers("jitter", jitter))
