"""Python that reproduces a scene with the public API. Users' text enters only through `repr`."""

from explorer.core.assumptions import Family
from explorer.core.risk.pareto_law import MAX_CORNERS
from explorer.core.rules import Rule
from explorer.scene.model import Scene
from explorer.scene.settings.common import OVERLAYS
from explorer.scene.summary import Summary

SCENE_FILE = "scene.json"
MOST_LISTED = 2_000


def snippet(summary: Summary) -> str:
    scene = summary.scene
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
        "fits = {",
        *(f"    {key!r}: {_rule(summary.overlay(key).rule)}.fit(points)," for key in OVERLAYS),
        "}",
        "# The guarantees hold for an i.i.d. sample.",
        "for fit in fits.values():",
        f"    print(fit, fit.guarantee({', '.join([level, *_known(scene)])}))",
        "",
        f"region = explorer.fullcp(points, {conformal})",
        "verdict = region.convexity()",
        'print("Gap to the convex hull, over the radius:", verdict.gap)',
        "if verdict.witness:",
        '    print("Two accepted points, and a rejected one between them:", *verdict.witness)',
        "    pockets = explorer.pocket_figure(region)",
        "",
        "cloud = explorer.cloud_figure(",
        f"    points, {conformal}, sense={scene.sense!r},",
        f"    overlays={scene['overlays']!r}, columns={scene.axis_titles!r},",
        ")",
    ]
    if 1 <= summary.front.size <= MAX_CORNERS:
        independent = scene.assumptions.source.independent
        options = f"{level}, log={scene['tail_scale'] == 'log'}, independent={independent}"
        lines.append(f"tails = explorer.tail_figure(len(points), fits['pareto'].size, {options})")
    return "\n".join([*lines, "# cloud.show() opens the picture.", ""])


def _rule(rule: Rule) -> str:
    options = "".join(f", {name}={value!r}" for name, value in rule.options.items())
    return f"explorer.make_rule({rule.name!r}{options})"


def _known(scene: Scene) -> list[str]:
    """The scene's assumptions, as arguments of `guarantee`."""
    source = scene.assumptions.source
    known = ["estimated_scales=True"] if scene.assumptions.estimated_scales else []
    if isinstance(source, Family):
        return [*known, "independent=True"] if source.independent else known
    scaled = f".rescaled({(1 / scene.scales).tolist()!r})" if (scene.scales != 1).any() else ""
    return [*known, f"distribution=source{scaled}"]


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
        if scene.log[axis]:
            lines.append(f"points[:, {axis}] = np.log10(points[:, {axis}])")
    if (scene.scales != 1).any():
        lines.append(f"points = points / {tuple(scene.scales.tolist())!r}")
    return lines
