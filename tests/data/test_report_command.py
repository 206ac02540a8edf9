import json
import subprocess
import sys

import pytest

from explorer.cli import main
from explorer.io import scenes
from tests.data.scenes import SCENES

TABLE = "Run 4\n\nsite;Width;Height;Depth\na;1;3;0\nb;NA;5;0\nc;2;2,0;1\nd;3;1;1\ne;1;1;2\n"


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "table.csv").write_text(TABLE, encoding="utf-16")
    return ["report", "table.csv", "--columns", "width", "2"]


def report(capsys, *words):
    assert main([*words, "--json"]) == 0
    return json.loads(capsys.readouterr().out, parse_constant=pytest.fail)


def test_json_is_strict_even_for_an_unbounded_region(table, capsys):
    found = report(capsys, *table)
    assert (found["n"], found["dropped"], found["columns"]) == (4, 1, ["Width", "Height"])
    assert (found["pareto"]["size"], found["hull"]["size"], found["hull"]["area"]) == (3, 3, 2)
    region = found["fullcp"]
    assert (region["k"], region["area"], region["unbounded"]) == (0, None, True)
    assert "needs 9 points" in region["note"]


def test_options(table, capsys):
    options = ["--epsilon", "0.4", "--power", "2", "--confidence", "0.9", "--sense", "min", "min"]
    found = report(capsys, *table, *options)
    assert (found["fullcp"]["k"], found["fullcp"]["center"]) == (2, pytest.approx([1.75, 1.75]))
    assert (found["pareto"]["size"], found["pareto"]["guarantee"]["confidence"]) == (1, 0.9)


def test_a_scene_file_keeps_its_settings_unless_overridden(tmp_path, capsys):
    path = tmp_path / "scene.json"
    path.write_text(scenes.dumps(SCENES["uploaded"]))
    assert report(capsys, "report", str(path))["fullcp"]["k"] == 17
    assert report(capsys, "report", str(path), "--epsilon", "0.1")["fullcp"]["k"] == 6


@pytest.mark.parametrize(
    ("extra", "cause"),
    [
        (["--epsilon", "7"], "epsilon"),
        (["--epsilon", "nan"], "epsilon"),
        (["--power", "much"], "--power"),
        (["--columns", "width", "weight"], "'Width', 'Height', 'Depth'"),
        (["--json", "--html", "out.html"], "not allowed"),
        (["--html", "table.csv"], "overwrite"),
        (["--html", "nowhere/out.html"], "Cannot write"),
        (["--sheet", "1"], "not an Excel workbook"),
    ],
)
def test_bad_input_gives_one_line_and_a_non_zero_exit(table, capsys, extra, cause):
    assert main(table + extra) != 0
    out, error = capsys.readouterr()
    assert (out, error.count("\n")) == ("", 1)
    assert cause in error


def test_the_launcher_refuses_a_bad_file_before_it_serves(table, capsys):
    assert main(["table.csv", "--columns", "Width", "Weight"]) != 0
    assert "There is no column 'Weight'" in capsys.readouterr().err


def test_the_report_loads_no_heavy_library(table):
    check = "assert not {'streamlit', 'plotly', 'pandas'} & set(sys.modules)"
    code = f"import sys; from explorer.cli import main; main({table!r}); {check}"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    assert "4 points from table.csv\nx: Width; y: Height; 1 row dropped" in done.stdout


def test_the_text_report_of_a_scene_needs_no_arrow(tmp_path):
    (tmp_path / "scene.json").write_text(scenes.dumps(SCENES["uploaded"]))
    code = "import sys; sys.modules['pyarrow'] = None; from explorer.cli import main"
    code += f"; sys.exit(main(['report', {str(tmp_path / 'scene.json')!r}]))"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert done.returncode == 0 and "staircase" in done.stdout, done.stderr
