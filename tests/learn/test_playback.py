import numpy as np
import pytest

from explorer import InputError, fullcp, pareto
from explorer.figures.playback import arrival_film, sweep_film
from explorer.scene.cloud import Cloud
from explorer.scene.model import Scene
from explorer.scene.playback import arrivals, sweep


def test_a_point_is_missed_exactly_when_it_becomes_a_corner():
    moments = arrivals(Scene(), "pareto", 40)
    points = moments[-1].summary.scene.points
    assert np.array_equal(points[:20], Scene().points)
    assert [m.missed for m in moments] == [n in pareto(points[: n + 1]).indices for n in range(40)]
    assert (np.diff([moment.overlay.risk.value for moment in moments]) <= 1e-15).all()
    assert [f["flash"] for f in arrival_film(moments).frames] == [m.missed for m in moments]


def test_an_own_cloud_plays_its_rows_and_claims_no_true_risk():
    moments = arrivals(Scene(Cloud([(0, 0), (1, 1), (1, 1)])), "fullcp", 100)
    assert [(moment.missed, moment.overlay.risk) for moment in moments] == [(False, None)] * 3
    assert len(arrival_film(moments).figures[2]["data"]) == 1
    with pytest.raises(InputError, match="no points"):
        arrivals(Scene(Cloud([])), "hull", 10)


@pytest.mark.parametrize("setting", ["epsilon", "power"])
def test_a_sweep_shows_the_librarys_regions(setting):
    moments = sweep(Scene(), setting)
    areas = [fullcp(Scene().points, **{setting: m.position}).area for m in moments]
    assert sweep_film(moments, setting).figures[1]["data"][0]["y"] == pytest.approx(areas)
