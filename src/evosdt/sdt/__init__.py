"""Signal detection theory on NumPy and SciPy alone. Formulas broadcast; bad input raises a ValueError."""

from evosdt.sdt.empirical import empirical_forced_choice, empirical_roc, empirical_roc_area
from evosdt.sdt.forced_choice import forced_choice_dprime, forced_choice_pc, forced_choice_se
from evosdt.sdt.likelihood import Fit, NoFiniteFit
from evosdt.sdt.rating_fit import fit_ratings
from evosdt.sdt.roc_fit import fit_intensities, fit_roc, fit_rocs
from evosdt.sdt.theory import (
    chance_corrected,
    gaussian_roc,
    high_threshold_pc,
    high_threshold_roc,
    jittered_dprime,
    optimal_beta,
    optimal_cutoff,
    roc_area,
    roc_point,
)
from evosdt.sdt.threshold_fit import ThresholdFit, fit_high_threshold, fit_high_threshold_ratings
from evosdt.sdt.yes_no import (
    Correction,
    beta,
    corrected_rate,
    criterion,
    criterion_se,
    cutoff,
    dprime,
    dprime_se,
    needs_correction,
    uninformative,
)

__all__ = [
    "Correction",
    "Fit",
    "NoFiniteFit",
    "ThresholdFit",
    "beta",
    "chance_corrected",
    "corrected_rate",
    "criterion",
    "criterion_se",
    "cutoff",
    "dprime",
    "dprime_se",
    "empirical_forced_choice",
    "empirical_roc",
    "empirical_roc_area",
    "fit_high_threshold",
    "fit_high_threshold_ratings",
    "fit_intensities",
    "fit_ratings",
    "fit_roc",
    "fit_rocs",
    "forced_choice_dprime",
    "forced_choice_pc",
    "forced_choice_se",
    "gaussian_roc",
    "high_threshold_pc",
    "high_threshold_roc",
    "jittered_dprime",
    "needs_correction",
    "optimal_beta",
    "optimal_cutoff",
    "roc_area",
    "roc_point",
    "uninformative",
]
