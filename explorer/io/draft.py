"""A user's file with their choices about it, kept so that other choices need no new upload."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from explorer.io.opening import uploaded_cloud
from explorer.io.tables.choice import suggested_columns, suggested_label
from explorer.io.tables.points import PointTable, account_of
from explorer.io.tables.questions import Options
from explorer.io.tables.reader import open_table, sheet_names
from explorer.io.tables.table import Table
from explorer.scene.cloud import Cloud


@dataclass(eq=False)
class Draft:
    """`points` fills in what is None as far as it gets. A `label` or `group` of "" is none."""

    name: str
    data: bytes
    options: Options = field(default_factory=Options)
    columns: Sequence[str] | None = None
    label: str | None = None
    group: str = ""
    sheets: Sequence[str] | None = None
    table: Table | None = None
    found: PointTable | None = None

    def points(self, preferred: Sequence[str] | None = None, suggest: bool = True) -> PointTable:
        """Without a choice of columns, `suggest` tries the `preferred` ones, then the first two."""
        self.found = None
        if self.sheets is None and suggest:
            self.sheets = sheet_names(self.data)
        table = self.table = self.table or open_table(self.data, self.options)
        if self.columns is None and suggest:
            self.columns = suggested_columns(table, preferred) or None
        account = account_of(table, self.columns)
        self.columns = [column.name for column in account.chosen]
        label = suggested_label(table, self.columns) if self.label is None else self.label
        self.found = account.points(label or None, self.group or None)
        return self.found

    def read(self, preferred: Sequence[str] | None = None, suggest: bool = True) -> Cloud:
        return uploaded_cloud(self.points(preferred, suggest), self.name)

    def with_options(self, **changes: Any) -> "Draft":
        """Another sheet or header has other columns, so their choice starts again."""
        options = replace(self.options, **changes)
        if options.sheet != self.options.sheet:
            options = Options(options.sheet, options.decimal)
        if (options.sheet, options.header) != (self.options.sheet, self.options.header):
            return Draft(self.name, self.data, options, sheets=self.sheets)
        return replace(self, options=options, table=None)

    def answered(self, option: str, value: Any) -> "Draft":
        return self.with_options(**{option: getattr(self.options.given(option, value), option)})
