#!/usr/bin/env python
"""The GA of Feher da Silva, Caticha & Baldo in plain JAX (a speed baseline).

10 islands x 20 animals, 500 fresh stimulus pairs per animal per generation, float32,
5 elites (re-evaluated), linear rank selection (selfing allowed), uniform crossover,
per-gene reset mutation .05, the champions permuted among islands every 200 generations,
food values swapped half way. Only the sign of an output matters, so its tanh is skipped.
No d' is computed in the timed region.

Genome of 5H+2 genes: wL[H] wR[H] b[H] vL[H] vR[H] cL cR.
"""

import argparse
import os
import statistics
import time

ISLANDS, POP, ELITE, LIFE, MIGRATE, MUTATION, NONFOOD = 10, 20, 5, 500, 200, 0.05, -3.0


def parse(argv=None):
    p = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    p.add_argument("--hidden", type=int, default=8, choices=(2, 8))
    p.add_argument("--runs", type=int, default=1, help="replicate runs vmapped together")
    p.add_argument("--stimuli", default="animal", choices=("animal", "shared"))
    p.add_argument(
        "--prng",
        default="threefry",
        choices=("threefry", "rbg", "unsafe_rbg", "hash"),
        help="hash: a hand-written 32-bit counter hash that XLA can fuse (not a JAX PRNG); "
        "with shared stimuli threefry is faster",
    )
    p.add_argument("--layout", default="unrolled", choices=("unrolled", "broadcast", "matmul", "matmul_t"))
    p.add_argument("--count", default="fold", choices=("sum", "dot", "fold"), help="how the 500 pay-offs are added")
    p.add_argument(
        "--pad", type=int, default=512, choices=(500, 512), help="512: no SIMD tail; the extra 12 pairs are masked out"
    )
    p.add_argument("--generations", type=int, default=400, help="a multiple of 200")
    p.add_argument("--repeats", type=int, default=3)
    p.add_argument("--left", type=float, default=9.0)
    p.add_argument("--right", type=float, default=3.0)
    p.add_argument("--seed", type=int, default=0)
    p.add_argument("--vector-width", type=int, default=512, choices=(256, 512), help="XLA CPU flag")
    p.add_argument("--devices", type=int, default=1, help="split the runs over this many CPU devices (pmap)")
    a = p.parse_args(argv)
    if a.generations <= 0 or a.generations % MIGRATE:
        p.error("--generations must be a positive multiple of 200")
    if min(a.runs, a.devices, a.repeats) < 1 or a.runs % a.devices:
        p.error("--runs must be a positive multiple of --devices, and --repeats positive")
    return a


