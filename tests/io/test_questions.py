"""No guess changes the points: a row in doubt is asked about, and each answer is carried out."""

import bz2
import gzip
import io
import json
import lzma
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
import xlwt
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer import InputError, read_points
from explorer.cli import main
from explorer.io.draft import Draft
from explorer.io.tables.questions import Question
from tests.io.files import workbook

NAMES = ["ash", "bay", "elm", "fig", "fir", "ivy"]
POINTS = [[3.5, 8.25], [4.75, 6.5], [6.0, 7.75], [7.25, 4.0], [8.5, 5.5], [9.75, 2.25]]
ROWS = [[name, *point] for name, point in zip(NAMES, POINTS, strict=True)]


def lines(pattern, rows=ROWS):
    return "".join(pattern.format(*row) + "\n" for row in rows)


BARE, BODY = lines("{1},{2}"), lines("{},{},{}")
TABLE = "name,x,y\n" + BODY


def read(text, *args, **options):
    return read_points(text if isinstance(text, bytes) else text.encode(), *args, **options)


def filtered_sheet():
    book = openpyxl.load_workbook(io.BytesIO(workbook(A=[["a"]], B=[["name", "x", "y"], *ROWS])))
    for row in (3, 4):
        book["B"].row_dimensions[row].hidden = True
    book.save(out := io.BytesIO())
    return out.getvalue()


def filtered_old_sheet():
    book = xlwt.Workbook()
    book.add_sheet("A").write(0, 0, "a")
    sheet = book.add_sheet("B")
    for place, row in enumerate([["name", "x", "y"], *ROWS]):
        sheet.row(place).hidden = place in (2, 3)
        for column, cell in enumerate(row):
            sheet.write(place, column, cell)
    book.save(out := io.BytesIO())
    return out.getvalue()


def with_row(point, at=6):
    return [*POINTS[:at], point, *POINTS[at:]]


# The file, the line in doubt, and the points that each answer gives.
IN_DOUBT = {
    "0,1 first": ("0,1\n" + BARE, 1, [POINTS, with_row([0, 1], 0)]),
    "years": ("2020,2019\n" + BARE, 1, [POINTS, with_row([2020, 2019], 0)]),
    "numbers as names": ("site,0.05,0.95\n" + BODY, 1, [POINTS, with_row([0.05, 0.95], 0)]),
    "labels without a header": (BODY, 1, [POINTS[1:], POINTS]),
    "second header": (
        "number,values,values,params\n,0,1,depth\n" + lines("7,{1},{2},3"),
        2,
        [POINTS, with_row([0, 1], 0)],
    ),
    "unlabelled first row": ("k,q,r\n,0.1,0.9\n" + BODY, 2, [POINTS, with_row([0.1, 0.9], 0)]),
    "numbers under a repeated name": (
        "model,loss,loss\nquantile,0.05,0.95\n" + BODY,
        2,
        [POINTS, with_row([0.05, 0.95], 0)],
    ),
    "years as a second header": (
        "k,q,r\nyear,2019,2020\n" + BODY,
        2,
        [POINTS, with_row([2019, 2020], 0)],
    ),
    "baselines": (TABLE + "mean,1,2\nmedian,2,1\n", 8, [POINTS, [*POINTS, [1, 2], [2, 1]]]),
    "total that does not add up": (TABLE + "Total,99,1\n", 8, [POINTS, with_row([99, 1])]),
    "sum without a label": (f"x,y\n{BARE}39.75,34.25\n", 8, [POINTS, with_row([39.75, 34.25])]),
    "scale line": (
        "fval =\n\n  1.0e+03 *\n\n" + lines("   {1}   {2}"),
        3,
        [POINTS, (1000 * np.array(POINTS)).tolist()],
    ),
    "hidden rows": (filtered_sheet(), 3, [POINTS[:1] + POINTS[3:], POINTS]),
    "hidden rows in .xls": (filtered_old_sheet(), 3, [POINTS[:1] + POINTS[3:], POINTS]),
    "second table": (
        f"x,y\n{BARE}\nu,v\n1.5,2\n",
        9,
        [POINTS, [[1.5, 2]], with_row([1.5, 2])],
    ),
    "flawed first row": ("x,y\n1.5 ± 0.1,2.5 ± 0.2\n" + BARE, 2, [POINTS]),
    "flawed last row": (f"x,y\n{BARE}1.5*,2.5*\n", 8, [POINTS]),
    "wordy last row": (f"x,y\n{BARE}about 1,about 2\n", 8, [POINTS]),
    "last row too long": (TABLE + "a,b,c,d,e,1.5,2.5\n", 8, [POINTS]),
    "last row with another separator": (TABLE + "oak;1.5;2.5\n", 8, [POINTS]),
    "label that ends in a number": (
        lines("{} {} {}", [["k", "x", "y"], *ROWS]) + "v 2 1 3",
        8,
        [POINTS],
    ),
}


