"""Where to put a grid's cells: a few coarse sweeps find where the corners lie."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from explorer.core.risk.chains.cells import EXTREME_ODDS, MILD_ODDS, Cells, Copula, middles
from explorer.core.risk.chains.inversion import matching_rate
from explorer.core.risk.chains.sweep import Sweep, Window
from explorer.core.types import Floats, Ints

# A corner lies outside its window with less than this chance.
_STRAY = 1e-7
_FINEST = 160


@dataclass(frozen=True, eq=False)
class ChainLayout:
    """`marks` has odds that share each axis fairly, and `spans` each corner's range of them."""

    rate: float
    marks: tuple[Floats, Floats]
    spans: tuple[Floats, Floats]

    def edges(self, count: int) -> tuple[Floats, Floats]:
        """About so many cells a side, in whole dozens.

        The sides differ, so that the rim of a bounded cloud does not cut every cell alike.
        """
        dozens = round(count * 0.88 / 12), round(count * 1.14 / 12)
        first, second = (
            np.interp(np.linspace(0, 1, 12 * number + 1), np.linspace(0, 1, len(odds)), odds)
            for odds, number in zip(self.marks, dozens, strict=True)
        )
        return first, second

    def windows(self, edges: tuple[Floats, Floats]) -> list[Window]:
        """The cells that cover each corner's spans."""
        axes = []
        for odds, spans, sign in zip(edges, self.spans, (1, -1), strict=True):
            ends = np.searchsorted(sign * odds[1:-1], sign * spans) + np.array([0, 1])
            axes.append([slice(*pair) for pair in ends.tolist()])
        return list(zip(*axes, strict=True))

    def cells(self, copula: Copula, count: int, margin: int) -> Cells:
        """A grid with values only where a sweep reads them, and `margin` cells further."""
        edges = self.edges(count)
        wanted = np.zeros([len(odds) for odds in edges], dtype=bool)
        wanted[:, 0] = wanted[-1] = True
        windows = self.windows(edges)
        for (_, before), (rows, columns) in pairwise(windows[:1] + windows):
            top, left = max(rows.start - margin, 0), max(before.start - margin, 0)
            wanted[top : rows.stop + margin, left : columns.stop + margin] = True
        return copula.cells(edges, wanted)


def find_layout(copula: Copula, n: int, sizes: Ints) -> ChainLayout:
    """Each sweep lays out the next.

    Short staircases of small samples go first, as a long one on a poor grid would heap its
    corners into one large cell.
    """
    odds = np.linspace(max(EXTREME_ODDS, -np.log(n) - 15), MILD_ODDS, 33)
    stages = [sizes, sizes]
    while stages[0][0] > 4:
        stages.insert(0, stages[0][:1] // 2)
    layout = None
    for stage in stages:
        largest = int(stage[-1])
        count = max(round(n * (stage[0] / sizes[0]) ** 2), largest)
        edges = layout.edges(min(24 + 2 * largest, _FINEST)) if layout else (odds, odds[::-1])
        everywhere = slice(0, len(edges[0]) - 1), slice(0, len(edges[1]) - 1)
        sweep = Sweep(copula.cells(edges), stage, [everywhere] * largest)
        rate = matching_rate(sweep.transform, count, stage)
        rows, columns = sweep.whereabouts(rate)
        marks = _marks(edges[0], rows), _marks(edges[1], columns)
        layout = ChainLayout(rate, marks, (_spans(edges[0], rows), _spans(edges[1], columns)))
    assert layout is not None
    return layout


def _marks(edges: Floats, chances: Floats) -> Floats:
    """Cells are narrow where corners crowd. A cube root suits the midpoint rule in the tails."""
    sign = np.sign(edges[-1] - edges[0])
    odds = np.linspace(edges[0], edges[-1], 1025)
    logs = np.log(chances.sum(axis=0) / np.abs(np.diff(edges)) + 1e-12)
    density = np.exp(np.interp(sign * middles(odds), sign * middles(edges), logs))
    effort = density + 0.7 * np.cbrt(density) + 0.003
    effort = np.convolve(np.pad(effort, 16, mode="edge"), np.hanning(33), mode="valid")
    reached = np.append(0, np.cumsum(effort))
    return np.interp(np.linspace(0, reached[-1], 2049), reached, odds)


def _spans(edges: Floats, chances: Floats) -> Floats:
    """For each corner, the first and last odds where it may lie, with a cell to spare."""
    first = (np.cumsum(chances, axis=1) < _STRAY).sum(axis=1) - 1
    last = len(edges) - (np.cumsum(chances[:, ::-1], axis=1) < _STRAY).sum(axis=1)
    # Corners come in order, so a window never moves back.
    ends = np.minimum.accumulate(first[::-1])[::-1], np.maximum.accumulate(last)
    return edges[np.clip(np.column_stack(ends), 0, len(edges) - 1)]
