"""Hits and false alarms of animals on a list of stimuli: the one job in which the two engines differ.

The plain engine evaluates `network.output_sums` on every trial. The fast one evaluates a block of trials
in float32, and hands the plain function only those whose sum lies within its error bound of zero.
"""

from typing import Any, NamedTuple

import numpy as np

from evosdt.evolution import network
from evosdt.evolution.lanes import (
    BLOCK,
    bit_count,
    bits,
    entry_point,
    fill,
    kernel,
    load,
    low_bits,
    magnitude,
    padded,
    store,
)
from evosdt.evolution.model import Model
from evosdt.evolution.sharing import Catalogue, find_genome, find_node
from evosdt.evolution.stimuli import Stimuli

TANH_ERROR = 5.2e-5  # of `rough_tanh`, its own rounding included; a test tries every float32
_ROUNDING = 2.0**-24  # the relative error of one float32 operation
_GROUP_NODES = 800  # about a fifth of these are distinct, and their outputs on a block fit the L1 cache

_output_sums = kernel(network.output_sums)


class Counter(NamedTuple):
    """Which engine counts, and the fast one's scratch space for a group of animals."""

    plain: bool
    genomes: Catalogue
    nodes: Catalogue
    twin: np.ndarray  # [animal]: the number of its distinct genome
    wiring: np.ndarray  # [genome, hidden]: the numbers of its distinct nodes
    bound: np.ndarray  # [genome]: how far a float32 sum can be from the plain one
    tallies: np.ndarray  # [genome, side, (hits, false alarms)]
    weights: np.ndarray  # [node, 3], times the gain
    outputs: np.ndarray  # [node, lane], on the current block

    @classmethod
    def blank(cls, model: Model, plain: bool) -> "Counter":
        group = max(_GROUP_NODES // model.hidden, model.island_size)
        nodes = group * model.hidden
        return cls(
            plain,
            Catalogue.blank(group),
            Catalogue.blank(nodes),
            twin=np.zeros(group, np.uint32),
            wiring=np.zeros((group, model.hidden), np.uint32),
            bound=np.zeros(group, np.float32),
            tallies=np.zeros((group, 2, 2), np.int64),
            weights=np.zeros((nodes, 3), np.float32),
            outputs=padded((nodes, BLOCK), np.float32),
        )


@kernel
def rough_tanh(z: Any) -> Any:
    """The minimax 5/4 rational approximation on [-5, 5], level beyond."""
    z = min(max(z, -5.0), 5.0)
    square = z * z
    return z * (0.05181853 + (75.0042 + 6.2668445 * square) / (79.119055 + square * (34.377551 + square)))


@kernel
def _error_bound(genome: np.ndarray, model: Model) -> float:
    """How far either float32 output sum can be from the plain one, on any stimuli."""
    # Each term of a node's argument is rounded at most five times, and tanh's slope is at most 1.
    argument = model.gain * model.gene_limit * (1 + 2 * model.stimulus_limit)
    node_error = TANH_ERROR + 6 * _ROUNDING * argument
    sum_error = (model.hidden + 3) * _ROUNDING
    left, right = np.float32(0), np.float32(0)
    for gene in range(3 * model.hidden, 4 * model.hidden + 1):
        left += abs(genome[np.uint64(gene)])
        right += abs(genome[np.uint64(gene + model.hidden + 1)])
    return 1.001 * max(left, right) * (node_error + sum_error)


@kernel
def _catalogue(genomes: np.ndarray, model: Model, counter: Counter) -> tuple[int, int]:
    """Number a group's distinct genomes and nodes, and return how many there are of each."""
    length = genomes.shape[1]
    genes = genomes.reshape(-1)
    words = genes.view(np.uint32)
    distinct = nodes = 0
    for animal in range(len(genomes)):
        number = find_genome(counter.genomes, distinct, words, animal * length, length)
        counter.twin[animal] = number
        distinct += number == distinct
    for genome in range(distinct):
        start = counter.genomes.starts[genome]
        for node in range(model.hidden):
            number = find_node(counter.nodes, nodes, words, start + 3 * node, 3)
            counter.wiring[genome, node] = number
            nodes += number == nodes
        counter.bound[genome] = _error_bound(genes[start:], model)
        counter.tallies[genome] = 0
    for node in range(nodes):
        for gene in range(3):
            counter.weights[node, gene] = model.gain * genes[np.uint64(counter.nodes.starts[node] + gene)]
    return distinct, nodes


@entry_point
def _decide_plainly(
    genome: np.ndarray, gain: float, stimuli: Stimuli, block: int, trials: np.uint64
) -> tuple[np.uint64, np.uint64]:
    """Which of a block's `trials` the animal eats on each side, one bit a trial."""
    eats_left = eats_right = np.uint64(0)
    while trials:
        rest = trials & (trials - np.uint64(1))
        bit, trials = trials ^ rest, rest
        lane = bit_count(bit - np.uint64(1))
        left = stimuli.rounded[block, 0, lane] + stimuli.residue[block, 0, lane]
        right = stimuli.rounded[block, 1, lane] + stimuli.residue[block, 1, lane]
        left_sum, right_sum = _output_sums(genome, left, right, gain)
        eats_left |= bit * np.uint64(left_sum > 0)
        eats_right |= bit * np.uint64(right_sum > 0)
    return eats_left, eats_right


@kernel
def _tally(tallies: np.ndarray, left: np.uint64, right: np.uint64, stimuli: Stimuli, block: int) -> None:
    for side, eaten in ((0, left), (1, right)):
        food = stimuli.food[block, side]
        tallies[side, 0] += bit_count(eaten & food)
        tallies[side, 1] += bit_count(eaten & ~food)


@kernel
def _trials_in(stimuli: Stimuli, block: int) -> np.uint64:
    return low_bits(min(stimuli.trials - block * BLOCK, BLOCK))


@kernel
def _rough_sums(genome: np.ndarray, wiring: np.ndarray, outputs: np.ndarray) -> tuple[Any, Any]:
    """Both output sums on a block, from the outputs of the genome's hidden nodes."""
    to_left, to_right = np.uint64(3 * len(wiring)), np.uint64(4 * len(wiring) + 1)
    left, right = fill(genome[to_left], BLOCK), fill(genome[to_right], BLOCK)
    for node in range(len(wiring)):
        output = load(outputs, (wiring[node], 0), BLOCK)
        left = left + genome[to_left + np.uint64(node + 1)] * output
        right = right + genome[to_right + np.uint64(node + 1)] * output
    return left, right


@kernel
def _count_group(
    genomes: np.ndarray, stimuli: Stimuli, model: Model, counter: Counter, counts: np.ndarray
) -> None:
    distinct, nodes = _catalogue(genomes, model, counter)
    genes, weights = genomes.reshape(-1), counter.weights
    for block in range(len(stimuli.food)):
        left, right = load(stimuli.rounded, (block, 0, 0), BLOCK), load(stimuli.rounded, (block, 1, 0), BLOCK)
        for node in range(nodes):
            argument = weights[node, 0] + weights[node, 1] * left + weights[node, 2] * right
            store(counter.outputs, (node, 0), rough_tanh(argument))
        trials = _trials_in(stimuli, block)
        for number in range(distinct):
            start = counter.genomes.starts[number]
            genome = genes[start : start + genomes.shape[1]]
            left_sum, right_sum = _rough_sums(genome, counter.wiring[number], counter.outputs)
            eats_left, eats_right = bits(left_sum > 0) & trials, bits(right_sum > 0) & trials
            doubtful = bits(min(magnitude(left_sum), magnitude(right_sum)) < counter.bound[number]) & trials
            if doubtful:
                plain_left, plain_right = _decide_plainly(genome, model.gain, stimuli, block, doubtful)
                eats_left = eats_left & ~doubtful | plain_left
                eats_right = eats_right & ~doubtful | plain_right
            _tally(counter.tallies[number], eats_left, eats_right, stimuli, block)
    for animal in range(len(genomes)):
        store(counts, (animal, 0, 0), load(counter.tallies, (counter.twin[animal], 0, 0), 4))


@kernel
def _count_plainly(genomes: np.ndarray, stimuli: Stimuli, model: Model, counts: np.ndarray) -> None:
    for animal in range(len(genomes)):
        counts[animal] = 0
        for block in range(len(stimuli.food)):
            left, right = _decide_plainly(
                genomes[animal], model.gain, stimuli, block, _trials_in(stimuli, block)
            )
            _tally(counts[animal], left, right, stimuli, block)


@entry_point
def count(genomes: np.ndarray, stimuli: Stimuli, model: Model, counter: Counter, counts: np.ndarray) -> None:
    """Fill int64 `counts[animal, side]` with (hits, false alarms). `genomes` is [animal, gene] and `padded`."""
    if counter.plain:
        _count_plainly(genomes, stimuli, model, counts)
        return
    group = len(counter.twin)
    for first in range(0, len(genomes), group):
        _count_group(genomes[first : first + group], stimuli, model, counter, counts[first:])
