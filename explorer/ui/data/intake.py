"""Taking a table from a file or the clipboard, and choosing its sheet, columns and decimal mark."""

from collections.abc import Callable
from dataclasses import dataclass, field

import streamlit as st

from explorer.core.checks import InputError
from explorer.io import scenes
from explorer.io.opening import is_scene, uploaded_cloud
from explorer.io.tables.choice import suggested_columns
from explorer.io.tables.points import PointTable, table_points
from explorer.io.tables.reader import open_table, sheet_names
from explorer.io.tables.table import Table
from explorer.scene.cloud import Cloud
from explorer.ui import state, text
from explorer.ui.data.notices import plain_caption

_MARKS = {None: "Work it out", ".": "Point: 1,234.5", ",": "Comma: 1.234,5"}


@dataclass
class Draft:
    """The last table that a visitor gave. It stays, so that other columns need no new upload."""

    name: str
    data: bytes
    sheets: list[str] = field(default_factory=list)
    sheet: str | None = None
    table: Table | None = None
    columns: list[str] = field(default_factory=list)
    decimal: str | None = None
    notes: tuple[str, ...] = ()
    problem: str = ""
    lineage: str = ""
    found: PointTable | None = None


@dataclass(frozen=True)
class Intake:
    """`accept` gets each cloud that reads well. Columns named as in `preferred` are tried first."""

    key: str
    accept: Callable[[Cloud], None]
    preferred: tuple[str, str] | None = None
    opens_scenes: bool = False

    @property
    def draft(self) -> Draft | None:
        return st.session_state.get(f"{self.key}-draft")

    def behind(self, cloud: Cloud) -> PointTable | None:
        """The table that `cloud` was read from, while this visitor still has it."""
        return self.draft.found if self.draft and self.draft.lineage == cloud.lineage else None

    def uploader(self, label: str) -> None:
        def uploaded() -> None:
            if (file := st.session_state[f"{self.key}-file"]) is not None:
                self._begin(file.name, file.getvalue())
            elif self.draft is not None and self.draft.problem:
                del st.session_state[f"{self.key}-draft"]

        st.file_uploader(label, key=f"{self.key}-file", on_change=uploaded)

    def paste_box(self) -> None:
        def pasted() -> None:
            content = st.session_state[f"{self.key}-text"] or ""
            self._begin("Pasted table", content.encode(errors="replace"))

        with st.form(f"{self.key}-paste", border=False):
            example = "error x,error y\n0.12,-0.4\n0.31,0.08"
            st.text_area(
                "Rows from a spreadsheet or a text file",
                key=f"{self.key}-text",
                placeholder=example,
            )
            st.form_submit_button("Read the rows", on_click=pasted)

    def choices(self, cloud: Cloud | None) -> None:
        """The pickers and notes, for as long as the draft is behind `cloud` or has a problem."""
        draft = self.draft
        if draft is None or not (draft.problem or (cloud and cloud.lineage == draft.lineage)):
            return
        if draft.problem:
            text.problem(f"{draft.name}: {draft.problem} Nothing was changed.")
        if len(draft.sheets) > 1:
            self._picker("Sheet", draft.sheets, draft.sheet, self._set_sheet)
        if draft.table is not None and draft.columns:
            names = draft.table.numeric_names
            with st.container(horizontal=True):
                for axis, label in enumerate(("x column", "y column")):
                    self._picker(label, names, draft.columns[axis], self._set_column(axis))
            said = " ".join([draft.problem, *draft.notes])
            if draft.decimal or "decimal" in said:
                marks = list(_MARKS.values())
                self._picker("Decimal mark", marks, _MARKS[draft.decimal], self._set_decimal)
        plain_caption(draft.notes)

    def _picker(
        self,
        label: str,
        options: list[str],
        value: str | None,
        choose: Callable[[Draft, str], None],
    ) -> None:
        key = f"{self.key}-{label}"

        def changed() -> None:
            if (draft := self.draft) is not None and st.session_state[key] is not None:
                choose(draft, st.session_state[key])
                self._read(draft)

        st.session_state[key] = value if value in options else None
        st.selectbox(label, options, key=key, on_change=changed)

    @staticmethod
    def _set_sheet(draft: Draft, sheet: str) -> None:
        draft.sheet, draft.table = sheet, None

    @staticmethod
    def _set_decimal(draft: Draft, label: str) -> None:
        draft.decimal = next(mark for mark in _MARKS if _MARKS[mark] == label)

    @staticmethod
    def _set_column(axis: int) -> Callable[[Draft, str], None]:
        def choose(draft: Draft, name: str) -> None:
            if name == draft.columns[1 - axis]:
                draft.columns.reverse()
            draft.columns[axis] = name

        return choose

    def _begin(self, name: str, data: bytes) -> None:
        st.session_state[f"{self.key}-draft"] = draft = Draft(name, data)
        self._read(draft)

    def _read(self, draft: Draft) -> None:
        draft.problem, draft.notes = "", ()
        try:
            if not is_scene(draft.data):
                self._read_table(draft)
            elif self.opens_scenes:
                state.commit(scenes.loads(draft.data))
            else:
                raise InputError("This is a scene file, and a table is needed here.")
        except InputError as error:
            draft.problem = str(error)

    def _read_table(self, draft: Draft) -> None:
        if draft.table is None:
            earlier, draft.columns = draft.columns, []
            draft.sheets = draft.sheets or sheet_names(draft.data)
            draft.table = open_table(draft.data, draft.sheet)
            draft.sheet = draft.table.sheet
            draft.columns = suggested_columns(draft.table, earlier or self.preferred)
        found = table_points(draft.table, draft.columns or None, draft.decimal)
        cloud = uploaded_cloud(found, draft.name)
        self.accept(cloud)
        draft.found, draft.notes, draft.lineage = found, found.notes, cloud.lineage
