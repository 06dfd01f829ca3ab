"""Reference values are printed in the help texts, manuals and tests of Palamedes, sensR and metadpy."""

import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from evosdt import sdt

quick = settings(derandomize=True, deadline=None, max_examples=60)
counts = st.integers(0, 60)
tables = st.tuples(counts, counts, counts, counts).filter(lambda t: t[0] + t[1] and t[2] + t[3])
corrections = st.sampled_from(["half_count", "loglinear"])


def test_palamedes_yes_no():
    table = ([5, 7, 9], [5, 3, 1], [3, 2, 1], [7, 8, 9])
    assert_allclose(sdt.dprime(*table), [0.5244, 1.366, 2.5631], atol=1e-4)
    assert_allclose(sdt.criterion(*table), [0.2622, 0.1586, 0], atol=1e-4)
    assert_allclose(np.log(sdt.beta(*table)), [0.1375, 0.2167, 0], atol=1e-4)


def test_sensr_dprime_error_and_area():
    assert sdt.dprime(8, 17, 1, 24) == pytest.approx(1.28298727213766, abs=1e-13)
    assert sdt.dprime_se(10, 10, 3, 17) == pytest.approx(0.442500608613267, abs=1e-4)
    assert sdt.criterion_se(10, 10, 3, 17) == pytest.approx(0.442500608613267 / 2, abs=1e-4)
    assert_allclose(sdt.roc_area([-1, 0, 1]), [0.239750061093477, 0.5, 0.760249938906523], atol=1e-14)


def test_metadpy_example():
    found = [measure(20, 5, 10, 15) for measure in (sdt.dprime, sdt.criterion, sdt.cutoff)]
    assert_allclose(found, [1.094968, -0.294137, 0.253347], atol=1e-6)


def test_perfect_counts_depend_on_the_correction():
    found = [sdt.dprime(18, 0, 0, 18, correction) for correction in ("half_count", "loglinear", "none")]
    assert_allclose(found, [3.829012, 3.875863, np.inf], atol=1e-6)
    assert sdt.needs_correction([18, 17], [0, 1], [0, 1], [18, 17]).tolist() == [True, False]


@pytest.mark.parametrize("correction", ["half_count", "loglinear", "none"])
@pytest.mark.parametrize("table", [(0, 356, 0, 51), (356, 0, 51, 0)])
def test_one_answer_only_is_no_sensitivity(table, correction):
    assert sdt.dprime(*table, correction) == 0
    assert sdt.beta(*table, correction) == 1
    assert sdt.uninformative(*table)


def test_below_chance_keeps_its_sign():
    assert sdt.dprime(3, 7, 8, 2) == pytest.approx(-1.3660, abs=1e-4)


@quick
@given(tables, corrections)
def test_swapping_the_answers_mirrors_the_estimates(table, correction):
    h, m, f, r = table
    for measure in (sdt.dprime, sdt.criterion):
        assert measure(m, h, r, f, correction) == pytest.approx(-measure(*table, correction), abs=1e-12)


@quick
@given(tables.filter(lambda table: not sdt.uninformative(*table)), corrections)
def test_estimates_give_back_the_rates(table, correction):
    point = sdt.roc_point(sdt.dprime(*table, correction), sdt.cutoff(*table, correction))
    rates = sdt.corrected_rate(*table[2:], correction), sdt.corrected_rate(*table[:2], correction)
    assert_allclose(point, rates)


def test_counts_broadcast():
    assert sdt.cutoff([[5], [6]], 5, [1, 2, 3], 9).shape == (2, 3)


def test_the_points_printed_in_1954():
    assert_allclose(sdt.roc_point(1, [-1, 0, 1]), [[0.84, 0.5, 0.16], [0.98, 0.84, 0.5]], atol=0.005)
    assert sdt.gaussian_roc([0, 0.5, 1], 1) == pytest.approx([0, 0.841345, 1])


def test_the_best_cutoff_earns_most():
    cutoffs = np.linspace(-4, 4, 8001)
    f, h = sdt.roc_point(1.3, cutoffs)
    earned = 0.3 * (2 * h - 1 * (1 - h)) + 0.7 * (0.5 * (1 - f) - 4 * f)
    beta = sdt.optimal_beta(0.3, hit_value=2, miss_cost=1, false_alarm_cost=4, rejection_value=0.5)
    assert sdt.optimal_cutoff(1.3, beta) == pytest.approx(cutoffs[earned.argmax()], abs=1e-3)


def test_a_blind_observer_follows_the_odds():
    assert sdt.optimal_cutoff(0, [0.5, 1, 2]).tolist() == [-np.inf, 0, np.inf]


def test_the_chance_correction_undoes_guessing():
    f = np.linspace(0, 0.9, 10)
    assert_allclose(sdt.chance_corrected(sdt.high_threshold_roc(f, 0.4), f), 0.4)
    assert sdt.high_threshold_pc(0.4, 4) == pytest.approx(0.55)


def test_jitter_acts_as_more_noise():
    assert sdt.jittered_dprime(2, 0.75) == pytest.approx(1.6)


@pytest.mark.parametrize(
    ("function", "arguments", "cause"),
    [
        (sdt.dprime, (1, 0, 0, 0), "no noise trials"),
        (sdt.dprime, ([1, 0], 0, 1, 1), r"no signal trials.*index 1"),
        (sdt.dprime, (1, -1, 1, 1), "misses must be finite and not negative"),
        (sdt.dprime, (1, 1, np.nan, 1), "false_alarms must be finite"),
        (sdt.dprime, (0.8, 0.2, 0.1, 0.9), "hits must be a whole number"),
        (sdt.dprime, (1, 1, 1, 1, "hautus"), "correction must be one of"),
        (sdt.criterion, (5, 0, 0, 5, "none"), "use a correction"),
        (sdt.dprime_se, (5, 0, 1, 5, "none"), "use a correction"),
        (sdt.chance_corrected, (1, 1), "undefined"),
        (sdt.optimal_beta, (1,), "p_signal"),
        (sdt.optimal_beta, (0.5, 1, -1), "miss_cost"),
        (sdt.gaussian_roc, (1.2, 1), "false_alarm_rate"),
    ],
)
def test_bad_input_names_its_cause(function, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        function(*arguments)


def test_the_import_is_light():
    heavy = "{'scipy.stats', 'scipy.optimize', 'pandas', 'matplotlib', 'numba'}"
    code = f"import sys, evosdt.sdt; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
