"""Scenes that the data tests share."""

import numpy as np

from explorer.scene.cloud import Cloud, Recipe
from explorer.scene.model import Scene

ODD_NAMES = [("<b>x</b>", "$a$"), ("=1+1", "</script><img src=x>"), ("'\"\nimport os", "@SUM(1)")]
_NORMAL = np.random.default_rng(8).normal(size=(60, 2))
AXES = {"scale_x": 3.0, "scale_y": 0.7, "absolute_y": True, "sense_x": "min", "epsilon": 0.29}

SCENES = {
    "default": Scene(),
    "generated": Scene(Recipe("gaussian", 80, 4, {"correlation": -0.5}).cloud(), AXES),
    "uploaded": Scene(Cloud(_NORMAL, ODD_NAMES[2], "a.csv", 2, private=True), AXES),
    "empty": Scene(Cloud(np.empty((0, 2)))),
    "one point": Scene(Cloud(_NORMAL[:1])),
    "two points": Scene(Cloud(_NORMAL[:2]), {"epsilon": 0.5}),
    "all equal": Scene(Cloud(np.ones((30, 2)))),
    "collinear": Scene(Cloud(_NORMAL[:, [0, 0]]), {"power": 1}),
    "ties": Scene(Cloud(_NORMAL.round())),
    "tiny units": Scene(Cloud(_NORMAL * 1e-9)),
    "huge units": Scene(Cloud(_NORMAL * 1e9)),
    "empty region": Scene(Cloud(_NORMAL), {"epsilon": 1}),
}
