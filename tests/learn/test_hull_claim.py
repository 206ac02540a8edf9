"""The lesson on the hull's size, checked with Qhull's areas instead of the exact law."""

import numpy as np
import pytest
from scipy import spatial, stats

from explorer.io.lessons import all_lessons
from explorer.scene.facts import fact


def test_in_the_square_the_hulls_size_says_almost_nothing_about_its_risk():
    hulls = map(spatial.ConvexHull, np.random.default_rng(0).random((12_000, 20, 2)))
    sizes, risks = np.array([(len(hull.vertices), 1 - hull.volume) for hull in hulls]).T
    common = np.arange(6, 11)
    limits = [np.quantile(risks[sizes == k], 0.95) for k in common]
    assert np.ptp(limits) < 0.03
    assert np.ptp(stats.beta.ppf(0.95, common, 21 - common)) > 0.19

    _, flat, few = (step.scene() for step in all_lessons()["hull-size"].steps)
    assert fact(flat, "law.limit").value == pytest.approx(np.mean(limits), abs=0.015)
    held = np.mean(risks[sizes == 5] <= stats.beta.ppf(0.95, 5, 16))
    assert fact(few, "law.delivered").value == pytest.approx(held, abs=0.08)
    assert held < 0.8
