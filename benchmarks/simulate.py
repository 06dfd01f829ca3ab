"""Print the seconds a generation of `evosdt simulate`: python benchmarks/simulate.py GENERATIONS ARGUMENTS...

Like the baselines, it takes the best of three in one process, because start-up varies by more than a small run takes.
A very short run is subtracted, which leaves the simulation with its recording and saving.
"""

import sys
import tempfile
import timeit
from pathlib import Path

from evosdt.cli import app


def seconds(generations: int, out: Path) -> float:
    arguments = ["simulate", *sys.argv[2:], f"--set=evolution.generations={generations}", f"--out={out}"]
    return min(timeit.repeat(lambda: app(arguments, standalone_mode=False), number=1, repeat=3))


with tempfile.TemporaryDirectory() as folder:
    lengths = 2, int(sys.argv[1])
    short, long = (seconds(length, Path(folder) / "run.npz") for length in lengths)
print((long - short) / (lengths[1] - lengths[0]))
