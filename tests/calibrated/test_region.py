import numpy as np
import pandas as pd
import pytest
import shapely
from scipy.spatial.distance import cdist
from scipy.stats import qmc

import explorer
from explorer.core.calibrated.outputs import Output, paired
from explorer.core.calibrated.shapes import SCORES
from explorer.core.calibrated.split import split
from tests.calibrated.clouds import KINDS


def test_neighbours_is_the_literal_definition():
    points, probes = KINDS["curved"](0, 500), KINDS["curved"](1, 2000)
    region = explorer.calibrate(points, "neighbours")
    shaping, calibrating = split(500, 200, seed=0)
    frame = region.level.score.coordinates
    metric = (frame.turn / frame.scales).T @ (frame.turn / frame.scales)

    def score(rows):
        return np.sort(cdist(rows, points[shaping], "mahalanobis", VI=metric))[:, :7].mean(axis=1)

    threshold = np.sort(score(points[calibrating]))[-22]
    assert np.array_equal(region.contains(probes), score(probes) <= threshold)


@pytest.mark.parametrize("shape", SCORES)
@pytest.mark.parametrize("kind", ["elliptical", "curved", "clustered", "heavy tails", "rounded"])
def test_outline_and_area_agree_with_membership(kind, shape):
    region = explorer.calibrate(KINDS[kind](2, 300), shape)
    level, (low, high) = region.level, region.intervals()
    probes = qmc.scale(qmc.Sobol(2, seed=0).random(2**15), low, high)
    inside = region.contains(probes)
    assert inside.mean() * np.prod(high - low) == pytest.approx(region.area, rel=0.01)
    assert (level.area.error or 0) < 0.05 * region.area
    x, y = level.score.coordinates.apply(probes).T
    assert inside[shapely.contains_xy(level.tracing.inner, x, y)].all()
    assert shapely.intersects_xy(level.tracing.outer, x[inside], y[inside]).all()
    # The intervals are hardly wider than the region.
    assert (np.ptp(probes[inside], axis=0) > 0.96 * (high - low)).all()


@pytest.mark.parametrize("shape", SCORES)
@pytest.mark.parametrize("kind", KINDS)
def test_intervals_hold_the_region(kind, shape):
    points = KINDS[kind](3, 3200)
    region = explorer.calibrate(points[:200], shape)
    low, high = region.intervals()
    inside = points[region.contains(points)]
    assert len(inside) > 2500 and ((low <= inside) & (inside <= high)).all()


@pytest.mark.parametrize("shape", SCORES)
@pytest.mark.parametrize("units", [(1e90, 1e-90), (1e-3, 1e4)])
def test_units_change_nothing(shape, units):
    points = KINDS["curved"](4, 1200)
    plain, scaled = (
        explorer.calibrate(points[:200] * unit, shape) for unit in (1, np.array(units))
    )
    assert np.array_equal(plain.contains(points), scaled.contains(points * units))
    assert scaled.area == pytest.approx(plain.area * np.prod(units), rel=1e-6)


def test_a_wild_row_does_not_stretch_the_ellipse():
    points = KINDS["elliptical"](5, 500)
    wild = points.copy()
    wild[split(500, 200, seed=0)[0][0]] = (1e12, -1e12)
    areas = [explorer.calibrate(rows, "ellipse").area for rows in (points, wild)]
    assert areas[1] < 1.1 * areas[0]


def test_clusters_far_apart_get_a_small_part_each():
    points = KINDS["clustered"](6, 500)
    near = explorer.calibrate(points)
    far = explorer.calibrate(points + np.sign(points[:, :1]) * [300, 180])
    assert len(far.level.tracing.best.geoms) == 2
    assert far.area < 1.2 * near.area


def test_predictions_and_noise_scales_give_answers_in_original_units():
    rng = explorer.random_stream(7)
    guess, noise = rng.normal(100, 30, (600, 2)), rng.uniform(1, 9, (600, 2))
    errors = KINDS["curved"](7, 600)
    truth = pd.DataFrame(guess + noise * errors, columns=["load", "price"])
    region = explorer.calibrate(truth, prediction=guess, scale=noise)
    inside = region.contains(truth, prediction=guess, scale=noise)
    assert np.array_equal(inside, explorer.calibrate(errors).contains(errors))
    low, high = region.intervals(guess, noise)
    assert ((low <= truth) & (truth <= high))[inside].all(axis=None)
    assert np.allclose((high - low) / noise, ((high - low) / noise)[0])
    assert [output.truth for output in region.outputs] == ["load", "price"]
    with pytest.raises(explorer.InputError, match="needs scale="):
        region.intervals(guess)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"shape": "star"}, "shape must be one of auto, box"),
        ({"risk": 10}, "risk must be"),
        ({"confidence": 95}, "confidence must be"),
        ({"seed": -1}, "seed must be"),
        ({"prediction": np.zeros((49, 2))}, r"prediction must have shape \(50, 2\)"),
        ({"prediction": np.full((50, 2), np.nan)}, "Row 0 of prediction"),
        ({"scale": np.zeros((50, 2))}, "above 0"),
    ],
)
def test_bad_input_names_its_cause(options, message):
    with pytest.raises(explorer.InputError, match=message):
        explorer.calibrate(KINDS["curved"](0, 50), **options)


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("id load_true load_pred b_true b_pred", ["load_true load_pred", "b_true b_pred"]),
        ("y1 y2 y1_hat y2_hat y2_sd", ["y1 y1_hat", "y2 y2_hat y2_sd"]),
        ("y_true_0 y_true_1 y_pred_0 y_pred_1", ["y_true_0 y_pred_0", "y_true_1 y_pred_1"]),
        ("PredictedX ActualX x_pred_std", ["ActualX PredictedX x_pred_std"]),
        ("y yhat", ["y yhat"]),
        ("width height forecast", []),
    ],
)
def test_pairs_are_noticed(names, expected):
    assert paired(names.split()) == [Output(*columns.split()) for columns in expected]
