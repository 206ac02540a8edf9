"""The reader beside pandas, on clean, local and large files."""

import io
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

import numpy as np
import pandas as pd

from benchmarks.clouds import cloud
from benchmarks.measure import Comparison, median_seconds
from explorer import InputError, read_points

COLUMNS = ("x", "y")


def run() -> Iterator[Comparison]:
    for size in (20, 2_000, 200_000):
        yield from _text(size)
    yield from _large_files()


def _frame(size: int) -> pd.DataFrame:
    return pd.DataFrame(cloud("Gaussian", size), columns=list(COLUMNS))


def _compare(
    what: str, data: bytes, peer: Callable[..., object], peer_name: str, repeats: int = 3
) -> Comparison:
    ours, theirs = median_seconds(
        lambda: read_points(data, COLUMNS), lambda: peer(io.BytesIO(data)), repeats=repeats
    )
    return Comparison(f"Read {what}", ours, theirs, peer_name)


def _text(size: int) -> Iterator[Comparison]:
    clean = _frame(size).to_csv(index=False).encode()
    yield _compare(f"a clean CSV, {size:,} rows", clean, pd.read_csv, "pandas, told the format")
    named = _frame(size).round(4).assign(name=[f"run {row}" for row in range(size)])
    labelled = named.to_csv(index=False).encode()
    yield _compare(
        f"a CSV with labels, {size:,} rows", labelled, pd.read_csv, "pandas, told the format"
    )
    gappy = _frame(size).mask(np.arange(2 * size).reshape(-1, 2) % 50 == 0)
    german = gappy.to_csv(index=False, sep=";", decimal=",", na_rep="NA").encode()
    yield _compare(
        f"semicolons, decimal commas and NA, {size:,} rows",
        german,
        partial(pd.read_csv, sep=None, engine="python", decimal=","),
        "pandas, finding the separator",
    )


def _large_files() -> Iterator[Comparison]:
    frame = _frame(200_000)
    header, body = frame.to_csv(index=False, lineterminator="\n").encode().split(b"\n", 1)
    filler = b",0.12345678901234567" * 11
    wide = header + b",a,b,c,d,e,f,g,h,i,j,k\n" + body.replace(b"\n", filler + b"\n")
    two_columns = partial(pd.read_csv, usecols=list(COLUMNS))
    yield _compare(
        f"{len(wide) / 2**20:.0f} MB of CSV", wide, two_columns, "pandas, told the format"
    )
    yield _compare("Parquet, 200,000 rows", frame.to_parquet(), pd.read_parquet, "pandas")
    book = io.BytesIO()
    frame[:50_000].to_excel(book, index=False)
    yield _compare("Excel, 50,000 rows", book.getvalue(), pd.read_excel, "pandas", repeats=1)

    def refuse(data: bytes) -> None:
        with suppress(InputError):
            read_points(data)

    (seconds,) = median_seconds(partial(refuse, b"1,2\n" * 13_000_000), repeats=3)
    yield Comparison("Refuse 13 million rows", seconds)