def build(a):
    """Return (simulate, fitness): simulate(keys[runs]) -> genomes, mean fitness per generation."""
    import jax
    import jax.numpy as jnp
    from jax import lax, random

    H, G, KIDS = a.hidden, 5 * a.hidden + 2, POP - ELITE
    f32, u32 = jnp.float32, jnp.uint32
    rank_cdf = jnp.cumsum(jnp.arange(POP, 0, -1))[:-1].astype(f32)  # best first: 20, 39, 57, ...

    def mix(x):  # multiply-xorshift finaliser
        x = (x ^ (x >> 16)) * u32(0x85EBCA6B)
        x = (x ^ (x >> 13)) * u32(0xC2B2AE35)
        return x ^ (x >> 16)

    def bits(key, stream, shape):
        """key is a JAX key, or for --prng hash uint32[8]: two words for each stream."""
        if a.prng != "hash":
            return random.bits(key[stream], shape, u32)
        n = 1
        for s in shape:
            n *= s
        return mix(mix(lax.iota(u32, n).reshape(shape) + key[2 * stream]) ^ key[2 * stream + 1])

    def signed(b):  # top 24 bits -> [-1, 1)
        return (lax.bitcast_convert_type(b, jnp.int32) >> 8).astype(f32) * f32(2.0**-23)

    def fitness(g, xl, xr, value):
        """One animal: g[G], xl[pad], xr[pad], value[2]."""
        wl, wr, b = (5 * g[i * H : (i + 1) * H] for i in range(3))
        v, c = g[3 * H : 5 * H].reshape(2, H), g[5 * H :]
        if a.layout == "unrolled":  # purely element-wise, time on the SIMD axis
            ol, orr = c[0], c[1]
            for j in range(H):
                h = jnp.tanh(b[j] + wl[j] * xl + wr[j] * xr)
                ol, orr = ol + v[0, j] * h, orr + v[1, j] * h
        elif a.layout == "broadcast":
            h = jnp.tanh(b[:, None] + wl[:, None] * xl + wr[:, None] * xr)
            ol, orr = (v[:, :, None] * h).sum(1) + c[:, None]
        elif a.layout == "matmul":  # the textbook MLP
            h = jnp.tanh(jnp.stack([xl, xr], 1) @ jnp.stack([wl, wr]) + b)
            ol, orr = (h @ v.T + c).T
        else:
            h = jnp.tanh(jnp.stack([wl, wr], 1) @ jnp.stack([xl, xr]) + b[:, None])
            ol, orr = v @ h + c[:, None]

        def pay(o, x, val):
            return jnp.where(o > 0, jnp.where((x >= -0.3) & (x < 0.3), val, NONFOOD), 0.0)

        gain = pay(ol, xl, value[0]) + pay(orr, xr, value[1])
        live = jnp.arange(a.pad) < LIFE
        if a.count == "dot":
            return gain @ live.astype(f32)
        gain = jnp.where(live, gain, 0.0)
        if a.count == "fold":  # asks XLA to keep the element-wise kernel apart from the sum
            return lax.optimization_barrier(gain).sum()
        return gain.sum()

    def evaluate(pop, key, value):
        shared = a.stimuli == "shared"
        shape = (a.pad,) if shared else (ISLANDS * POP, a.pad)
        xl, xr = signed(bits(key, 0, shape)), signed(bits(key, 1, shape))
        ax = None if shared else 0
        return jax.vmap(fitness, (0, ax, ax, None))(pop.reshape(-1, G), xl, xr, value).reshape(ISLANDS, POP)

    def order(fit):  # best first, stable; 20x20 comparisons beat XLA's sort at this size
        i = jnp.arange(POP)
        x, y = fit[:, :, None], fit[:, None, :]
        place = ((y > x) | ((y == x) & (i[None, :] < i[:, None]))).sum(-1)
        return ((place[:, None, :] == i[None, :, None]) * i).sum(-1)

    def generation(pop, xs):
        key, value = xs
        fit = evaluate(pop, key, value)
        ranked = jnp.take_along_axis(pop, order(fit)[:, :, None], 1, mode="promise_in_bounds")
        r = bits(key, 2, (2, ISLANDS, KIDS, G + 1))  # column G picks the two parents
        u = (r[..., G] >> 8).astype(f32) * f32(POP * (POP + 1) / 2 * 2.0**-24)
        parent = (u[..., None] >= rank_cdf).sum(-1)
        mum, dad = (jnp.take_along_axis(ranked, p[:, :, None], 1, mode="promise_in_bounds") for p in parent)
        dice, fresh = r[0, ..., :G], r[1, ..., :G]
        kids = jnp.where(dice & 1, mum, dad)
        kids = jnp.where(dice < u32(int(MUTATION * 2**32)), signed(fresh), kids)
        return jnp.concatenate([ranked[:, :ELITE], kids], 1), fit.mean()

    def epoch(pop, xs):
        key, first = xs
        k_gen, k_mig = random.split(key)
        keys = random.bits(k_gen, (MIGRATE, 8), u32) if a.prng == "hash" else random.split(k_gen, (MIGRATE, 3))
        early = (first + jnp.arange(MIGRATE) < a.generations // 2)[:, None]
        values = jnp.where(early, jnp.array([a.left, a.right], f32), jnp.array([a.right, a.left], f32))
        pop, mean = lax.scan(generation, pop, (keys, values))
        return pop.at[:, 0].set(pop[random.permutation(k_mig, ISLANDS), 0]), mean

    def run(key):
        k0, k1 = random.split(key)
        pop = random.uniform(k0, (ISLANDS, POP, G), f32, -1, 1)
        n = a.generations // MIGRATE
        pop, mean = lax.scan(epoch, pop, (random.split(k1, n), jnp.arange(n) * MIGRATE))
        return pop, mean.reshape(-1)

    def simulate(keys):
        if keys.shape[0] == 1:
            return jax.tree.map(lambda x: x[None], run(keys[0]))
        return jax.vmap(run)(keys)

    return simulate, fitness


def main():
    a = parse()
    os.environ["XLA_FLAGS"] = (
        f"--xla_cpu_prefer_vector_width={a.vector_width} "
        f"--xla_force_host_platform_device_count={a.devices} " + os.environ.get("XLA_FLAGS", "")
    )
    import jax

    jax.config.update("jax_threefry_partitionable", False)  # the older mode uses both output words: faster
    impl = "threefry2x32" if a.prng in ("threefry", "hash") else a.prng
    keys = jax.random.split(jax.random.key(a.seed, impl=impl), a.runs)
    simulate, _ = build(a)
    t = time.perf_counter()
    if a.devices > 1:
        keys = keys.reshape(a.devices, -1)
        f = jax.pmap(simulate).lower(keys).compile()
    else:
        f = jax.jit(simulate).lower(keys).compile()
    compile_s = time.perf_counter() - t
    wall, cpu = [], []
    for _ in range(a.repeats):
        t, c = time.perf_counter(), time.process_time()
        _, mean = jax.block_until_ready(f(keys))
        wall.append(time.perf_counter() - t)
        cpu.append(time.process_time() - c)
    best, mean = min(wall), mean.reshape(a.runs, -1)
    print(
        f"jax/{jax.default_backend()} H={a.hidden} runs={a.runs} {a.stimuli} {a.prng} {a.layout} "
        f"{a.count} w{a.vector_width}: "
        f"{a.generations / best:.0f} gen/s per run (median {a.generations / statistics.median(wall):.0f}), "
        f"{a.runs * a.generations / best:.0f} all runs, {a.runs * a.generations / min(cpu):.0f} per CPU-s; "
        f"compile {compile_s:.1f} s; "
        f"fitness {mean[:, 0].mean():.0f} -> {mean[:, a.generations // 2 - 1].mean():.0f} at half way"
    )


if __name__ == "__main__":
    main()