@pytest.mark.parametrize("form", IN_DOUBT)
def test_a_doubtful_row_is_asked_about_and_each_answer_holds(form):
    data, line, results = IN_DOUBT[form]
    columns = (1, 2) if form == "second header" else None
    with pytest.raises(Question, match=rf"(Line|Row) {line}\b.*--(skip|header) {line}") as asked:
        read(data, columns)
    answers = asked.value.answers
    found = [read(data, columns, **{option: value}).points.tolist() for _, option, value in answers]
    assert found == results


def packed_zip(data):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("table.csv", data)
        archive.writestr("__MACOSX/._table.csv", "")
    return out.getvalue()


def saved(array):
    np.save(out := io.BytesIO(), array)
    return out.getvalue()


PACKERS = [gzip.compress, lzma.compress, bz2.compress, packed_zip]
RULE = "+-----+-----+-----+\n"
BEYOND_DOUBT = {
    "bold Markdown": "|k|x|y|\n|-|-|-|\n|ash|**3.5**|**8.25**|\n".replace("-", "---")
    + lines("|{}|{}|{}|", ROWS[1:]),
    "LaTeX": "\\begin{tabular}{lrr}\n\\toprule\nk & x & y \\\\ \\midrule\n"
    + lines("{} & ${}$ & \\textbf{{{}}} \\\\")
    + "\\cline{2-3}\n\\end{tabular}\n",
    "grid": RULE + "| k | x | y |\n" + RULE.replace("-", "=") + lines("| {} | {} | {} |\n" + RULE),
    "labels with blanks": "k  x  y\n"
    + lines("{} net {} {}", ROWS[:4])
    + lines("{} {} {}", ROWS[4:]),
    "long last label": "k x y\n" + lines("{} {} {}", ROWS[:5]) + "deep wide net 9.75 2.25",
    "comment with a tab": "# options:\n# \trestarts : 3\n\n# run 1\n" + lines("{1}\t{2}"),
    "commented row": TABLE + "# old,1,2\n",
    "summaries": TABLE + "Total,39.75,34.25\nAverage,6.63,5.71\nStDev,2.34,2.29\nMax,9.75,8.25\n",
    "total on top": "name,x,y\nTotal,39.75,34.25\n" + BODY,
    "subtotals": workbook(
        A=[
            ["k", "x", "y"],
            *ROWS[:3],
            ["North Total", 14.25, 22.5],
            *ROWS[3:],
            ["South Total", 25.5, 11.75],
            ["Grand Total", 39.75, 34.25],
        ]
    ),
    "a person called Max": TABLE.replace("bay", "Max"),
    "a category called mean": "k,x,y\n" + lines("mean,{1},{2}"),
    "a label with slashes": TABLE.replace("bay", "//bay"),
    "a count of rows below": f"x,y\n{BARE}(6 rows)\n",
    "units with digits": "x,y\nm2,m/s2\n" + BARE,
    "names with digits": "2019 sales,run 2\n" + BARE,
    "a name that starts with a digit": "time,1-acc\n" + BARE,
    "export details with numbers": "Exported,2024-03-01,12:00\nRows,6\n" + TABLE,
    "NumPy": saved(np.array(POINTS)),
    "NumPy records": saved(np.rec.fromrecords(ROWS, names="k,x,y")),
    "JSON pairs": json.dumps(POINTS),
    "JSON records": pd.DataFrame(ROWS, columns=["k", "x", "y"]).to_json(orient="records"),
    **{f"packed by {pack.__module__}": pack(TABLE.encode()) for pack in PACKERS},
}


@pytest.mark.parametrize("form", BEYOND_DOUBT)
def test_what_is_beyond_doubt_reads_without_a_question(form):
    table = read(BEYOND_DOUBT[form])
    assert (table.points.tolist(), table.dropped) == (POINTS, 0)


FLAWS = st.sampled_from(["{}", "{}*", "<{}", "~{}", "{} kg", "ca. {}", "**{}**", "{} ± 0.1", "{}†"])


