"""The files in fixtures/ were written by format version 1. Never regenerate them."""

import json
from pathlib import Path

import numpy as np
import pytest

import explorer
from explorer.core.calibrated import file
from explorer.core.calibrated.shapes import SCORES
from tests.calibrated.clouds import KINDS

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.mark.parametrize("shape", SCORES)
def test_version_1_files_give_the_answers_that_they_gave(shape):
    region = explorer.read_region(FIXTURES / f"version-1-{shape}.json")
    frozen = json.loads((FIXTURES / "version-1-answers.json").read_text())
    assert region.contains(frozen["probes"], scale=1).tolist() == frozen[shape]["inside"]
    assert region.area == pytest.approx(frozen[shape]["area"], rel=1e-3)
    assert np.allclose(region.intervals((100, 50), (2, 3)), frozen[shape]["intervals"], rtol=1e-3)
    assert region.outputs[0].columns == ("load_true", "load_pred", "load_sd")
    assert (region.shape, region.size, str(region.rule.target)) == (
        shape,
        2,
        "at most 10% with 95% confidence",
    )


@pytest.mark.parametrize("shape", SCORES)
@pytest.mark.parametrize("kind", KINDS)
def test_a_saved_region_is_the_same_region(kind, shape, tmp_path):
    points = KINDS[kind](0, 600)
    region = explorer.calibrate(points[:100], shape, confidence=None)
    region.save(tmp_path / "region.json")
    read = explorer.read_region(tmp_path / "region.json")
    assert np.array_equal(read.contains(points), region.contains(points))
    assert file.dumps(read) == file.dumps(region)


@pytest.mark.parametrize("shape", SCORES)
def test_the_file_says_whether_it_holds_rows(shape):
    points = KINDS["curved"](0, 5000)
    text = file.dumps(explorer.calibrate(points, shape))
    held = sum(repr(x) in text for x in points[:, 0].tolist())
    assert f"holds {f'{held:,}' if held else 'no'} rows of your data" in text
    assert len(text) < 50_000


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "Upgrade"),
        ({"format": "boundary-explorer-scene"}, "not a region file"),
        ({"rank": 9}, "For this promise, rank"),
        ({"threshold": None}, "threshold must be"),
        ({"turn": [[1, 1], [1, 1]]}, "determinant"),
        ({"rows": [[0, 0]]}, "rows must hold"),
        ({"outputs": [1, 2]}, "outputs must name"),
        ({"shape": ["box"]}, "shape must be"),
    ],
)
def test_a_damaged_file_is_refused(change, message):
    document = json.loads((FIXTURES / "version-1-neighbours.json").read_text())
    with pytest.raises(explorer.InputError, match=message):
        file.loads(json.dumps(document | change))


def test_missing_parts_and_files_are_named(tmp_path):
    with pytest.raises(explorer.InputError, match="lacks 'outputs'"):
        file.loads(json.dumps({"format": file.FORMAT, "version": 1}))
    with pytest.raises(explorer.InputError, match="Cannot read"):
        explorer.read_region(tmp_path / "none.json")
