"""The choices about a user's table: its sheet, its columns, and how its rows are read."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from os.path import commonprefix

import streamlit as st

from explorer.io.draft import Draft
from explorer.io.tables.questions import Options, spans
from explorer.scene.fields import Choice, Text
from explorer.scene.rows import shortened
from explorer.ui import controls
from explorer.ui.data.row_preview import row_preview

_MARKS = {"": "Work it out", ".": "Point: 1,234.5", ",": "Comma: 1.234,5"}
_LINE_OPTIONS = {
    "header": Text("Header", "The line that names the columns, or “none”.", ""),
    "skip": Text("Leave out", "Lines such as 2,31-33.", "", 1000),
    "keep": Text("Keep", "Lines that are data although they look like totals.", "", 1000),
}
_ROLES = {"predictions": "prediction", "scales": "noise scale"}
_NAME_LETTERS = 36


@dataclass(eq=False)
class Pickers:
    """Each change gives `read` a new draft. Quick changes build on each other."""

    key: str
    draft: Draft
    read: Callable[[Draft], None]

    def sheet(self) -> None:
        def choose(sheet: str) -> Draft:
            return self.draft.with_options(sheet=sheet)

        draft = self.draft
        if draft.sheets and len(draft.sheets) > 1:
            current = draft.table.sheet if draft.table else draft.options.sheet
            self._pick("Sheet", distinguished(draft.sheets), str(current), choose)

    def column(self, axis: int) -> None:
        def choose(name: str) -> Draft:
            columns = list(self.draft.columns or ())
            if name == columns[1 - axis]:
                columns.reverse()
            columns[axis] = name
            return self.draft.with_columns(columns)

        if self.draft.table and self.draft.columns:
            names = distinguished(self.draft.table.numeric_names)
            self._pick(f"{'xy'[axis]} column", names, self.draft.columns[axis], choose)

    def residual(self, axis: int) -> None:
        """The columns that turn an axis's true values into residuals."""

        def choose(role: str, name: str) -> Draft:
            names = list(getattr(self.draft, role))
            names[axis] = name
            return replace(self.draft, **{role: names})  # type: ignore[arg-type]

        if self.draft.table and self.draft.columns and self.draft.table.numeric_names[2:]:
            options = {"": "None", **distinguished(self.draft.table.numeric_names)}
            for (role, label), place in zip(
                _ROLES.items(), st.columns(2, gap="xsmall"), strict=True
            ):
                with place:
                    chosen = getattr(self.draft, role)[axis]
                    self._pick(f"{'xy'[axis]} {label}", options, chosen, partial(choose, role))

    def naming(self) -> None:
        draft = self.draft
        if draft.found and len(draft.found.table.columns) > 2:
            names = {"": "None", **distinguished([c.name for c in draft.found.table.columns])}
            left, right = st.columns(2, gap="xsmall")
            with left:
                label = draft.label or ""
                self._pick("Name points by", names, label, lambda n: replace(self.draft, label=n))
            with right:
                self._pick("Group by", names, draft.group, lambda n: replace(self.draft, group=n))

    def rows(self, preview: bool) -> None:
        """Every answer can be changed here, and given before it is asked for."""

        def set_mark(mark: str) -> Draft:
            return self.draft.with_options(decimal=mark or None)

        draft = self.draft
        panel = st.expander("How the rows are read", key=f"{self.key}-rows", on_change="rerun")
        if not panel.open:
            return
        with panel:
            if preview and draft.table:
                row_preview(draft.table, tuple(draft.columns or ()), [])
            for option, place in zip(_LINE_OPTIONS, st.columns(3, gap="xsmall"), strict=True):
                with place:
                    self._lines(option)
            self._pick("Decimal mark", _MARKS, draft.options.decimal or "", set_mark)

    def _lines(self, option: str) -> None:
        def typed(words: str) -> None:
            value = getattr(Options().given(option, words.strip() or None), option)
            self._change(self.draft.with_options(**{option: value}))

        value = getattr(self.draft.options, option) or ""
        shown = spans(sorted(value), 100) if isinstance(value, frozenset) else str(value)
        controls.widget(f"{self.key}-{option}", _LINE_OPTIONS[option], shown, typed)

    def _pick(
        self, label: str, options: dict[str, str], value: str, choose: Callable[[str], Draft]
    ) -> None:
        def chosen(name: str) -> None:
            self._change(choose(name))

        field = Choice(label, "", next(iter(options)), options)
        controls.widget(f"{self.key}-{label}", field, field.nearest(value), chosen, segmented=False)

    def _change(self, draft: Draft) -> None:
        self.draft = draft
        self.read(draft)


def distinguished(names: Sequence[str]) -> dict[str, str]:
    """Short forms that keep the part in which each long name differs from its likest.

    >>> list(distinguished([f"validation/{'very ' * 9}{end} in ms" for end in "ab"]).values())
    ['validati…ry very a in ms', 'validati…ry very b in ms']
    """
    ordered, short = sorted(names), {}
    for at, name in enumerate(ordered):
        neighbours = ordered[max(at - 1, 0) : at] + ordered[at + 1 : at + 2]
        shared = max((len(commonprefix([name, other])) for other in neighbours), default=0)  # noqa: RUF071
        cut = len(name) > _NAME_LETTERS and shared > 16
        kept = f"{name[:8]}…{name[shared - 8 :]}" if cut else name
        short[name] = shortened(kept, _NAME_LETTERS)
    return {name: short[name] for name in names}
