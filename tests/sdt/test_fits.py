import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.optimize import minimize
from scipy.special import ndtr, xlogy

from evosdt import sdt

# Bröder and Schütz (2009), experiment 3, summed over observers: the four counts under five priors.
BROEDER = np.array(
    [
        [145, 402, 868, 1490, 1861],
        [95, 198, 332, 310, 299],
        [170, 211, 275, 194, 94],
        [1990, 1589, 925, 406, 146],
    ]
)
HANLEY = [33, 6, 6, 11, 2], [3, 2, 2, 11, 33]  # Hanley and McNeil (1982)
CHAKRABORTY = [30, 19, 8, 2, 1], [5, 6, 5, 12, 22]  # the RJafroc book

quick = settings(derandomize=True, deadline=None, max_examples=40)
counts = st.sampled_from([0, 0, 1, 2, 5, 40])
tables = (
    st.lists(st.tuples(counts, counts, counts, counts), min_size=1, max_size=3)
    .map(np.transpose)
    .filter(lambda table: table[:2].any() and table[2:].any())
)


def log_likelihood(table, false_alarm_rate, hit_rate):
    return xlogy(table, [hit_rate, 1 - hit_rate, false_alarm_rate, 1 - false_alarm_rate]).sum()


def test_roc_fits_agree_with_glm_in_r():
    fit, rival = sdt.fit_roc(*BROEDER), sdt.fit_high_threshold(*BROEDER)
    assert_allclose([fit.dprime, fit.se, fit.g2, fit.df], [1.460121, 0.03089, 19.54883, 4], atol=1e-5)
    assert_allclose(fit.cutoffs, [1.373066, 1.13093, 0.806898, 0.497764, 0.358646], atol=1e-5)
    assert_allclose([rival.p, rival.g2, rival.df], [0.681556, 57.38963, 4], atol=1e-5)


@pytest.mark.parametrize(
    ("table", "equal", "expected"),
    [
        (HANLEY, True, [1.927019, 0.249196, 1, 0, -124.289498, 0.209881, 3]),
        (HANLEY, False, [2.323671, 0.50237, 1.40252, 0.302779, -123.648553, 0.169768, 2]),
        (CHAKRABORTY, True, [1.67211, 0.235775, 1, 0, -143.362164, 0.08285, 3]),
        (CHAKRABORTY, False, [2.173607, 0.438074, 1.646109, 0.256382, -141.435446, 0.007679, 2]),
    ],
)
def test_rating_fits_agree_with_clm_of_the_r_package_ordinal(table, equal, expected):
    fit = sdt.fit_ratings(*table, equal_variance=equal)
    found = [fit.dprime, fit.se, fit.sigma, fit.se_log_sigma, fit.log_likelihood, fit.cutoffs[0], fit.df]
    assert_allclose(found, expected, atol=1e-5)


def test_one_condition_is_the_textbook_formula():
    fit = sdt.fit_roc(20, 5, 10, 15)
    assert (fit.g2, fit.df) == (0, 0)
    assert_allclose([fit.dprime, fit.se], [sdt.dprime(20, 5, 10, 15), sdt.dprime_se(20, 5, 10, 15)])


def test_unequal_variance_is_recovered_from_expected_counts():
    f, h = sdt.roc_point(1.7, [-0.5, 0.4, 1.1, 2], sigma=1.4)
    fit = sdt.fit_roc(90 * h, 90 * (1 - h), 70 * f, 70 * (1 - f), equal_variance=False)
    assert_allclose([fit.dprime, fit.sigma, fit.g2, fit.df], [1.7, 1.4, 0, 2], atol=1e-7)


def test_intensities_share_their_noise_trials():
    cutoffs, dprimes = np.array([0.0, 0.8, 1.5]), np.array([0.5, 1.0, 2.5])
    f, h = ndtr(-cutoffs), ndtr(dprimes - cutoffs[:, None])
    fit = sdt.fit_intensities(50 * h, 50 * (1 - h), 80 * f, 80 * (1 - f))
    assert_allclose([fit.dprime, fit.cutoffs], [dprimes, cutoffs], atol=1e-7)
    assert fit.df == 6


def test_a_perfect_intensity_does_not_lose_the_other():
    fit = sdt.fit_intensities([[20, 25]], [[5, 0]], [10], [15])
    assert_allclose(fit.dprime, [sdt.dprime(20, 5, 10, 15), np.inf])
    assert fit.finite.tolist() == [True, False]


def test_a_condition_with_one_answer_has_an_infinite_cutoff_and_no_say():
    fit = sdt.fit_roc([20, 0, 9, 0], [5, 9, 0, 0], [10, 0, 4, 0], [15, 4, 0, 0])
    assert fit.dprime == pytest.approx(sdt.dprime(20, 5, 10, 15))
    assert_allclose(fit.cutoffs, [0.253347, np.inf, -np.inf, np.nan], atol=1e-6)


