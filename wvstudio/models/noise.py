"""Walker's alias table: draws from any distribution in constant time."""

import numpy as np

from wvstudio.common import Array

NOISE_POWER = 0.75


def noise_distribution(counts: Array) -> Array:
    weights = counts**NOISE_POWER
    return weights / weights.sum()


def alias_table(probabilities: Array) -> Array:
    """For each bucket: the 32-bit threshold under which it is itself, and what it is otherwise."""
    shares = (probabilities * len(probabilities)).tolist()
    aliases = list(range(len(shares)))
    small = [bucket for bucket, share in enumerate(shares) if share < 1]
    large = [bucket for bucket, share in enumerate(shares) if share >= 1]
    while small and large:
        bucket = small.pop()
        donor = large[-1]
        aliases[bucket] = donor
        shares[donor] -= 1 - shares[bucket]
        if shares[donor] < 1:
            small.append(large.pop())
    return np.column_stack([np.clip(shares, 0, 1) * (2**32 - 1), aliases]).astype(np.uint32)


def draw_from(table: Array, bits: Array) -> Array:
    """One draw for each 64 random bits."""
    bucket = ((bits >> 32) * np.uint64(len(table)) >> 32).astype(np.int64)
    return np.where(bits & 0xFFFFFFFF < table[bucket, 0], bucket, table[bucket, 1])
