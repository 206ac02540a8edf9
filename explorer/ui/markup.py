"""Markdown sentences as HTML, which the browser can swap during a drag without Streamlit."""

import html
import re
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

# Streamlit's own directive, so that a tinted phrase reads the same in its Markdown.
_TINT = re.compile(r':color\[([^\]]*)\]\{foreground="(#[0-9a-fA-F]{6})"\}')
_TERM = re.compile(r":term\[([^\]]*)\]\{([^}]*)\}")


def _tint(state: StateInline, silent: bool) -> bool:
    found = _TINT.match(state.src, state.pos)
    if found is None:
        return False
    if not silent:
        state.push("tint_open", "span", 1).attrSet("style", f"color:{found[2]}")
        state.push("text", "", 0).content = found[1]
        state.push("tint_close", "span", -1)
    state.pos = found.end()
    return True


def _term(state: StateInline, silent: bool) -> bool:
    found = _TERM.match(state.src, state.pos)
    if found is None:
        return False
    if not silent:
        state.push("html_inline", "", 0).content = term_html(html.escape(found[1]), found[2])
    state.pos = found.end()
    return True


def term_html(markup: str, meaning: str) -> str:
    """Words that assets/js/terms.js explains on a tap."""
    return f'<span class="term" tabindex="0" data-tip="{html.escape(meaning)}">{markup}</span>'


_SENTENCES = MarkdownIt("zero").enable(["emphasis", "backticks", "escape"])
_SENTENCES.inline.ruler.push("tint", _tint)
_SENTENCES.inline.ruler.push("term", _term)


@lru_cache(maxsize=256)
def as_html(markdown: str) -> str:
    """Emphasis, code spans, tints and terms. All else, tags and links included, stays text.

    >>> as_html("**K** <b>").strip()
    '<p><strong>K</strong> &lt;b&gt;</p>'
    """
    return _SENTENCES.render(markdown)
