"""Running commands against the clock, and printing what was found."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

EVOSDT = (sys.executable, "-m", "evosdt")


class Timed(NamedTuple):
    seconds: float
    megabytes: float  # the peak memory of the largest process
    output: str


def timed(*command: object, cores: int = 1, env: Mapping[str, str] | None = None, cwd: Path | None = None) -> Timed:
    """Run a command, pinned to so many cores. Needs Linux."""
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    with tempfile.TemporaryFile("w+") as log:
        start = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)),
            stdout=log,
            stderr=log,
            cwd=cwd,
            env=os.environ | dict(env or {}),
            preexec_fn=lambda: os.sched_setaffinity(0, allowed),
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds, process.returncode = time.perf_counter() - start, status
        log.seek(0)
        if status:
            sys.exit(f"{command} failed:\n{log.read()}")
        return Timed(seconds, usage.ru_maxrss / 1024, log.read())


def seconds_a_generation(
    name: str, generations: int, *options: str, env: Mapping[str, str] | None = None, **evolution: object
) -> float:
    """Of `evosdt simulate` on one core."""
    settings = [f"--set=evolution.{key}={value}" for key, value in evolution.items()]
    script = Path(__file__).with_name("simulate.py")
    return float(timed(sys.executable, script, generations, name, *settings, *options, env=env).output.split()[-1])


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """As Markdown, a row at a time."""
    print(f"\n{title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
