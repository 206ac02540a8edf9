import datetime
import io
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

from explorer import InputError, pareto, read_points
from tests.io.files import workbook

POINTS = [[1.5, -20.0], [2.25, 1234.5], [-0.5, 7.0], [4.0, 0.125]]
CLEAN = "x,y\n1.5,-20\n2.25,1234.5\n-0.5,7\n4,0.125\n"
BODY = CLEAN.removeprefix("x,y\n")
GERMAN = CLEAN.replace(",", ";").replace(".", ",")
BLANKS = CLEAN.replace(",", " ")

LIKE_CLEAN = {
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": GERMAN,
    "decimal commas and tabs": GERMAN.replace(";", "\t"),
    "decimal commas and blanks": GERMAN.replace(";", " "),
    "quoted decimal commas": 'x,y\n"1,5",-20\n"2,25","1234,5"\n"-0,5",7\n4,"0,125"',
    "thousands points": GERMAN.replace("1234", "1.234"),
    "thousands blanks": GERMAN.replace("1234", "1\u202f234"),
    "thousands apostrophes": CLEAN.replace("1234", "1'234"),
    "thousands commas": CLEAN.replace("1234.5", '"1,234.5"'),
    "aligned": "   x \t    y\n 1.5    -20 \n2.25 1234.5\n-0.5\t\t7\n   4  0.125\n",
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "blank rows": "\n\n" + CLEAN.replace("\n", "\n\n,\n  \n"),
    "stray spaces": CLEAN.replace(",", " , ").replace("\n", " \n"),
    "quotes after spaces": '"x", "y"\n"1.5", "-20"\n"2.25", "1234.5"\n"-0.5", "7"\n"4", "0.125"',
    "title": "Results, spring 2024, run 7\n\n" + CLEAN,
    "export details": "Author,Lab\nRows,4\n" + CLEAN,
    "prose": "Errors of 2 models on 4 days\nSee page 3\n\n" + BLANKS,
    "separator line": "sep=;\n" + GERMAN,
    "units": "x,y\nmm,[kWh]\n" + BODY,
    "group names": "Errors,\n" + CLEAN,
    "NumPy's header": "# " + BLANKS,
    "comments": CLEAN.replace("-0.5", "# checked, 12 May\n-0.5"),
    "footnote": CLEAN + "\nSource: survey of 2024\n",
    "footnote under blanks": BLANKS + "\nMeasured by the night shift\n",
    "header again": CLEAN.replace("-0.5", "x,y\n-0.5"),
    "trailing separators": "x,y\n" + BODY.replace("\n", ",\n"),
    "Markdown": "| x | y |\n|---|--:|\n| " + BODY.replace(",", " | ").replace("\n", " |\n| ")[:-2],
    "code fence": f"```csv\n{CLEAN}```\n",
    "exponents": "x,y\n15e-1,-2E1\n+2.25,1.2345D+03\n-.5,7.\n4,1.25e-01",
    "minus signs": CLEAN.replace("-20", "−20").replace("-0.5", "(0.5)"),
    "currency": "x,y\n$1.5,-$20\n$2.25,$1234.5\n-$0.5,$7\n$4,$0.125",
    "pandas's index": ",x,y\n7,1.5,-20\n3,2.25,1234.5\n9,-0.5,7\n0,4,0.125",
    "R's row names": '"x" "y"\n"1" 1.5 -20\n"2" 2.25 1234.5\n"5" -0.5 7\n"6" 4 0.125',
    "named index": "x,ID,y\n1.5,17,-20\n2.25,4,1234.5\n-0.5,9,7\n4,12,0.125",
    "line break in text": 'x,y,z\n1.5,-20,"a,\nb"\n2.25,1234.5,c\n-0.5,7,d\n4,0.125,e',
    "total": "k,x,y\na,1.5,-20\nb,2.25,1234.5\nc,-0.5,7\nd,4,0.125\nTotal,7.25,1221.625",
}


def read(text, *args, **options):
    return read_points(text.encode(), *args, **options)


