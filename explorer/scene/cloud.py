"""A cloud of points, with what is known about where it came from."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, SupportsInt

import numpy as np
from numpy.typing import ArrayLike

from explorer.core.calibrated.outputs import Output
from explorer.core.checks import MAX_POINTS, InputError, as_points, check_values
from explorer.core.clouds import GENERATORS, Distribution
from explorer.core.lazy import lazy
from explorer.core.quantity import counted
from explorer.core.types import Bools, Floats, Ints
from explorer.scene.fields import Choice, Field, Integer, seed_field
from explorer.scene.rows import Rows

RECIPE_FIELDS: dict[str, Field] = {
    "generator": Choice(
        "Generator",
        "A generated cloud comes from a known distribution, so its true risk is known.",
        "square",
        {name: generator.label for name, generator in GENERATORS.items()},
    ),
    "size": Integer(
        "Points N",
        "The size of the sample. A larger sample keeps the points of a smaller one.",
        20,
        0,
        MAX_POINTS,
        stops=(5, 10, 15, 20, 30, 50, 100, 200, 500, 1000, 2000, 5000, 20_000, 50_000, MAX_POINTS),
    ),
    "seed": seed_field("The same seed always gives the same cloud.", 370),
}
MAX_NAME_LENGTH = 500


def digest_of(array: np.ndarray) -> str:
    """A short name for an array's exact contents."""
    return hashlib.sha256(np.ascontiguousarray(array).data).hexdigest()[:24]


def edit_counts(added: SupportsInt, moved: SupportsInt, erased: SupportsInt) -> str:
    """
    >>> edit_counts(2, 0, 1)
    '2 added, 1 erased'
    """
    counts = {"added": int(added), "moved": int(moved), "erased": int(erased)}
    return ", ".join(f"{count:,} {how}" for how, count in counts.items() if count)


@lru_cache(maxsize=256)
def _distribution(
    generator: str, parameters: tuple[tuple[str, Any], ...], scales: tuple[float, float]
) -> Distribution:
    original = GENERATORS[generator].build(**dict(parameters))
    return original if scales == (1, 1) else original.rescaled(1 / np.array(scales))


@dataclass(frozen=True)
class Recipe:
    """How to generate a cloud. Parameters that are left out take their defaults."""

    generator: str = RECIPE_FIELDS["generator"].default
    size: int = RECIPE_FIELDS["size"].default
    seed: int = RECIPE_FIELDS["seed"].default
    parameters: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for name, setting in RECIPE_FIELDS.items():
            object.__setattr__(self, name, setting.check(getattr(self, name), name))
        declared = GENERATORS[self.generator].parameters
        parameters = check_values(declared, self.parameters, "generator parameter")
        object.__setattr__(self, "parameters", parameters)

    def distribution(self, scales: tuple[float, float] = (1, 1)) -> Distribution:
        """With each axis divided by its scale. Equal recipes share one, so caches can key on it."""
        return _distribution(self.generator, tuple(self.parameters.items()), scales)

    def cloud(self) -> "Cloud":
        points = self.distribution().sample(self.seed, self.size)
        return Cloud(points, recipe=self, lineage=self.generator)


