"""Malformed and extreme files give a result or an InputError, within a cap on memory."""

import gzip
import io
import sys
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer import InputError, read_points
from tests.io.files import repacked, workbook

ROWS = [["x", "y", "label"], *([i / 4, i * i, f"item {i}"] for i in range(12))]
FRAME = pd.DataFrame(ROWS[1:], columns=ROWS[0])
WORKBOOK = workbook(Sheet=ROWS)
SAMPLES = [FRAME.to_csv().encode(), FRAME.to_csv().encode("utf-16"), FRAME.to_parquet(), WORKBOOK]
SAMPLES += [gzip.compress(SAMPLES[0]), FRAME.to_json(orient="records").encode()]
CELLS = st.sampled_from(
    [
        *["1", "2.5", "3,5", "1,234", "1.234", "-0", "1e308", "1e-400", "9" * 500, "٣", "２", "5%"],
        *[
            "",
            " ",
            "NA",
            "inf",
            "x",
            "y",
            "Total",
            "mm",
            "# c",
            '"',
            '"a\nb"',
            "\x00",
            "(1)",
            "2020",
        ],
    ]
)
EDITS = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 8), st.binary(max_size=4)), max_size=4)


@pytest.fixture(autouse=True, scope="module")
def memory_cap():
    if sys.platform != "linux":
        yield
        return
    import resource

    before = resource.getrlimit(resource.RLIMIT_AS)
    used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    cap = used + 3 * 2**30
    resource.setrlimit(
        resource.RLIMIT_AS, (cap if before[0] < 0 else min(cap, before[0]), before[1])
    )
    yield
    resource.setrlimit(resource.RLIMIT_AS, before)


def check_result_or_message(data, columns=None):
    try:
        table = read_points(data, columns)
    except InputError as error:
        assert "\n" not in str(error)
        assert len(str(error)) < 3000
    else:
        assert table.points.shape[1] == 2
        assert len(table.points) > 0
        assert np.isfinite(table.points).all()


def damaged(data, edits):
    for where, length, insert in edits:
        at = int(where * len(data))
        data = data[:at] + insert + data[at + length :]
    return data


@settings(max_examples=300)
@given(st.lists(st.lists(CELLS, max_size=4), max_size=8), st.sampled_from(",;\t |"), st.booleans())
def test_any_grid_of_cells(rows, separator, choose):
    text = "\n".join(separator.join(row) for row in rows)
    check_result_or_message(text.encode(), (0, 1) if choose else None)


@given(st.binary(max_size=200) | st.text(max_size=200).map(str.encode))
def test_any_bytes(data):
    check_result_or_message(data)


@settings(max_examples=200)
@given(st.sampled_from(SAMPLES), EDITS)
def test_damaged_files(data, edits):
    check_result_or_message(damaged(data, edits))


@given(EDITS)
def test_damaged_sheets(edits):
    check_result_or_message(
        repacked(WORKBOOK, lambda name, xml: damaged(xml, edits) if "sheet1" in name else xml)
    )


@given(
    st.lists(st.tuples(*[st.floats(-1e100, 1e100)] * 2), min_size=1, max_size=5),
    st.sampled_from([(",", "."), (";", ","), ("\t", ","), ("\t", "."), (" ", "."), (" ", ",")]),
)
def test_every_float_comes_back_exactly(points, marks):
    points = [(0.5, 0.25), *points][:5]
    separator, decimal = marks
    text = pd.DataFrame(points, columns=["x", "y"]).to_csv(
        sep=separator, decimal=decimal, index=False
    )
    assert read_points(text.encode()).points.tolist() == [list(point) for point in points]


def test_the_limit_counts_points_and_not_rows():
    rows = b"x,y\nNA,1\n" + b"1,2\n" * 200_000
    assert len(read_points(rows).points) == 200_000
    with pytest.raises(InputError, match=r"200,001 points .* 200,000"):
        read_points(rows + b"3,4\n")


def test_a_large_file_is_refused_unread(tmp_path):
    with (tmp_path / "large.csv").open("wb") as file:
        file.truncate(2**34)
    with pytest.raises(InputError, match="50 MB"):
        read_points(tmp_path / "large.csv")


def in_sheet(old, new):
    return repacked(WORKBOOK, lambda name, xml: xml.replace(old, new))


def long_text_in_every_row():
    rows = b"".join(b'<row><c t="s"><v>0</v></c></row>' for _ in range(200_000))
    file = io.BytesIO(in_sheet(b"</sheetData>", rows + b"</sheetData>"))
    with zipfile.ZipFile(file, "a") as archive:
        archive.writestr("xl/sharedStrings.xml", f"<sst><si><t>{'a' * 32_000}</t></si></sst>")
    return file.getvalue()


EXPANDING = {
    "many rows": lambda: b"1,2\n" * 5_000_000,
    "many columns": lambda: b"1,2," * 20_000,
    "one long line": lambda: b"1,2," * 2_000_000,
    "short rows under a wide header": lambda: (b"a," * 1500 + b"b\n") + b"1,2\n" * 500_000,
    "a far corner": lambda: in_sheet(b'r="C13"', b'r="XFD1048576"'),
    "a far cell within Calamine's own limit": lambda: in_sheet(b'r="C13"', b'r="CA1000000"'),
    "shared text": long_text_in_every_row,
    "a padded sheet": lambda: in_sheet(b"<sheetData>", b"<sheetData>" + b" " * 270_000_000),
    "constant Parquet": lambda: pd.DataFrame(np.zeros((3_000_000, 2), "int8")).to_parquet(),
}


@pytest.mark.parametrize("kind", EXPANDING)
def test_files_that_would_exhaust_memory_are_refused(kind):
    with pytest.raises(InputError, match=r"limit|too long"):
        read_points(EXPANDING[kind]())