@pytest.mark.parametrize("form", LIKE_CLEAN)
def test_files_as_people_save_them_read_like_the_clean_one(form):
    table = read(LIKE_CLEAN[form])
    assert (table.points.tolist(), table.columns, table.dropped) == (POINTS, ("x", "y"), 0)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("names", [("Größe", "année"), ("error °C", "µg/m³"), ("año", "€ ±")])
def test_encodings(encoding, names):
    table = read_points(GERMAN.replace("x;y", ";".join(names)).encode(encoding))
    assert (table.points.tolist(), table.columns) == (POINTS, names)


@pytest.mark.parametrize("text", [BODY, "Report\n\n" + BODY, BODY.replace(",", " ")])
def test_a_table_without_a_header_keeps_its_first_row(text):
    table = read(text)
    assert (table.points.tolist(), table.columns) == (POINTS, ("column A", "column B"))


def test_the_numbers_that_pandas_writes_beside_its_blank_index_are_names():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(9, 2)))
    assert read(frame.to_csv()).points.tolist() == frame.to_numpy().tolist()


@pytest.mark.parametrize("gap", ["NaN", "", "NA", " n/a ", "#DIV/0!", "-", "?", "not measured"])
def test_a_row_with_a_missing_value_is_dropped_counted_and_named(gap):
    table = read(f"x,y\n1,3\n{gap},5\n2,2\n3,1\n")
    assert (len(table.points), pareto(table.points).size, table.dropped) == (3, 3, 1)
    assert "line 3" in table.notes[0]


def test_columns_that_start_with_hundreds_of_gaps_are_found():
    table = read("day,x,y\n" + "Monday,,\n" * 500 + "Friday,1.5,2\n")
    assert (table.points.tolist(), table.dropped) == ([[1.5, 2]], 500)


def test_a_category_named_total_is_data():
    assert len(read("k,x,y\npart,1,2\ntotal,5,6\npart,3,1\ntotal,7,9").points) == 4


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("x;y\n1,234;5\n2,500;6", ["Line 2", "'1,234'", "1234 or 1.234", "decimal"]),
        ("x;y\n1.234;5\n2.500;6", ["Line 2", "'1.234'", "decimal"]),
        ("x\ty\n950\t5\n2.500\t6", ["Line 3", "'2.500'", "decimal"]),
        ("x;y\n" + "1;2\n" * 300 + "1.234;5", ["Line 302", "'1.234'"]),
        ("x;y\n1,5;5\n2,5;6\n\n3.5;7", ["Line 5", "'3.5'", "one decimal mark"]),
        ("x,y\n1,5,2,5\n3,5,4,5", ["Line 2", "4 cells", "semicolons"]),
        ("x,y\n1,5,2\n2,5,4\n3,5,1", ["Line 2", "3 cells"]),
        ("x,y\n1,2\n3,4,5\n6,7", ["Line 3", "3 cells"]),
        ("x,y\n1,2\n3,4\n5;6", ["Line 4", "'5;6'"]),
        ("a b c\n1 2 3\n4 5\n6 7 8", ["Line 3", "NA"]),
        ("x,y\n1,2\n<0.5,4\n6,7", ["Line 3", "'<0.5'", "not a number"]),
        ("x,y\n1,2\n10²,4\n6,7", ["Line 3", "not a number"]),
        ("x,y\n1,2\n3,-inf\n", ["Line 3", "'-inf'", "finite"]),
        ("x,y\n1,2\n3,1e999\n", ["Line 3", "'1e999'", "finite"]),
        ("x,y\n0.1,2\n30%,4\n", ["Line 3", "percentage"]),
        ('x,y,z\n1,2,"a\n3,4,b\n5,6,c"\n7,8,d', ["Line 2", "quote"]),
        (CLEAN + "\nu,v\n5,6\n7,8", ["Line 7", "second table"]),
        ("a,b,c\n5,2,3\n4,5,6", ["Choose two columns", "'a', 'b', 'c'"]),
        ("5,2,3\n4,5,6", ["Choose two columns"]),
        ("x\n1.5\n2.5", ["Only 'x' is numeric"]),
        ("error\n1,5\n-2,25", ["Line 2", "'1,5'", "decimal comma"]),
        (",x\n0,1.5\n1,2.5", ["Choose two columns"]),
        ("x,y\n1$2,2\n3,4\n5,6", ["Line 2", "not a number"]),
        ("x,y\n", ["no rows"]),
        ("", ["empty"]),
    ],
)
def test_what_is_wrong_or_ambiguous_is_named(text, parts):
    with pytest.raises(InputError) as caught:
        read(text)
    assert all(part in str(caught.value) for part in parts), caught.value


