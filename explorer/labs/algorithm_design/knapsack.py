"""Greedy knapsack: take items in order of value / size**rho, adding each that still fits."""

import math

import numpy as np
from numpy.typing import ArrayLike

from explorer.core.checks import InputError, as_floats, check_finite_rows, check_number, quoted
from explorer.core.types import Bools, Floats
from explorer.labs.algorithm_design.duals import Dual, Duals
from explorer.labs.algorithm_design.family import AlgorithmFamily

MAX_ITEMS = 500
RHO_MAX = 3.0
# Sampled sizes are shares of the capacity, and add up to this on average.
DEMAND = 3.0
# Swaps that coincide on paper differ by less than this after rounding.
COINCIDENT = 1e-11
BLOCK = 1 << 18


def knapsack_dual(values: ArrayLike, sizes: ArrayLike, capacity: float, rho_max: float) -> Dual:
    """The value that greedy packs, for every rho in [0, rho_max], as a step function.

    The order of the items changes only where two of them swap, so one run between each two swaps
    gives it exactly, in O(n^3 log n). At a breakpoint the larger item goes first.

    Parameters
    ----------
    values, sizes : a positive number for each item.
    capacity : the total size that fits.
    rho_max : the largest exponent. Greedy takes items in order of value / size^rho.

    Returns
    -------
    The step function, with its `breakpoints` and the `utilities` between them. Call it on rho.

    >>> dual = knapsack_dual([10, 8, 5, 3], [9, 6, 4, 1], capacity=10, rho_max=3)
    >>> dual.breakpoints.round(4).tolist(), dual.utilities.tolist()
    ([0.5503, 1.1592], [13.0, 11.0, 8.0])
    """
    worth, bulk = _positive(values, "values"), _positive(sizes, "sizes")
    if worth.shape != bulk.shape:
        raise InputError(f"There are {len(worth)} values but {len(bulk)} sizes; give one of each.")
    capacity = check_number(capacity, "capacity", 0)
    rho_max = check_number(rho_max, "rho_max", 0, 1e9, strict=True)
    fits = bulk <= _room(capacity)
    return knapsack_duals(worth[None, fits], bulk[None, fits], capacity, rho_max).mean()


def _positive(numbers: ArrayLike, name: str) -> Floats:
    array = as_floats(numbers, name)
    if array.ndim != 1 or len(array) > MAX_ITEMS:
        raise InputError(
            f"{name} must be a flat sequence of at most {MAX_ITEMS} numbers, "
            f"not of shape {array.shape}."
        )
    if (wrong := np.flatnonzero(check_finite_rows(array, name) <= 0)).size:
        raise InputError(
            f"Item {wrong[0]} of {name} is {quoted(array[wrong[0]])}; each must be above 0."
        )
    return array


def _room(capacity: float) -> float:
    # Sizes of 0.1 and 0.2 fill a capacity of 0.3, although their float sum is larger.
    return capacity * (1 + 1e-14)


def pack(values: Floats, sizes: Floats, capacity: float, rhos: Floats) -> Bools:
    """Which items greedy takes in each run: `values` and `sizes` are (runs, n), `rhos` (runs,)."""
    order = np.argsort(rhos[:, None] * np.log(sizes) - np.log(values), axis=1)
    order = (order + np.arange(len(rhos))[:, None] * values.shape[1]).T
    room = np.full(len(rhos), _room(capacity))
    taken = np.zeros(values.size, dtype=bool)
    for item, size in zip(order, sizes.ravel()[order], strict=True):
        taken[item] = fits = size <= room
        room -= size * fits
    return taken.reshape(values.shape)


def knapsack_duals(values: Floats, sizes: Floats, capacity: float, rho_max: float) -> Duals:
    """The duals of many instances at once: `values` and `sizes` are (instances, n)."""
    count, items = values.shape
    first, second = np.triu_indices(items, 1)
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        swaps = np.log(values[:, first] / values[:, second])
        swaps /= np.log(sizes[:, first] / sizes[:, second])
    swaps = np.sort(np.where((swaps > 0) & (swaps < rho_max * (1 - COINCIDENT)), swaps, rho_max))
    swaps[np.diff(swaps, prepend=0) < COINCIDENT * np.maximum(swaps, 1e-3)] = rho_max
    swaps.sort()
    edges = np.column_stack([np.zeros(count), swaps, np.full(count, rho_max)])
    instance, piece = np.nonzero(edges[:, :-1] < rho_max)
    middles = (edges[instance, piece] + edges[instance, piece + 1]) / 2
    utilities = np.zeros((count, len(first) + 1))
    step = BLOCK // max(items, 1)
    for start in range(0, len(instance), step):
        runs = slice(start, start + step)
        worth = values[instance[runs]]
        taken = pack(worth, sizes[instance[runs]], capacity, middles[runs])
        utilities[instance[runs], piece[runs]] = np.einsum("ij,ij->i", worth, taken)
    return Duals(swaps, utilities, np.broadcast_to(0.0, utilities.shape), rho_max)


def _sample(rng: np.random.Generator, count: int, items: int, shifted: bool) -> Floats:
    """(count, items, 2) sizes and values. Values add up to 1 and the capacity is 1."""
    bulk, luck = np.moveaxis(rng.standard_normal((count, items, 2)), -1, 0)
    sizes = np.exp(0.8 * bulk - 0.8**2 / 2) * DEMAND / items
    values = sizes ** (1.8 if shifted else 0.8) * np.exp(0.45 * luck)
    return np.stack([sizes, values / values.sum(axis=1, keepdims=True)], axis=-1)


KNAPSACK = AlgorithmFamily(
    label="Greedy knapsack",
    summary="Greedy packs items in order of value ÷ size to the power ρ",
    parameter="exponent ρ",
    utility="share of the value packed",
    rho_max=RHO_MAX,
    piece_dimension=0,
    boundaries=lambda items: math.comb(items, 2),
    sample=_sample,
    duals=lambda instances: knapsack_duals(instances[..., 1], instances[..., 0], 1.0, RHO_MAX),
)