@quick
@given(tables)
def test_a_fit_is_flagged_or_cannot_be_bettered(table):
    fit = sdt.fit_rocs(*table)
    assert fit.finite == ((table[1] * table[2]).any() and (table[0] * table[3]).any())
    if fit.finite:
        start, bounds = np.zeros(1 + table.shape[1]), [(-3, 3)] + [(-5, 5)] * table.shape[1]
        best = minimize(lambda x: -log_likelihood(table, *sdt.roc_point(x[0], x[1:])), start, bounds=bounds)
        reached = log_likelihood(table, *sdt.roc_point(fit.dprime, np.nan_to_num(fit.cutoffs)))
        assert reached == pytest.approx(fit.log_likelihood)
        assert reached >= -best.fun - 1e-9


@quick
@given(tables)
def test_the_threshold_fit_cannot_be_bettered(table):
    fit, size = sdt.fit_high_threshold(*table), 1 + table.shape[1]

    def height(p, guess):
        return log_likelihood(table, guess, sdt.high_threshold_roc(guess, p))

    best = minimize(lambda x: -height(x[0], x[1:]), np.full(size, 0.5), bounds=[(1e-6, 1 - 1e-6)] * size)
    assert height(fit.p, fit.guess_rates) == pytest.approx(fit.log_likelihood, abs=1e-9)
    assert fit.log_likelihood >= -best.fun - 1e-9


@pytest.mark.parametrize("equal", [True, False])
def test_a_batch_equals_its_members(equal):
    batch = np.random.default_rng(1).poisson(BROEDER[:, None, None] / 10, (4, 2, 3, 5))
    batch[1, 0, 0] = 0  # no misses
    fits = sdt.fit_rocs(*batch, equal_variance=equal)
    assert fits.finite.tolist() == [[False, True, True], [True] * 3]
    assert fits.dprime[0, 0] == np.inf
    assert fits.dprime[1, 2] == pytest.approx(sdt.fit_roc(*batch[:, 1, 2], equal_variance=equal).dprime)


def test_unused_ratings_change_nothing():
    padded = sdt.fit_ratings(*(np.insert(row, [0, 2], 0) for row in HANLEY))
    plain = sdt.fit_ratings(*HANLEY)
    assert_allclose([padded.dprime, padded.g2, padded.df], [plain.dprime, plain.g2, plain.df])
    assert_allclose(padded.cutoffs, [-np.inf, *plain.cutoffs[[0, 1, 1, 2, 3]]])


def test_threshold_ratings():
    exact = sdt.fit_high_threshold_ratings([50, 30, 20], [25, 15, 60])
    assert_allclose([exact.p, exact.g2, exact.df, *exact.guess_rates], [0.5, 0, 1, 0.5, 0.3, 0.2], atol=1e-9)
    assert sdt.fit_high_threshold_ratings(*CHAKRABORTY).g2 > sdt.fit_ratings(*CHAKRABORTY).g2


@pytest.mark.parametrize(
    ("function", "arguments", "cause"),
    [
        (sdt.fit_roc, ([18, 9], [0, 9], [3, 0], [15, 18]), "no upper bound"),
        (sdt.fit_roc, (0, 5, 3, 2), "no lower bound"),
        (sdt.fit_roc, (0, 356, 0, 51), "do not determine d′"),
        (sdt.fit_roc, (20, 5, 10, 15, False), "both d′ and σ"),
        (sdt.fit_roc, ([20, 10], [5, 15], [10, 10], [15, 15], False), "both d′ and σ"),
        (sdt.fit_ratings, ([9, 3, 0], [0, 3, 9]), "no signal was rated below"),
        (sdt.fit_ratings, ([9, 3], [3, 9], False), "three categories"),
        (sdt.fit_ratings, ([5, 5, 5], [5, 0, 9], False), "both d′ and σ"),
        (sdt.fit_ratings, ([5, 5, 5], [0, 5, 9], False), "both d′ and σ"),
        (sdt.fit_ratings, ([0, 5, 0], [3, 5, 9], False), "both d′ and σ"),
    ],
)
def test_no_finite_fit_is_an_error(function, arguments, cause):
    with pytest.raises(sdt.NoFiniteFit, match=cause):
        function(*arguments)


def test_counts_of_unequal_length_are_refused():
    with pytest.raises(ValueError, match="equally long"):
        sdt.fit_roc([1, 2], [1, 2], [1], [1, 2])
    with pytest.raises(ValueError, match="equally long"):
        sdt.fit_ratings([1, 2, 3], [1, 2])
