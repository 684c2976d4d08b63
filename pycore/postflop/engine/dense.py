"""The matrix product that the network and the showdowns share. Each lane is a problem of its own."""

import numpy as np

from pycore.arrays import F32x1, Floats, Floats32
from pycore.kernels import helper, kernel
from pycore.lanes import LANES, load, splat, store

BLOCK = 4  # Outputs that are summed side by side. More would not fit WebAssembly's registers.


def interleave(matrix: Floats | Floats32) -> F32x1:
    """An (outputs, inputs) matrix in the order that `add_product` reads, padded to whole blocks."""
    padded = np.pad(matrix.astype(np.float32), ((0, -len(matrix) % BLOCK), (0, 0)))
    return padded.reshape(-1, BLOCK, matrix.shape[1]).transpose(0, 2, 1).ravel()


@helper
def add_product(weights: F32x1, inputs: int, outputs: int, given: F32x1, bias: F32x1, result: F32x1) -> None:
    """result = bias + weights @ given. The last three hold vectors, and `bias` may be `result`."""
    for block in range(outputs // BLOCK):
        row, first = weights[block * inputs * BLOCK :], block * BLOCK
        a, b, c, d = load(bias, first), load(bias, first + 1), load(bias, first + 2), load(bias, first + 3)
        for index in range(inputs):
            value, at = load(given, index), index * BLOCK & 0xFFFFFFF  # The mask shows it is not negative.
            a, b = a + splat(row[at]) * value, b + splat(row[at + 1]) * value
            c, d = c + splat(row[at + 2]) * value, d + splat(row[at + 3]) * value
        store(result, first, a)
        store(result, first + 1, b)
        store(result, first + 2, c)
        store(result, first + 3, d)


@kernel
def multiply(weights: F32x1, given: F32x1, result: F32x1) -> None:
    """Add weights @ given to `result`."""
    add_product(weights, len(given) // LANES, len(result) // LANES, given, result, result)
