"""Words and tables on a page. Users' text stays text in all of them."""

import html
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import repeat, zip_longest

import streamlit as st

from explorer.core.quantity import Quantity
from explorer.figures.palette import INK, Style
from explorer.ui import controls, state
from explorer.ui.markup import as_html, term_html


@dataclass(frozen=True)
class Cell:
    """A table cell: its text, a smaller note under it, and a tint with a sample of its line."""

    text: str
    note: str = ""
    style: Style | None = None
    muted: bool = False
    help: str = ""


def tint(words: str, style: Style) -> str:
    """Markdown for words in the colour of their mark."""
    if style.colour == INK:
        return f"**{words}**"
    return f'**:color[{words}]{{foreground="{style.colour}"}}**'


def term(words: str, meaning: str) -> str:
    """Markdown for words that explain themselves on a tap. Neither may be a user's text."""
    return f":term[{words}]{{{meaning}}}"


def literal(user_text: str) -> str:
    """Markdown that shows a user's text as it is. Only a code span turns every feature off."""
    flat = " ".join(user_text.split()) or " "
    fence = "`" * (flat.count("`") + 1)
    return f"{fence} {flat} {fence}"


def lead(markdown: str) -> None:
    """The one plain sentence that says what the picture shows."""
    _show("lead", as_html(_unbroken(markdown)))


def paragraph(markdown: str, name: str = "") -> None:
    """In a live part, one that follows another which comes and goes needs a `name`."""
    _show("words", as_html(_unbroken(markdown)), name)


def caption(markdown: str) -> None:
    _show("aside", as_html(markdown))


def plain_caption(lines: Iterable[str]) -> None:
    """Small print that may hold users' text."""
    if content := "<br>".join(map(html.escape, lines)):
        st.html(f'<p style="font-size:0.9rem;opacity:0.75;overflow-wrap:anywhere">{content}</p>')


def advice(markdown: str) -> None:
    """What to do next, in the place of a result that cannot be shown."""
    _show("advice", as_html(markdown))


def small_print(markdown: str) -> None:
    """A caption that a lecture screen or a lesson can do without."""
    if not controls.are_hidden():
        caption(markdown)


def problem(message: str) -> None:
    st.html(f'<div class="problem" role="alert">{html.escape(message)}</div>')


def note(message: str) -> None:
    st.html(f'<div role="status">{html.escape(message)}</div>')


def table(
    header: Sequence[str | Cell],
    rows: Iterable[Sequence[str | Cell | Quantity | None]],
    name: str = "",
    points: Sequence[Sequence[float]] = (),
) -> None:
    """A compact table of plain text. A quantity shows its basis under its figure.

    In a live part, a table that comes and goes ahead of another needs a `name`. With `points`,
    choosing a row marks its point on the board.
    """
    head = "".join(_cell(cell, "th") for cell in header)
    marks = [f' tabindex="0" data-point="{list(point)}"' for point in points]
    headings = [cell.text if isinstance(cell, Cell) else cell for cell in header]
    body = "".join(
        f"<tr{mark}>{''.join(map(_cell, row, repeat('td'), headings))}</tr>"
        for row, mark in zip_longest(rows, marks, fillvalue="")
    )
    _show("facts", f"<table><thead><tr>{head}</tr></thead>{body}</table>", name)


def number(quantity: Quantity, percent: bool = False, digits: int = 3) -> Cell:
    return Cell(quantity.figure(percent, digits), quantity.basis)


def _show(kind: str, markup: str, name: str = "") -> None:
    """In a live part, the n-th piece of a kind fills the slot that the n-th filled before."""
    visit, marks = state.visit(), ""
    if visit.live_part is not None:
        slot = name or f"{kind}-{sum(taken.startswith(kind) for taken in visit.slots)}"
        visit.slots[slot] = markup
        marks = f' data-slot="{slot}" data-acknowledged="{visit.acknowledged}"'
    if not visit.dragging:
        st.html(f'<div class="{kind}"{marks}>{markup}</div>')


def _unbroken(words: str) -> str:
    """A figure stays on one line with its error and its sign."""
    return words.replace(" ± ", "\N{NBSP}±\N{NBSP}").replace("≤ ", "≤\N{NBSP}")


def _cell(cell: str | Cell | Quantity | None, tag: str, heading: str = "") -> str:
    """A narrow screen shows the `heading` in the cell."""
    if isinstance(cell, Quantity):
        cell = number(cell)
    elif not isinstance(cell, Cell):
        cell = Cell("–", muted=True) if cell is None else Cell(cell)
    content = html.escape(_unbroken(cell.text))
    if cell.style:
        stroke = {"solid": "solid", "dot": "dotted"}.get(cell.style.dash, "dashed")
        colour = "inherit" if cell.style.colour == INK else cell.style.colour
        content = f'<b style="color:{colour}"><i class="stroke {stroke}"></i>{content}</b>'
    if cell.help:
        content = term_html(content, cell.help)
    note = f"<small>{html.escape(cell.note)}</small>" if cell.note else ""
    marks = f'class="{"muted" if cell.muted else ""}" data-heading="{html.escape(heading)}"'
    return f"<{tag} {marks}>{content}{note}</{tag}>"
