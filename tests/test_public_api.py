"""The promises that docs/api.md makes of everything that is exported."""

import inspect
import re
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress

import numpy as np
import pytest

import explorer
from explorer import InputError, labs
from explorer.core import risk
from explorer.io import scenes
from explorer.scene.model import Scene

EXPORTS = {
    name: getattr(module, name)
    for module in (explorer, labs, risk)
    for name in module.__all__
    if name != "InputError"
}
SQUARE = explorer.distribution("square")
POINTS = SQUARE.sample(0, 40)
# A good call of each. Those that read a file are given one by `calls`.
ARGUMENTS = {
    "beta_law": (20, 3),
    "box_law": (20,),
    "calibrate": (POINTS, "box"),
    "calibrated_forecast": ([1, 0, 1], 2),
    "cloud_figure": (POINTS,),
    "compression_bound": (20, 3),
    "crps_interval": (POINTS[:, 0],),
    "dantzig_selector": (np.eye(2), [1, 2], 0.5),
    "deepen": (POINTS[:4], 2, 1, 0, 3),
    "discarding_bound": (20, 2, 1),
    "distribution": ("gaussian",),
    "envelope_law": (20,),
    "fullcp": (POINTS,),
    "hull": (POINTS,),
    "knapsack_dual": ([3, 2], [2, 1], 2, 3),
    "make_rule": ("circle",),
    "pareto": (POINTS,),
    "pareto_law": (20, 3),
    "pareto_overall_law": (20,),
    "pocket_figure": (explorer.fullcp([(-1, 0), (1, 0)], epsilon=0.5),),
    "random_stream": (0,),
    "risk_bound": (20, 3),
    "risk_interval": (20, 3),
    "robust_certificate": ("order", SQUARE, 3, 1),
    "risk_law": ("pareto", SQUARE, 20, 3),
    "run_trials": ("hull", SQUARE, 10, 5),
    "sample_size": ("box",),
    "search_outlook": (POINTS,),
    "tail_figure": (20, 3),
    "vc_index": (POINTS[:4], "rays"),
}
JUNK = [None, -1, float("nan"), 10**40, "junk", [(1, "a")], object()]
# Plain values that are the caller's own: a new figure, array or stream each time.
OWNED = {"cloud_figure", "pocket_figure", "tail_figure", "dantzig_selector", "random_stream"}
# Undocumented parts of a result, which it fills in as it works.
WORKINGS = {"thresholds", "table"}


@pytest.fixture(scope="module")
def calls(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")
    (folder / "table.csv").write_text("a,b\n1,2\n3,5\n4,4\n")
    (folder / "scene.json").write_text(scenes.dumps(Scene()))
    explorer.calibrate(POINTS).save(folder / "region.json")
    files = {"read_points": "table.csv", "read_scene": "scene.json", "read_region": "region.json"}
    return ARGUMENTS | {name: (folder / file,) for name, file in files.items()}


def test_the_package_lists_everything_and_loads_little():
    assert {*explorer.__all__, "labs", "__version__"} == set(dir(explorer))
    assert re.fullmatch(r"\d+\.\d+\.\d+", explorer.__version__)
    check = "import sys, explorer; sys.exit(bool({'pyarrow', 'pandas'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


@pytest.mark.parametrize("name", EXPORTS)
def test_each_has_parameters_returns_and_an_example(name):
    words = inspect.getdoc(EXPORTS[name])
    found = re.search(r"Parameters\n-+\n(.*)\nReturns\n-+\n.*>>> ", words, re.DOTALL)
    assert found
    parameters = inspect.signature(EXPORTS[name]).parameters
    assert [each for each in parameters if not re.search(rf"\b{each}\b", found[1])] == []


def faults_on_junk(function, arguments):
    """Each argument in turn is replaced. It may be accepted, but only InputError may refuse it."""
    signature = inspect.signature(function)
    good = signature.bind(*arguments).arguments
    for name, parameter in signature.parameters.items():
        if name == "progress" or parameter.kind in (
            parameter.VAR_KEYWORD,
            parameter.VAR_POSITIONAL,
        ):
            continue
        for junk in JUNK:
            try:
                function(**{**good, name: junk})
            except InputError:
                pass
            except Exception as error:
                yield f"{function.__name__}({name}={junk!r}): {error!r}"


@pytest.mark.parametrize("name", EXPORTS)
def test_bad_input_raises_input_error(name, calls):
    assert list(faults_on_junk(EXPORTS[name], calls[name])) == []


@pytest.mark.parametrize("name", ["pareto", "hull", "fullcp", "calibrate"])
def test_bad_input_to_a_fit_raises_input_error(name):
    fit = EXPORTS[name](*ARGUMENTS[name])
    methods = {"contains": [(0, 0)], "risk": [SQUARE], "guarantee": [], "votes": [(0, 0)]}
    methods |= {"p_value": [(0, 0)], "convexity": []}
    for method in filter(lambda method: hasattr(fit, method), methods):
        assert list(faults_on_junk(getattr(fit, method), methods[method])) == []


def changeable(value, path, depth=2):
    """The paths, through public fields and properties, to anything that can be written to."""
    if isinstance(value, np.ndarray):
        yield from [path] if value.flags.writeable else []
    elif isinstance(value, tuple | list | Mapping):
        yield from [path] if isinstance(value, list | dict) else []
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from changeable(item, f"{path}[]", depth)
    elif type(value).__module__.startswith("explorer") and not isinstance(value, str) and depth:
        with suppress(AttributeError):
            value.anything = 1
            yield path
        for name in filter(lambda name: name[0] != "_" and name not in WORKINGS, dir(value)):
            # What is made afresh on each reading is the caller's own.
            if (held := getattr(value, name)) is getattr(value, name):
                yield from changeable(held, f"{path}.{name}", depth - 1)


@pytest.mark.parametrize("name", sorted(EXPORTS.keys() - OWNED))
def test_results_are_immutable(name, calls):
    assert list(changeable(EXPORTS[name](*calls[name]), name)) == []


def test_a_witness_is_immutable():
    witness = explorer.fullcp([(-1, 0), (1, 0)], epsilon=0.5).convexity().witness
    assert len(witness) == 3 and list(changeable(witness, "witness")) == []


@pytest.mark.parametrize("name", ["pareto", "hull", "fullcp", "calibrate"])
def test_a_fit_does_not_follow_the_callers_array(name):
    mine = POINTS.copy()
    fit = EXPORTS[name](mine)
    mine[:] = 7
    assert np.array_equal(fit.points, POINTS)
