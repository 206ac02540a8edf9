"""`python -m benchmarks.search_pockets STEPS SEED` goes on searching from the gallery's clouds.

Each entry starts from its own cloud, or from a smaller one with its points repeated if that is
better. The gallery's file keeps the result where its certified gap is larger.
"""

import json
import sys
from collections import deque
from dataclasses import asdict, replace
from itertools import islice

import numpy as np
import shapely

from explorer.core.fullcp import polar
from explorer.core.fullcp.deepen import deepening, radial_gap
from explorer.core.fullcp.fan import Fan
from explorer.core.fullcp.gallery import FILE, Find, finds
from explorer.core.types import Floats


def hausdorff_gap(fan: Fan) -> float:
    shape = shapely.Polygon(polar.vertices(fan.angles, fan.radii))
    rim = shapely.get_coordinates(shapely.segmentize(shape.convex_hull, fan.unit / 60))
    return float(shapely.distance(shapely.points(rim), shape).max()) / fan.unit


def certified(find: Find) -> float:
    return (find.verdict.gap if find.aim == "radial" else find.verdict.hausdorff_gap)[0]


def tidied(points: Floats) -> Floats:
    """Sorted along the diagonal of a unit square, which leaves a long cloud the most room."""
    centred = points - points.mean(axis=0)
    along, across = np.linalg.svd(centred)[2] @ centred.T
    turned = np.column_stack([along - across, along + across])[np.argsort(along)]
    return np.round((turned - turned.min(axis=0)) / np.ptp(turned, axis=0).max(), 5)


def improved(find: Find, others: list[Find], steps: int, seed: int) -> Find:
    n, measure = len(find.points), radial_gap if find.aim == "radial" else hausdorff_gap
    alike = [other for other in others if (other.power, other.aim) == (find.power, find.aim)]
    smaller = [other.points for other in alike if len(other.points) < n]
    repeated = (replace(find, points=cloud[np.arange(n) * len(cloud) // n]) for cloud in smaller)
    start = max([find, *repeated], key=certified)
    search = deepening(start.points, find.k, find.power, seed, measure)
    end = replace(find, points=tidied(deque(islice(search, steps), 1)[0]))
    return max(start, end, key=certified)


def save(gallery: list[Find]) -> None:
    entries = (json.dumps(asdict(find), default=np.ndarray.tolist) for find in gallery)
    FILE.write_text("[\n" + ",\n".join(entries) + "\n]\n", encoding="utf-8")


def main(steps: int, seed: int) -> None:
    gallery = list(finds().values())
    for place, find in enumerate(gallery):
        gallery[place] = best = improved(find, gallery, steps, seed)
        change = f"{certified(find):.2%} to {certified(best):.2%}"
        print(f"{find.power:g}, N = {len(find.points)}, k = {find.k}: {change}", flush=True)
    save(gallery)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
