"""How many subsets each family cuts from a set of distinct points, the empty one included."""

import math

import numpy as np

from explorer.core.types import Bools, Ints
from explorer.labs.vc.ties import Sites, ascending, scaled, slopes, steps


def rays(sites: Sites) -> int:
    return 1 + int(sites.levels[0])


def intervals(sites: Sites) -> int:
    return 1 + math.comb(int(sites.levels[0]) + 1, 2)


def orthants(sites: Sites) -> int:
    """Corners whose two edges each touch a point of their orthant, in O(n log n)."""
    (columns, rows), (width, height) = sites.ranks.T, sites.levels
    lowest, leftmost = np.full(width, height), np.full(height, width)
    np.minimum.at(lowest, columns, rows)
    np.minimum.at(leftmost, rows, columns)
    # Sweep to the right. A row opens at its leftmost point; a column pairs with the open rows
    # that are at or above its lowest point.
    order = np.argsort(np.r_[2 * leftmost, 2 * np.arange(width) + 1])
    keys = np.r_[2 * np.arange(height) + 1, 2 * lowest][order]
    return 1 + _odd_before_smaller_even(keys.astype(np.int32))


def _odd_before_smaller_even(keys: np.ndarray) -> int:
    """Pairs of an odd key and a later, smaller even key, by the highest bit where they differ."""
    total = 0
    for bit in reversed(range(int(keys.max()).bit_length())):
        high, odd = (keys & (1 << bit)) != 0, (keys & 1) != 0
        counted = high & odd
        before = np.cumsum(counted, dtype=np.int32) - counted
        prefix = keys >> (bit + 1)
        starts = np.r_[True, prefix[1:] != prefix[:-1]]
        at_start = np.maximum.accumulate(np.where(starts, before, 0))
        total += int((before - at_start).compress(~(high | odd)).sum(dtype=np.int64))
        keys = np.concatenate([keys.compress(~high), keys.compress(high)])
    return total


def halfplanes(sites: Sites) -> int:
    """Two, and two more for each pair with no point between them, in O(n^2 log n)."""
    points = scaled(sites.points)
    visible = sum(
        int(ascending(*slopes(point, points[row + 1 :]))[1].sum())
        for row, point in enumerate(points[:-1])
    )
    return 2 + 2 * visible


def discs(sites: Sites) -> int:
    """The cells of an arrangement of planes, one plane a point, in O(n^3 log n).

    By Zaslavsky's theorem there are 1 + n + C(n, 2), and C(c - 1, 2) more for each circle through
    c points: one for each pair on it that has an earlier point on it too.
    """
    points = scaled(sites.points, axis=None)
    circles = 0
    for first in range(1, len(points) - 1):
        earlier = points[:first].T[:, None, :]
        (ax, ay), (eax, eay) = steps(earlier, points[first, :, None, None])
        (bx, by), (ebx, eby) = steps(earlier, points[first + 1 :].T[:, :, None])
        cross = ax * by - ay * bx
        size_ax, size_ay, size_bx, size_by = np.abs(ax), np.abs(ay), np.abs(bx), np.abs(by)
        cross_error = eax * size_by + size_ax * eby + eay * size_bx + size_ay * ebx
        dot_error = eax * size_bx + size_ax * ebx + eay * size_by + size_ay * eby
        cross[np.abs(cross) <= cross_error] = np.nan
        # The cotangent of the angle under which a point sees the pair names their circle.
        cotangent = (ax * bx + ay * by) / cross
        error = (dot_error + np.abs(cotangent) * cross_error) / np.abs(cross)
        circles += int(ascending(cotangent, error)[1].sum())
    return 1 + math.comb(len(points) + 1, 2) + circles


def rectangles(sites: Sites) -> int:
    """Boxes whose four sides each touch a point inside: O(n^2) without ties, and O(n^3) with."""
    width, height = sites.levels
    if width == height == len(sites):
        return _rectangles_without_ties(sites.ranks[:, 1])
    occupied = np.zeros((width, height), dtype=bool)
    occupied[tuple(sites.ranks.T)] = True
    following = _next_marked(occupied)
    total = 1
    for left in range(width):
        present = np.logical_or.accumulate(occupied[left:])
        from_here = np.zeros((width - left, height + 1), dtype=np.int32)
        np.cumsum(present[:, ::-1], axis=1, out=from_here[:, -2::-1])
        # From each bottom, the top must reach a point of the left side and one of the right.
        tops = np.take_along_axis(from_here, np.maximum(following[left], following[left:]), axis=1)
        total += int((tops * present).sum(dtype=np.int64))
    return total


def _rectangles_without_ties(rows: Ints) -> int:
    """Between a left and a right point, the top and the bottom are chosen freely."""
    left, right = np.triu_indices(len(rows))
    low, high = np.minimum(rows[left], rows[right]), np.maximum(rows[left], rows[right])
    up_to = (rows[:, None] < np.arange(len(rows) + 1)).cumsum(axis=0)
    below = up_to[right, low] - up_to[left, low]
    above = right - left - (up_to[right, high + 1] - up_to[left, high + 1])
    return 1 + int((1 + above) @ (1 + below))


def _next_marked(marks: Bools) -> Ints:
    """For each place in each row, the first marked place from there on, or the row's length."""
    places = np.where(marks, np.arange(marks.shape[1]), marks.shape[1])
    return np.minimum.accumulate(places[:, ::-1], axis=1)[:, ::-1]


def convex(sites: Sites) -> int:
    """Subsets in strictly convex position: a lower and an upper chain between the same two ends."""
    count = len(sites)
    points = scaled(sites.points)
    start, end = np.triu_indices(count, 1)
    order, clear = ascending(*slopes(points[start], points[end]))
    start, end, direction = start[order], end[order], clear.astype(np.intp).cumsum()
    # Among parallel edges the later ones go first, so that no chain runs straight on.
    lower, upper = (
        _chains(count, start[turn], end[turn])
        for turn in (np.lexsort((-start, direction)), np.lexsort((-start, -direction)))
    )
    return 1 + sum(below * above for below, above in zip(lower, upper, strict=True))


def _chains(count: int, starts: Ints, ends: Ints) -> list[int]:
    """For each first and last point, the chains that use edges in the given order.

    The counts reach 2^n. Those that end at a point sit side by side in one long integer, so that
    an edge costs a single addition.
    """
    width = count // 8 + 1
    packed = [1 << (8 * width * point) for point in range(count)]
    for start, end in zip(starts.tolist(), ends.tolist(), strict=True):
        packed[end] += packed[start]
    data = b"".join(row.to_bytes(width * (last + 1)) for last, row in enumerate(packed))
    return [int.from_bytes(data[at : at + width]) for at in range(0, len(data), width)]
