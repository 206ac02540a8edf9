"""A table's first, last and doubtful rows, with what happens to each."""

from contextlib import suppress

import numpy as np

from explorer.core.checks import InputError
from explorer.io.tables.points import Account
from explorer.io.tables.table import Fate, Table
from explorer.scene.rows import shortened
from explorer.ui import text
from explorer.ui.text import Cell

_EACH = 3


def row_preview(table: Table, columns: tuple[str, ...], doubtful: list[int]) -> None:
    ends = [*table.lines[:_EACH].tolist(), *table.lines[-_EACH:].tolist()]
    fates = dict.fromkeys(ends, Fate.POINT)
    shown = {*fates, *(row.line for row, _ in table.aside[-_EACH:]), *doubtful[:_EACH]}
    with suppress(InputError):
        account = Account(table, columns or None)
        for fate in Fate:
            lines = account.lines(fate) if fate is not Fate.POINT else []
            fates |= dict.fromkeys(lines, fate)
            shown.update(lines[: 0 if fate is Fate.BLANK else _EACH])
        doubtful = [*doubtful, *(line for open_ in account.questions for line in open_.lines)]
    fates |= {row.line: fate for row, fate in table.aside} | dict.fromkeys(doubtful, Fate.DOUBT)
    contents = {row.line: ", ".join(row.cells).strip(", ") for row, _ in table.aside}
    rows, previous = [], 0
    for line in sorted(shown):
        if previous and line > previous + 1:
            rows.append([Cell("⋮", muted=True), Cell(""), Cell("")])
        fate, previous = fates.get(line, Fate.POINT), line
        content = contents.get(line) or _cells(table, columns, line)
        words = str(line), shortened(content, 44), f"{fate} ◀" if fate is Fate.DOUBT else fate
        rows.append([Cell(word, muted=fate not in (Fate.POINT, Fate.DOUBT)) for word in words])
    text.table([table.unit.title(), "In the file", "What happens"], rows)


def _cells(table: Table, columns: tuple[str, ...], line: int) -> str:
    """Of a wide table, the first cell and the chosen ones."""
    wanted = [
        column
        for at, column in enumerate(table.columns)
        if at == 0 or column.name in columns or len(table.columns) <= 4
    ]
    rows = np.flatnonzero(table.lines == line).tolist()
    return ", ".join(column.cell(row) for row in rows for column in wanted)
