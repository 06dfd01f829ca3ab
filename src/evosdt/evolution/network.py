"""Equation 1 of Feher da Silva, Caticha and Baldo, evaluated plainly in float64.

A genome lists (bias, left weight, right weight) for each hidden node, then the left output's bias and
its weight from each hidden node, then the same for the right output: 5H + 2 genes.
"""

from typing import Any

import numpy as np


def output_sums(genome: np.ndarray, left: Any, right: Any, gain: float) -> tuple[Any, Any]:
    """The input sums of both output nodes. The animal eats a side's object where its sum is above zero.

    This is the definition of every decision. The engine compiles it for one pair of stimuli; in NumPy,
    `left` and `right` may be float64 arrays that broadcast.
    """
    hidden = (len(genome) - 2) // 5
    to_left, to_right = 3 * hidden, 4 * hidden + 1
    left_sum, right_sum = np.float64(genome[to_left]), np.float64(genome[to_right])
    for node in range(hidden):
        bias, from_left, from_right = genome[3 * node], genome[3 * node + 1], genome[3 * node + 2]
        output = np.tanh(gain * ((bias + from_left * left) + from_right * right))
        left_sum = left_sum + genome[to_left + 1 + node] * output
        right_sum = right_sum + genome[to_right + 1 + node] * output
    return left_sum, right_sum