def test_the_decimal_mark_can_be_set_or_is_proved_by_another_column():
    text = "x;y\n1,234;5\n2,500;6"
    assert read(text, decimal=",").points[:, 0].tolist() == [1.234, 2.5]
    assert read(text, decimal="point").points[:, 0].tolist() == [1234, 2500]
    table = read(text.replace(";6", ";6.5"))
    assert table.points[:, 0].tolist() == [1234, 2500]
    assert "'1,234' was read as 1234" in table.notes[0]


def test_columns_by_name_in_any_case_or_by_position():
    text = "name, Fixed Acidity ,pH,z\nq,1,2,3\nr,4,5,6"
    for columns in [("PH", "fixed acidity "), (2, 1), ("2", "1")]:
        table = read(text, columns)
        assert (table.points.tolist(), table.columns) == ([[2, 1], [5, 4]], ("pH", "Fixed Acidity"))
    for columns in [("ph", "w"), ("name", "z"), (1, 9), (-1, 1), "ph", (1, 1), (1, 2, 3)]:
        with pytest.raises(InputError):
            read(text, columns)


def test_paths_and_open_files(tmp_path):
    path = tmp_path / "résultats 1.XLS"
    path.write_text(CLEAN)
    for source in (path, str(path), io.StringIO(CLEAN), io.BytesIO(CLEAN.encode())):
        assert read_points(source).points.tolist() == POINTS
    for source in (tmp_path / "absent.csv", tmp_path, 7):
        with pytest.raises(InputError, match="Cannot read"):
            read_points(source)


def test_workbooks():
    data = workbook(
        Notes=[["Read me"]],
        First=[["Title"], [], [None, "x", "y"], *([None, *point] for point in POINTS)],
        Second=[["u", "v"], [1.234, "2,5"], [None, 3], ["#N/A", 4], [5, 6]],
        Dates=[["u", "v"], [1.5, 2], [datetime.date(2024, 5, 1), 3], [2.5, 4]],
    )
    table = read_points(data)
    assert (table.points.tolist(), table.columns) == (POINTS, ("x", "y"))
    assert "'First'" in table.notes[-1]
    for sheet in ("second", 2):
        table = read_points(data, sheet=sheet)
        assert (table.points.tolist(), table.dropped) == ([[1.234, 2.5], [5, 6]], 2)
    with pytest.raises(InputError, match=r"Row 3.*2024-05-01"):
        read_points(data, sheet="Dates")
    with pytest.raises(InputError, match="'Notes', 'First', 'Second'"):
        read_points(data, sheet="Fifth")


def test_parquet():
    frame = pd.DataFrame(
        {
            "label": list("abcd"),
            "x": pd.array([1, None, 3, None], dtype="Int32"),
            "y": [Decimal("0.5"), Decimal(2), Decimal("-1.25"), None],
            "when": pd.date_range("2024-01-01", periods=4),
        },
        index=[8, 3, 5, 1],
    )
    table = read_points(frame.to_parquet())
    assert table.points.tolist() == [[1, 0.5], [3, -1.25]]
    assert (table.columns, table.dropped) == (("x", "y"), 2)


def test_names_in_brackets_are_not_json():
    assert read_points(b"[m],[s]\n1,2\n").columns == ("[m]", "[s]")
