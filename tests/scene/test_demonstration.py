"""Thrown points close in on the true risk, and new samples on the exact tail."""

import numpy as np
import pytest
from scipy import stats

from explorer import pareto_law
from explorer.figures import layout
from explorer.figures.demonstration import with_samples
from explorer.io import links
from explorer.scene.cloud import Cloud
from explorer.scene.demonstration import new_samples, sampling_request, throws
from explorer.scene.model import Scene
from explorer.scene.settings.common import OVERLAYS
from explorer.scene.summary import Summary
from explorer.ui.navigation import PAGES


def overlay(key="pareto", thrown=0):
    return Summary(Scene(settings={"explore.thrown": thrown, "epsilon": 0.2})).overlay(key)


@pytest.mark.parametrize("key", OVERLAYS)
def test_thrown_points_miss_at_the_true_risk(key):
    region = overlay(key, 20_000)
    assert stats.binomtest(throws(region).misses, 20_000, region.risk.value).pvalue > 1e-3


def test_more_throws_extend_fewer_and_are_not_the_sample_itself():
    few, many = (throws(overlay(thrown=count)).points for count in (20, 50))
    assert np.array_equal(few, many[:20])
    assert not np.isin(few, Scene().points).any()


def test_a_cloud_without_a_generator_has_nothing_to_draw_from():
    own = Summary(Scene(Cloud(Scene().points), {"explore.thrown": 5})).overlay("pareto")
    assert (throws(own), sampling_request(own)) == (None, None)


def test_the_stacked_samples_trace_the_exact_tail():
    risks = new_samples(*sampling_request(overlay())).risks
    stack = with_samples(layout.figure([], "", ""), risks)["data"][0]
    assert np.abs(pareto_law(20, 3).sf(stack["x"]) - stack["y"])[1:-2].max() < 0.06


def test_a_version_1_link_draws_only_the_regions_that_it_drew():
    assert links.decode("overlays=hull")["tail_of"] == "hull"
    assert "fullcp_hull" in links.decode("v=1")["overlays"]
    assert "fullcp_hull" not in Scene()["overlays"]


def test_the_menu_has_at_most_thirteen_pages():
    assert sum(map(len, PAGES.values())) <= 13
