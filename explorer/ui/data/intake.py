"""Taking a table from a file or the clipboard, choosing its columns, and answering questions."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st

from explorer.core.checks import InputError
from explorer.io import scenes
from explorer.io.draft import Draft
from explorer.io.opening import is_scene
from explorer.io.tables.points import PointTable
from explorer.io.tables.questions import Question
from explorer.scene.cloud import Cloud
from explorer.ui import callbacks, controls, internals, memory, state, text
from explorer.ui.data.pickers import Pickers
from explorer.ui.data.row_preview import row_preview

_KEPT_DRAFTS = 4

# The launcher puts its FILE here, under the lineage of its cloud.
opening_drafts: dict[str, Draft] = {}


@dataclass
class Shelf:
    """A visitor's last drafts by the lineage of their clouds, so that the pickers follow an undo.

    A `refused` draft stays, with its `problem`, until the cloud is another than `refused_over`.
    """

    read: dict[str, Draft] = field(default_factory=lambda: dict(opening_drafts))
    refused: Draft | None = None
    problem: InputError | None = None
    refused_over: str | None = None
    lineage: str | None = None
    emptied: int = 0


@dataclass(frozen=True)
class Intake:
    """`accept` gets each cloud that reads well. Columns named as in `like` are tried first."""

    key: str
    accept: Callable[[Cloud], None]
    like: Cloud | None = None
    opens_scenes: bool = False

    @property
    def shelf(self) -> Shelf:
        return state.visit().shelves.setdefault(self.key, Shelf())

    def behind(self, cloud: Cloud) -> PointTable | None:
        """The table that `cloud` was read from, while this visitor still has it."""
        draft = self.shelf.read.get(cloud.lineage)
        return draft.found if draft else None

    def uploader(self, label: str) -> None:
        shelf = self.shelf
        key = f"{self.key}-file{shelf.emptied or ''}"

        def uploaded(file: Any) -> None:
            if file is None:
                shelf.refused = None
                return
            self._receive(file.name, file.getvalue())
            if file.size > memory.LARGE_FILE:
                # The uploader would keep its own copy. A new key replaces it with an empty one.
                internals.forget_upload(file.file_id)
                shelf.emptied += 1

        callbacks.uploader(label, key, uploaded)

    def _receive(self, name: str, data: bytes) -> None:
        with memory.BUDGET.reading(len(data)):
            draft = Draft(name, data)
            memory.rest_when_idle(draft.upload)
            self._read(draft)

    def loader(self, path: Path) -> Callable[[], None]:
        """A button's action."""
        return lambda: self._read(Draft(path.name, path.read_bytes()))

    def paste_box(self) -> None:
        key = f"{self.key}-text"

        def pasted(content: str | None) -> None:
            self._receive("Pasted table", (content or "").encode(errors="replace"))

        with st.form(f"{self.key}-paste", border=False):
            st.text_area(
                "Rows from a spreadsheet or a text file",
                key=key,
                placeholder="error x,error y\n0.12,-0.4\n0.31,0.08",
            )
            st.form_submit_button("Read the rows", on_click=callbacks.callback(key, pasted))

    def choices(
        self,
        cloud: Cloud | None,
        beside: Callable[[int], None] | None = None,
        residuals: bool = False,
    ) -> None:
        """The question, pickers and notes. `beside` adds the controls of an axis to its picker.

        Predictions and noise scales are offered with `residuals`, and wherever they are in use.
        """
        shelf = self.shelf
        shelf.lineage = cloud.lineage if cloud else None
        if shelf.refused_over != shelf.lineage:
            shelf.refused = None
        draft = shelf.read.get(shelf.lineage or "")
        if draft and cloud:
            draft = replace(draft, label=cloud.rows.label, group=cloud.rows.group)
        if shelf.refused:
            self._refusal(shelf, shelf.refused)
            if shelf.refused.columns or len(shelf.refused.sheets or ()) > 1:
                draft, cloud, beside = shelf.refused, None, None
        pickers = draft and Pickers(self.key, draft, self._read)
        if pickers:
            pickers.sheet()
        for axis in range(2):
            if pickers:
                pickers.column(axis)
                if residuals or any([*pickers.draft.predictions, *pickers.draft.scales]):
                    pickers.residual(axis)
            elif beside and cloud:
                letter, column = "xy"[axis], cloud.columns[axis]
                text.plain_caption(
                    [f"{letter} axis" if column == letter else f"{letter}: {column}"]
                )
            if beside:
                beside(axis)
        if pickers:
            pickers.naming()
            pickers.rows(preview=cloud is not None or not isinstance(shelf.problem, Question))
        if cloud:
            text.plain_caption(cloud.notes.splitlines())

    def _refusal(self, shelf: Shelf, draft: Draft) -> None:
        problem = shelf.problem
        if isinstance(problem, Question):
            text.problem(f"{draft.name}: {problem.text} Nothing is loaded until you answer.")
        else:
            text.problem(f"{draft.name}: {problem} Nothing was changed.")
        with st.container(horizontal=True, gap="xsmall"):
            if isinstance(problem, Question):
                self._answers(draft, problem)
            dismiss = partial(setattr, shelf, "refused", None)
            controls.button("Cancel", dismiss, key=f"{self.key}-cancel", type="tertiary")
        if isinstance(problem, Question) and draft.table:
            row_preview(draft.table, tuple(draft.columns or ()), problem.lines)

    def _answers(self, draft: Draft, question: Question) -> None:
        for label, option, value in question.answers:
            answer = partial(self._read, draft.answered(option, value))
            key = f"{self.key}-{label}-{question.lines[0]}"
            controls.button(label, answer, key=key, type="primary")

    def _read(self, draft: Draft) -> None:
        shelf = self.shelf
        shelf.refused = None
        try:
            if not is_scene(draft.data):
                cloud = draft.read(self.like)
                self.accept(cloud)
                earlier = [pair for pair in shelf.read.items() if pair[0] != cloud.lineage]
                shelf.read = dict([*earlier, (cloud.lineage, draft)][-_KEPT_DRAFTS:])
                shelf.lineage = cloud.lineage
            elif self.opens_scenes:
                state.commit(scenes.loads(draft.data), said=f"{draft.name} replaced your scene.")
            else:
                raise InputError("This is a scene file, and a table is needed here.")
        except InputError as error:
            # Its traceback would hold on to the table.
            shelf.problem = error.with_traceback(None)
            shelf.refused, shelf.refused_over = draft, shelf.lineage
