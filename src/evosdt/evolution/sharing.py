"""Relatives share genomes and hidden nodes. Finding them lets the fast engine evaluate each once."""

from typing import Any, NamedTuple

import numpy as np

from evosdt.evolution.lanes import bits, cast, fill, kernel, load, low_bits, ramp, total, where

_HASH_BITS = 12


class Catalogue(NamedTuple):
    """The distinct stretches of genes met so far, numbered in order of first appearance."""

    starts: np.ndarray  # [number]: where the stretch starts among all genes
    recent: np.ndarray  # [hash]: the number of the latest stretch with that hash

    @classmethod
    def blank(cls, capacity: int) -> "Catalogue":
        return cls(np.zeros(capacity, np.uint32), np.zeros(2**_HASH_BITS, np.uint32))


def _finder(width: int) -> Any:
    @kernel
    def find(catalogue: Catalogue, known: int, genes: np.ndarray, start: int, length: int) -> int:
        """The number of the stretch among the `known` ones; `known` itself if it is new.

        `genes` holds the genes' bits. They are compared exactly, so a stale or colliding entry of the
        hash table can only lose a chance to share. Nothing here branches on the data.
        """
        sums = fill(np.uint32(0), width)
        for offset in range(0, length, width):
            inside = cast(ramp(width), np.int32) < length - offset
            sums = sums + where(inside, load(genes, start + offset, width), 0)
        slot = np.uint32(total(sums) * np.uint32(0x9E3779B1)) >> np.uint32(32 - _HASH_BITS)
        candidate = catalogue.recent[np.uint64(slot)]
        differs = np.uint64(candidate >= known)
        other = 0 if differs else catalogue.starts[candidate]
        for offset in range(0, length, width):
            same = bits(load(genes, start + offset, width) == load(genes, other + offset, width))
            differs |= ~same & low_bits(min(length - offset, width))
        number = known if differs else np.int64(candidate)
        catalogue.starts[np.uint64(known)] = start
        catalogue.recent[np.uint64(slot)] = number
        return number

    return find


find_node, find_genome = _finder(4), _finder(16)