@dataclass(frozen=True, eq=False)
class Cloud:
    """Points as they were drawn, generated or read, before any axis option.

    An edited cloud keeps its recipe, which still gives its true risk. `private` marks uploaded
    data, which stays out of links. `lineage` outlives edits, so the board keeps its view.
    `erased` counts the points of the file or recipe that a hand removed. `untracked` marks a
    cloud from format version 1, which kept no record of edits.
    `notes` are the reader's, one a line. `outputs` name the columns behind computed residuals.
    """

    points: Floats
    columns: tuple[str, str] = ("x", "y")
    source: str = ""
    dropped: int = 0
    private: bool = False
    recipe: Recipe | None = None
    lineage: str = ""
    rows: Rows = field(default_factory=lambda: Rows.numbered(0))
    erased: int = 0
    untracked: bool = False
    notes: str = ""
    outputs: tuple[Output, ...] = ()

    def __post_init__(self) -> None:
        points = np.array(as_points(self.points), order="C")
        points.flags.writeable = False
        object.__setattr__(self, "points", points)
        object.__setattr__(self, "columns", tuple(name[:MAX_NAME_LENGTH] for name in self.columns))
        object.__setattr__(self, "source", self.source[:MAX_NAME_LENGTH])
        object.__setattr__(self, "lineage", self.lineage or self.digest)
        if not self.rows.issued:
            object.__setattr__(self, "rows", Rows.numbered(len(points)))
        elif len(self.rows) != len(points):
            raise InputError(f"{len(self.rows):,} rows cannot name {len(points):,} points.")

    @lazy
    def digest(self) -> str:
        return digest_of(self.points)

    @property
    def nbytes(self) -> int:
        return self.points.nbytes + self.rows.nbytes

    @lazy
    def edits(self) -> str:
        """How the cloud differs from its file or recipe, in words; empty if it does not."""
        added, moved = np.count_nonzero(self.rows.added), np.count_nonzero(self.rows.moved)
        parts = []
        if known := edit_counts(added, moved, self.erased):
            parts.append(f"{known} by hand")
        if self.untracked:
            parts.append("earlier edits unrecorded")
        return "; ".join(parts)

    @property
    def edited(self) -> bool:
        return bool(self.edits)

    @property
    def description(self) -> str:
        """This holds the user's own text.

        >>> Cloud([(1, 2), (3, 4)], source="a.csv").with_added([(5, 6)]).description
        '3 points: a.csv with 1 added by hand'
        """
        points = counted(len(self.points), "point")
        origin = self.source
        if self.recipe is not None:
            origin = f"the generator “{GENERATORS[self.recipe.generator].label}”"
        if not origin:
            return f"{points} placed by hand"
        return f"{points}: {origin} with {self.edits}" if self.edited else f"{points} from {origin}"

    @property
    def pristine_recipe(self) -> Recipe | None:
        """The recipe, while the cloud is exactly what it generates."""
        whole = self.recipe is not None and self.recipe.size == len(self.points)
        return self.recipe if whole and not self.edited else None

    def values(self, row: int) -> list[tuple[str, str]]:
        """A point's values by column, without its label. A file's own keep their digits."""
        rows = self.rows
        digits = 10 if rows.lines[row] and not rows.moved[row] else 6
        own = [
            (name, f"{value:.{digits}g}")
            for name, value in zip(self.columns, self.points[row], strict=True)
        ]
        further = [name for name in rows.columns if name not in (rows.label, *self.columns)]
        return own + [(name, rows.text(name, row)) for name in further]

    def take(self, rows: Ints | Bools | slice) -> "Cloud":
        """Some rows, chosen without a look at their values, as in a split. This is no edit."""
        return replace(self, points=self.points[rows], rows=self.rows.take(rows))

    def without(self, rows: Ints | Bools | int) -> "Cloud":
        gone = np.zeros(len(self.points), bool)
        gone[rows] = True
        erased = self.erased + int(np.count_nonzero(gone & ~self.rows.added))
        return replace(self.take(~gone), erased=erased)

    def with_added(self, points: ArrayLike, by_hand: bool = True) -> "Cloud":
        new = as_points(points)
        rows = self.rows.extended(len(new), by_hand)
        return replace(self, points=np.vstack([self.points, new]), rows=rows)

    def with_points(self, points: ArrayLike) -> "Cloud":
        """With each row at a new place. Rows past the shorter of the two are added or erased."""
        new, count = as_points(points), len(self.points)
        kept = self.without(np.arange(len(new), count))
        rows = kept.rows.with_moved(np.flatnonzero((new[:count] != kept.points).any(axis=1)))
        return replace(kept, points=new[:count], rows=rows).with_added(new[count:])

    def cleared(self) -> "Cloud":
        return Cloud(np.empty((0, 2)), lineage=self.lineage)

    def grown(self, count: int) -> "Cloud":
        """With the generator's next `count` points added. Edits are kept."""
        if self.recipe is None:
            return self
        larger = replace(self.recipe, size=self.recipe.size + count).cloud()
        if self.pristine_recipe:
            return larger
        grown = self.with_added(larger.points[self.recipe.size :], by_hand=False)
        return replace(grown, recipe=larger.recipe)
