"""The engine beside hand-tuned JAX, NumPy and its own plain form, and on shapes that it was not tuned to."""

import re
import sys
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from statistics import mean

import numpy as np
from peak import operations_a_generation, vector_peak
from timing import print_table, seconds_a_generation, timed

BASELINES = Path(__file__).parent / "baselines"
GENERATIONS, SIZES, VALUES = 40_000, (2, 8), ("6-6", "9-3", "11-1")
ROUNDS = 2
# The baselines' fastest settings.
SETTINGS = {"shared": ("--stimuli", "shared"), "per_animal": ("--stimuli", "animal", "--prng", "hash")}
AVX2 = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "", "XLA_FLAGS": "--xla_cpu_max_isa=AVX2"}
SHAPES = [
    *({"hidden": hidden} for hidden in (1, 3, 5, 16, 64)),
    *({"lifetime": lifetime} for lifetime in (37, 5000)),
    *({"island_size": size} for size in (7, 200)),
]


def _baseline(script: str, hidden: int, *options: object, env: dict[str, str] | None = None) -> float:
    """Seconds a generation, by the script's own best of three, which leaves out compilation."""
    output = timed(sys.executable, BASELINES / script, "--hidden", hidden, *options, env=env).output
    return 1 / float(re.findall(r"(\d+) gen/s per run", output)[0])


def _side_by_side(
    stimuli: str, jax_options: tuple[object, ...], env: dict[str, str] | None = None
) -> list[list[float]]:
    """Seconds a generation of JAX and of ours, for each size. Ours is the mean over the paper's pairs of values.

    The two take turns, and each keeps its best time, so that a busy spell of the machine favours neither.
    """
    times = np.empty((ROUNDS, len(SIZES), 1 + len(VALUES)))
    for turn, (index, hidden) in product(range(ROUNDS), enumerate(SIZES)):
        times[turn, index] = [
            _baseline("jax_ga.py", hidden, *SETTINGS[stimuli], *jax_options, env=env),
            *(seconds_a_generation(f"{hidden}-{values}", GENERATIONS, stimuli=stimuli, env=env) for values in VALUES),
        ]
    best = times.min(axis=0)
    return [best[:, 0].tolist(), best[:, 1:].mean(axis=1).tolist()]


def _row(stimuli: str, name: str, times: list[float], jax: list[float], share: str = "") -> list[str]:
    return [f"`{stimuli}`", name, *(f"{1e6 * each:,.1f}" for each in times), f"{sum(jax) / sum(times):.3g}×", share]


def _ratios() -> Iterator[list[str]]:
    peak = vector_peak()
    for stimuli, settings in SETTINGS.items():
        jax, ours = _side_by_side(stimuli, ("--generations", 10_000))
        work = sum(mean(operations_a_generation(f"{size}-{values}", stimuli) for values in VALUES) for size in SIZES)
        yield _row(stimuli, "JAX", jax, jax)
        yield _row(stimuli, "**evosdt**", ours, jax, f"{work / sum(ours) / peak:.0%} of {peak / 1e9:.1f} G/s")
        numpy = [_baseline("numpy_ga.py", hidden, *settings[:2], "--generations", 1000) for hidden in SIZES]
        yield _row(stimuli, "NumPy", numpy, jax)
        plain = [seconds_a_generation(f"{hidden}-9-3", 100, "--engine=plain", stimuli=stimuli) for hidden in SIZES]
        yield _row(stimuli, "evosdt, `plain`", plain, jax)
        jax, ours = _side_by_side(stimuli, ("--generations", 5000, "--vector-width", 256), AVX2)
        yield _row(stimuli, "JAX, AVX2", jax, jax)
        yield _row(stimuli, "**evosdt, AVX2**", ours, jax)


def ratios() -> None:
    header = ("Stimuli", "Program", "2 hidden", "8 hidden", "Speed against JAX", "Share of the vector peak")
    print_table("Microseconds a generation, on one core", header, _ratios())


def _cost(stimuli: str, hidden: int = 8, lifetime: int = 500, island_size: int = 20) -> float:
    """Seconds a hidden node and trial, in a run of about as many node-trials as one of the paper's."""
    node_trials = hidden * lifetime * island_size * 10
    generations = min(GENERATIONS, GENERATIONS * 800_000 // node_trials)
    shape = {"stimuli": stimuli, "lifetime": lifetime, "island_size": island_size}
    return seconds_a_generation(f"{hidden}-9-3", generations, **shape) / node_trials


def shapes() -> None:
    def rows() -> Iterator[list[str]]:
        for shape in [*({"hidden": hidden} for hidden in SIZES), *SHAPES]:
            ((key, value),) = shape.items()
            yield [f"{key} {value:,}", *(f"{1e12 * _cost(stimuli, **shape):.0f}" for stimuli in SETTINGS)]

    title = "Picoseconds a hidden node and trial. The first two rows are the paper's; the rest change 8-9-3"
    print_table(title, ("Shape", "`shared`", "`per_animal`"), rows())