@settings(max_examples=200)
@given(
    st.sampled_from(range(len(ROWS))),
    st.sampled_from(["oak", "deep net", "net 2", "mean", "Total", "#3", "", "12"]),
    st.tuples(FLAWS, FLAWS),
    st.sampled_from(",;\t| "),
    st.sampled_from(["", "k,x,y\n", "Title\n\nk,x,y\n"]),
)
def test_one_odd_row_anywhere_is_a_point_or_a_question(at, label, flaws, separator, header):
    rows = [list(map(str, row)) for row in ROWS]
    rows[at] = [label, *(flaw.format(cell) for flaw, cell in zip(flaws, POINTS[at], strict=True))]
    text = header.replace(",", separator) + "\n".join(map(separator.join, rows))
    try:
        assert read(text, (1, 2)).points.tolist() == POINTS
    except Question as question:
        assert {header.count("\n") + 1 + at, 1} & set(question.lines)


def test_a_header_in_a_comment_may_use_another_separator():
    assert read("# mass, drag\n" + lines("{1} {2}"), ("drag", "mass")).points[0].tolist() == [
        8.25,
        3.5,
    ]


def test_lines_can_be_skipped_and_a_proven_total_kept():
    table = read(TABLE + "Total,39.75,34.25", skip="2,4-6", keep=[8], label="name", group=0)
    assert table.points.tolist() == [POINTS[1], POINTS[5], [39.75, 34.25]]
    assert table.lines.tolist() == [3, 7, 8]
    assert table.labels == table.groups == ("bay", "ivy", "Total")
    assert table.notes == ("Left out by choice: lines 2, 4-6.",)


@pytest.mark.parametrize(
    "options",
    [
        {"header": 0},
        {"header": "top"},
        {"header": 99},
        {"skip": "9-2"},
        {"skip": 2, "keep": 2},
        {"skip": 99},
        {"keep": 1},
    ],
)
def test_bad_answers_are_refused(options):
    with pytest.raises(InputError, match=r"header|skip|line"):
        read(TABLE, **options)


def test_further_columns_are_aligned_with_the_points():
    table = read("x,y,z,w\n1,2,3,1\nNA,5,oops 1,2\n7,8,,3 kg\n5,1,4,4", ("x", "y"))
    np.testing.assert_array_equal(table.numbers("z"), [3, np.nan, 4])
    with pytest.raises(Question, match="Line 4, column 'w'"):
        table.numbers("w")


@pytest.mark.parametrize("pack", [gzip.compress, packed_zip])
def test_the_limit_applies_to_the_unpacked_file(pack):
    with pytest.raises(InputError, match="50 MB"):
        read(pack(b" " * 53_000_000))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (saved(np.array([[1, None]], dtype=object)), "pickle"),
        (saved(np.zeros(3)), "shape"),
        (gzip.compress(TABLE.encode())[:-9], "damaged"),
        (b'{"x":1,"y":2}\n', "is JSON"),
        (b"[[1,2],[3]]", "Row 2"),
        (b"[[1,2],[3,4]", "JSON"),
    ],
)
def test_other_formats_name_their_faults(data, cause):
    with pytest.raises(InputError, match=cause):
        read(data)


def test_a_draft_starts_past_the_counter_and_names_points_by_it_or_by_their_names():
    study = "number,values_0,values_1,depth,state\n3,0.5,2,4,COMPLETE\n7,0.7,1,5,COMPLETE\n"
    cloud = Draft("study.csv", study.encode()).read()
    assert (cloud.columns, cloud.rows.name(1)) == (("values_0", "values_1"), "number 7 (line 3)")
    frame = pd.DataFrame(ROWS, columns=["tree", "x", "y"]).assign(kind="a")
    for data in (frame.to_csv().encode(), frame.to_parquet()):
        assert Draft("trees", data).read().rows.texts("tree") == NAMES


def test_the_command_takes_the_answers(tmp_path, capsys):
    path = tmp_path / "runs.csv"
    path.write_text(BODY + "mean,1,2\nmedian,2,1\n")
    words = ["report", str(path), "--json"]
    for answer, expected in [([], "--header none"), (["--header", "none"], "--keep 7-8")]:
        assert main(words + answer) == 2
        assert expected in capsys.readouterr().err
    assert main([*words, "--header", "none", "--skip", "7", "--skip", "1", "--keep", "8"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["n"], report["notes"][0]) == (6, "Left out by choice: lines 1, 7.")
