"""What names and groups cost on the largest table, beside the same points without them."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from benchmarks.measure import Comparison, median_seconds
from explorer.core.checks import MAX_POINTS
from explorer.core.seeds import random_stream
from explorer.io import links, scenes
from explorer.scene import edits
from explorer.scene.cloud import Cloud
from explorer.scene.model import Scene
from explorer.scene.rows import Rows
from explorer.ui.naming import point_card

JOBS: dict[str, Callable[[Scene], object]] = {
    "Erase a point": lambda scene: edits.erase(scene, scene.points[:1]),
    "Name a point": lambda scene: point_card(scene, scene.points[0]),
    "Make the tab's copy": links.encode,
    "Save and reopen": lambda scene: scenes.loads(scenes.dumps(scene)),
}


def run() -> Iterator[Comparison]:
    values = random_stream(0).normal(size=(MAX_POINTS, 3))
    columns = {
        "trial": [f"trial-{row}" for row in range(MAX_POINTS)],
        "sampler": np.where(values[:, 2] > 0, "random", "grid"),
        "noise": values[:, 2],
    }
    rows = Rows.of_file(np.arange(MAX_POINTS) + 2, columns, "trial", "sampler")
    named, bare = Scene(Cloud(values[:, :2], rows=rows)), Scene(Cloud(values[:, :2]))
    for what, job in JOBS.items():
        ours, baseline = median_seconds(partial(job, named), partial(job, bare))
        yield Comparison(f"{what}, {MAX_POINTS:,} rows", ours, baseline, "points alone")
