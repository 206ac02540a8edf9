"""A user's file with their choices about it, kept so that other choices need no new upload."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import partial
from typing import Any, cast

from explorer.core.calibrated.outputs import Output, paired
from explorer.io.opening import uploaded_cloud
from explorer.io.residuals import outputs_of, residual_cloud, with_column
from explorer.io.tables.choice import suggested_columns, suggested_label
from explorer.io.tables.points import PointTable, account_of
from explorer.io.tables.questions import Options
from explorer.io.tables.reader import open_table, sheet_names
from explorer.io.tables.table import Table
from explorer.io.upload import Upload
from explorer.scene.cloud import Cloud


@dataclass(eq=False)
class Draft:
    """`points` fills in what is None as far as it gets. A `label` or `group` of "" is none.

    `predictions` and `scales` name a column, or "", for each of the `columns`. `carried` names
    one more whose values go with the points.
    """

    name: str
    content: bytes | Upload
    options: Options = field(default_factory=Options)
    columns: Sequence[str] | None = None
    label: str | None = None
    group: str = ""
    sheets: Sequence[str] | None = None
    is_open: bool = False
    """Whether the file has given a table under these options."""
    rebuild: Callable[..., PointTable] | None = None
    """Makes `found` from the table, which only the upload holds, so that it can let go of it."""
    predictions: Sequence[str] = ("", "")
    scales: Sequence[str] = ("", "")
    carried: str = ""

    def __post_init__(self) -> None:
        if isinstance(self.content, bytes):
            self.content = Upload(self.content)

    @property
    def upload(self) -> Upload:
        return cast(Upload, self.content)

    @property
    def data(self) -> bytes:
        return self.upload.data

    @property
    def table(self) -> Table | None:
        return self._opened() if self.is_open else None

    @property
    def found(self) -> PointTable | None:
        if (rebuild := self.rebuild) is None:
            return None
        return self.upload.derived(rebuild, lambda: rebuild(table=self._opened()))

    def points(self, preferred: Sequence[str] | None = None, suggest: bool = True) -> PointTable:
        """Without a choice of columns, `suggest` tries the `preferred` ones, then the first two."""
        self.rebuild = None
        self._list_sheets(suggest)
        table = self._opened()
        if self.columns is None and suggest:
            self.columns = suggested_columns(table, preferred) or None
        account = account_of(table, self.columns)
        self.columns = [column.name for column in account.chosen]
        label = suggested_label(table, self.columns) if self.label is None else self.label
        found = account.points(label or None, self.group or None)
        parts = {part.name: getattr(found, part.name) for part in fields(found)}
        del parts["table"]
        self.rebuild = partial(PointTable, **parts)
        return found

    def read(self, like: Cloud | None = None, suggest: bool = True) -> Cloud:
        """Without a choice of columns, those of `like` come first, then truths with predictions."""
        self._list_sheets(suggest)
        if self.columns is None and (noticed := self._noticed(like)):
            self.take(noticed)
        found = self.points(like.columns if like else None, suggest)
        outputs = outputs_of(found, self.predictions, self.scales)
        cloud = residual_cloud(uploaded_cloud(found, self.name), found, outputs)
        return with_column(cloud, found, self.carried) if self.carried else cloud

    def take(self, outputs: Sequence[Output]) -> None:
        """Choose these columns. Noise scales that were chosen already stay."""
        self.columns = [output.truth for output in outputs]
        self.predictions = [output.prediction for output in outputs]
        self.scales = self.scales if any(self.scales) else [output.scale for output in outputs]

    def with_columns(self, columns: Sequence[str]) -> "Draft":
        """A column keeps its prediction and scale. A new one among residuals gets its own."""
        found = self.pairs if any(self.predictions) else []
        known = {pair.truth: replace(pair, scale="") for pair in found}
        for output in map(Output, self.columns or (), self.predictions, self.scales):
            known[output.truth] = output
        draft = replace(self, scales=("", ""))
        draft.take([known.get(name, Output(name)) for name in columns])
        return draft

    @property
    def pairs(self) -> list[Output]:
        return paired(self._opened().numeric_names)

    def _noticed(self, like: Cloud | None) -> Sequence[Output]:
        """A noise scale changes the units, so only `like` or the user brings one in."""
        names = set(self._opened().numeric_names)
        if like and like.outputs and all(names.issuperset(o.columns) for o in like.outputs):
            return like.outputs
        if (like and names.issuperset(like.columns)) or len(self.pairs) < 2:
            return ()
        return [replace(output, scale="") for output in self.pairs[:2]]

    def _list_sheets(self, wanted: bool) -> None:
        """Ahead of any failure, so that another sheet can be chosen."""
        if self.sheets is None and wanted:
            self.sheets = sheet_names(self.data)

    def _opened(self) -> Table:
        table = self.upload.derived(self.options, lambda: open_table(self.data, self.options))
        self.is_open = True
        return table

    def with_options(self, **changes: Any) -> "Draft":
        """Another sheet or header has other columns, so their choice starts again."""
        options = replace(self.options, **changes)
        if options.sheet != self.options.sheet:
            options = Options(options.sheet, options.decimal)
        if (options.sheet, options.header) != (self.options.sheet, self.options.header):
            return Draft(self.name, self.upload, options, sheets=self.sheets)
        return replace(self, options=options, is_open=False, rebuild=None)

    def answered(self, option: str, value: Any) -> "Draft":
        return self.with_options(**{option: getattr(self.options.given(option, value), option)})
