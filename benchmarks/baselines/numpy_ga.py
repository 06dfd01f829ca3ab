#!/usr/bin/env python
"""The same GA as jax_ga.py in straightforward vectorised NumPy (a speed baseline)."""

import argparse
import statistics
import time

import numpy as np

ISLANDS, POP, ELITE, LIFE, MIGRATE, MUTATION, NONFOOD = 10, 20, 5, 500, 200, 0.05, -3.0
PRNGS = {"pcg64": np.random.PCG64, "sfc64": np.random.SFC64, "philox": np.random.Philox}
f32 = np.float32


def fitness(pop, x, value, H):
    """pop[..., 5H+2], x[..., 2, LIFE], value[2] -> fitness[...]."""
    lead = pop.shape[:-1]
    w = 5 * pop[..., : 2 * H].reshape(*lead, 2, H).swapaxes(-1, -2)
    h = np.ascontiguousarray(w) @ x
    h += 5 * pop[..., 2 * H : 3 * H, None]
    np.tanh(h, out=h)
    eat = pop[..., 3 * H : 5 * H].reshape(*lead, 2, H) @ h > -pop[..., 5 * H :, None]
    hits = (eat & (x >= -0.3) & (x < 0.3)).sum(-1, dtype=np.int16)
    return hits @ value + NONFOOD * (eat.sum(-1, dtype=np.int16) - hits).sum(-1)


def simulate(a):
    rng = np.random.Generator(PRNGS.get(a.prng, np.random.PCG64)(a.seed))
    R, G, kids = a.runs, 5 * a.hidden + 2, POP - ELITE

    def signed(*shape):
        x = rng.random(shape, dtype=f32)
        x *= 2
        x -= 1
        return x

    wheel = np.repeat(np.arange(POP), np.arange(POP, 0, -1))  # 210 slots, 20 of them for the best
    run, isl = np.arange(R)[:, None, None], np.arange(ISLANDS)[None, :, None]
    pop, mean = signed(R, ISLANDS, POP, G), np.empty((R, a.generations))
    for g in range(a.generations):
        value = np.array([a.left, a.right] if g < a.generations // 2 else [a.right, a.left])
        x = signed(R, 1, 1, 2, LIFE) if a.stimuli == "shared" else signed(R, ISLANDS, POP, 2, LIFE)
        fit = fitness(pop, x, value, a.hidden)
        mean[:, g] = fit.mean((1, 2))
        pop = pop[run, isl, np.argsort(-fit, axis=-1, kind="stable")]
        mum, dad = pop[run, isl, wheel[rng.integers(wheel.size, size=(2, R, ISLANDS, kids))]]
        child = np.where(rng.random(mum.shape, dtype=f32) < 0.5, mum, dad)
        mutate = rng.random(mum.shape, dtype=f32) < MUTATION
        child[mutate] = signed(np.count_nonzero(mutate))
        pop[:, :, ELITE:] = child
        if (g + 1) % MIGRATE == 0:
            for r in range(R):
                pop[r, :, 0] = pop[r, rng.permutation(ISLANDS), 0]
    return pop, mean


def main():
    p = argparse.ArgumentParser(description=__doc__)
    p.add_argument("--hidden", type=int, default=8, choices=(2, 8))
    p.add_argument("--runs", type=int, default=1)
    p.add_argument("--stimuli", default="animal", choices=("animal", "shared"))
    p.add_argument(
        "--prng",
        default="pcg64",
        choices=(*PRNGS, "threefry", "rbg"),
        help="NumPy has no threefry or rbg: those two names mean pcg64",
    )
    p.add_argument("--generations", type=int, default=400)
    p.add_argument("--repeats", type=int, default=3)
    p.add_argument("--left", type=float, default=9.0)
    p.add_argument("--right", type=float, default=3.0)
    p.add_argument("--seed", type=int, default=0)
    a = p.parse_args()
    if min(a.runs, a.repeats) < 1 or a.generations < 2:
        p.error("--runs and --repeats must be positive, --generations at least 2")
    wall, cpu = [], []
    for _ in range(a.repeats):
        t, c = time.perf_counter(), time.process_time()
        _, mean = simulate(a)
        wall.append(time.perf_counter() - t)
        cpu.append(time.process_time() - c)
    best = min(wall)
    print(
        f"numpy H={a.hidden} runs={a.runs} {a.stimuli} {a.prng if a.prng in PRNGS else 'pcg64'}: "
        f"{a.generations / best:.0f} gen/s per run (median {a.generations / statistics.median(wall):.0f}), "
        f"{a.runs * a.generations / best:.0f} all runs, {a.runs * a.generations / min(cpu):.0f} per CPU-s; "
        f"fitness {mean[:, 0].mean():.0f} -> {mean[:, a.generations // 2 - 1].mean():.0f} at half way"
    )


if __name__ == "__main__":
    main()
