"""Each printed guarantee is met as often as it says, over fresh scenes."""

import numpy as np
import pytest
from scipy import stats

from explorer.core.rules import RULES
from explorer.scene.cloud import Recipe
from explorer.scene.model import Scene
from explorer.scene.summary import Summary

CLOUDS = {
    "square": ("square", {}, "max"),
    "correlated, turned": ("gaussian", {"correlation": 0.9}, "min"),
    "heavy tails": ("student", {}, "max"),
}


def check(key, cloud, runs):
    generator, parameters, sense_y = CLOUDS[cloud]
    settings = {"sense_y": sense_y, "confidence": 0.8, "epsilon": 0.2}
    risks, promises = [], []
    for seed in range(runs):
        scene = Scene(Recipe(generator, 40, seed, parameters).cloud(), settings)
        overlay = Summary(scene).overlay(key)
        risks.append(overlay.risk.value)
        promises.append(overlay.guarantee)
    broken = np.array(risks) > [promise.risk for promise in promises]
    if promises[0].applies and promises[0].confidence is None:
        assert stats.ttest_1samp(risks, promises[0].risk, alternative="greater").pvalue > 1e-3
        return
    exact = all(promise.key == "exact" for promise in promises)
    side = "two-sided" if exact else "greater"
    assert stats.binomtest(int(broken.sum()), runs, 0.2, alternative=side).pvalue > 1e-3


@pytest.mark.parametrize("key", ["pareto", "hull", "fullcp", "slab"])
def test_a_few_hundred_scenes_keep_their_promise(key):
    check(key, "correlated, turned", 200)


@pytest.mark.slow
@pytest.mark.parametrize("cloud", CLOUDS)
@pytest.mark.parametrize("key", RULES)
def test_every_rule_keeps_its_promise(key, cloud):
    check(key, cloud, 1500)
