"""Python that reproduces a scene with the public API. Users' text enters only through `repr`."""

from explorer.core.risk.pareto_law import MAX_CORNERS
from explorer.core.sampling import Sampling
from explorer.scene.model import Scene
from explorer.scene.summary import Summary

SCENE_FILE = "scene.json"
MOST_LISTED = 2_000


def snippet(summary: Summary) -> str:
    scene = summary.scene
    independent = scene.sampling is Sampling.INDEPENDENT
    conformal = f"epsilon={scene['epsilon']!r}, power={scene['power']!r}"
    level = f"confidence={scene['confidence']!r}"
    lines = [
        *(["from pathlib import Path", ""] if needs_scene_file(scene) else []),
        "import numpy as np",
        "",
        "import explorer",
        "",
        *_points(scene),
        "",
        f"front = explorer.pareto(points, sense={scene.sense!r})",
        "shell = explorer.hull(points)",
        f"region = explorer.fullcp(points, {conformal})",
        "n = len(points)",
        'print("Staircase: K =", front.size)',
        'print("Hull: K =", shell.size, "area =", shell.area)',
        'print("FullCP: k =", region.k, "area =", region.area)',
        "",
        "# The risk limits hold for an i.i.d. sample.",
    ]
    if summary.overlay("pareto").guarantee.key == "exact":
        lines.append(f"limit = explorer.pareto_law(n, front.size).ppf({scene['confidence']!r})")
        lines.append('print("Staircase risk at most", limit, "(exact, independent coordinates)")')
    else:
        lines.append(f"limit = explorer.risk_bound(n, front.size, {level})")
        lines.append('print("Staircase risk at most", limit, "(distribution-free)")')
    basis = " (approximate: estimated scales)" if scene["scales_estimated"] else ""
    lines += [
        f'print("Hull risk at most", explorer.risk_bound(n, shell.size, {level}))',
        f'print("FullCP mean risk{basis} at most", region.k / (n + 1))',
        "",
        "cloud = explorer.cloud_figure(",
        f"    points, {conformal}, sense=front.sense,",
        f"    overlays={scene['overlays']!r}, columns={scene.axis_titles!r},",
        ")",
    ]
    if 1 <= summary.front.size <= MAX_CORNERS:
        options = f"{level}, log={scene['tail_scale'] == 'log'}, independent={independent}"
        lines.append(f"tails = explorer.tail_figure(n, front.size, {options})")
    return "\n".join([*lines, "# cloud.show() opens the picture.", ""])


def needs_scene_file(scene: Scene) -> bool:
    return scene.cloud.pristine_recipe is None and len(scene.points) > MOST_LISTED


def _points(scene: Scene) -> list[str]:
    if needs_scene_file(scene):
        return [
            "# Save the scene file beside this script.",
            f"scene = explorer.read_scene(Path(__file__).with_name({SCENE_FILE!r}))",
            "points = np.asarray(scene.points)",
        ]
    if recipe := scene.cloud.pristine_recipe:
        parameters = "".join(f", {name}={value!r}" for name, value in recipe.parameters.items())
        lines = [
            f"source = explorer.distribution({recipe.generator!r}{parameters})",
            f"points = source.sample(explorer.random_stream({recipe.seed}), {recipe.size})",
        ]
    else:
        pairs = [f"({x!r}, {y!r})," for x, y in scene.cloud.points.tolist()]
        step = max(1, 92 // (1 + max(map(len, pairs), default=1)))
        rows = ("    " + " ".join(pairs[at : at + step]) for at in range(0, len(pairs), step))
        lines = ["points = np.array([", *rows, "]).reshape(-1, 2)"]
    for axis in (0, 1):
        if scene.absolute[axis]:
            lines.append(f"points[:, {axis}] = np.abs(points[:, {axis}])")
    if (scene.scales != 1).any():
        lines.append(f"points = points / {tuple(scene.scales.tolist())!r}")
    return lines
