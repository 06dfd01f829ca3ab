from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.integrate import quad
from scipy.special import log_ndtr, ndtri

from evosdt import sdt

quick = settings(derandomize=True, deadline=None, max_examples=60)
samples = st.lists(st.integers(0, 4), min_size=1, max_size=5)


def test_psyphy():
    """From dprime.mAFC in Knoblauch's R package psyphy 0.2-3."""
    found = sdt.forced_choice_dprime([0.01, 0.2, 0.8, 0.99], [[2], [4]])
    expected = [[-3.289955, -1.190206, 1.190206, 3.289955], [-2.020413, -0.206181, 1.893143, 3.796956]]
    assert_allclose(found, expected, atol=1e-4)


def test_palamedes():
    """From the help texts of Prins and Kingdom's Palamedes."""
    assert_allclose(sdt.forced_choice_pc(range(6), 25), [0.04, 0.1997, 0.5218, 0.8263, 0.9648, 0.9961], atol=1e-4)
    found = sdt.forced_choice_dprime([0.1, 0.3, 0.5, 0.7, 0.9], 10)
    assert_allclose(found, [0, 0.868, 1.4748, 2.0872, 2.9829], atol=2e-4)


def test_two_intervals_match_the_closed_form_far_into_the_tails():
    correct = np.array([1e-300, 1e-30, 1e-6, 0.3, 0.8, 1 - 1e-9, 1 - 2**-53])
    assert_allclose(sdt.forced_choice_dprime(correct, 2), np.sqrt(2) * ndtri(correct), rtol=0, atol=1e-10)


@pytest.mark.parametrize("m", [3, 4, 17, 1000, 10**6])
@pytest.mark.parametrize("correct", [1e-12, 0.02, 0.6, 1 - 1e-12])
def test_the_inverse_satisfies_the_integral(m, correct):
    dprime = sdt.forced_choice_dprime(correct, m)
    rarer = np.exp if correct < 0.5 else lambda log: -np.expm1(log)

    def integrand(x):
        return rarer((m - 1) * log_ndtr(x)) * np.exp(-0.5 * (x - dprime) ** 2) / np.sqrt(2 * np.pi)

    tail = quad(integrand, -20, 20, points=range(-10, 11), epsabs=0, epsrel=1e-11, limit=200)[0]
    assert tail == pytest.approx(min(correct, 1 - correct), rel=1e-9, abs=0)


@quick
@given(st.floats(-20, 6), st.integers(2, 9))
def test_round_trip(dprime, m):
    assert sdt.forced_choice_dprime(sdt.forced_choice_pc(dprime, m), m) == pytest.approx(dprime, abs=1e-9)


def test_the_standard_error_matches_the_spread_of_estimates():
    estimates = sdt.forced_choice_dprime(np.random.default_rng(1).binomial(2000, 0.7, 20_000) / 2000, 4)
    assert sdt.forced_choice_se(0.7, 4, 2000) == pytest.approx(estimates.std(), rel=0.02)


def test_chance_and_the_ends_are_exact():
    assert sdt.forced_choice_dprime([0, 0.25, 1], 4).tolist() == [-np.inf, 0, np.inf]
    assert sdt.forced_choice_pc([-np.inf, 0, np.inf], 4).tolist() == [0, 0.25, 1]


@quick
@given(samples, samples, st.integers(2, 4))
def test_empirical_forced_choice_equals_counting_every_trial(noise, signal, m):
    trials = list(product(signal, *[noise] * (m - 1)))
    wins = [(trial[0] == max(trial)) / trial.count(max(trial)) for trial in trials]
    assert sdt.empirical_forced_choice(noise, signal, m) == pytest.approx(np.mean(wins))


@quick
@given(samples, samples)
def test_the_area_is_under_the_empirical_roc(noise, signal):
    f, h = sdt.empirical_roc(noise, signal)
    assert sdt.empirical_roc_area(noise, signal) == pytest.approx(np.trapezoid(h, f))


def test_a_constant_variable_is_at_chance_for_every_m():
    assert_allclose(sdt.empirical_forced_choice([1.0] * 7, [1.0] * 3, [2, 4]), [0.5, 0.25])


def test_hanley_and_mcneil_1982_area():
    noise, signal = (np.repeat(range(5), counts) for counts in ([33, 6, 6, 11, 2], [3, 2, 2, 11, 33]))
    assert sdt.empirical_roc_area(noise, signal) == pytest.approx(0.8932, abs=5e-5)


@pytest.mark.parametrize(
    ("function", "arguments", "cause"),
    [
        (sdt.forced_choice_dprime, (80, 2), "proportion from 0 to 1"),
        (sdt.forced_choice_dprime, (0.8, 1), "alternatives"),
        (sdt.forced_choice_pc, (1, 2.5), "alternatives"),
        (sdt.forced_choice_pc, (np.nan, 2), "NaN"),
        (sdt.empirical_roc_area, ([], [1]), "noise must be"),
        (sdt.empirical_roc_area, ([1], [np.nan, 1]), "signal holds NaN"),
    ],
)
def test_bad_input_names_its_cause(function, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        function(*arguments)
