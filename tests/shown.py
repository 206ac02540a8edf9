"""Reading what a page has shown, without a browser."""

import html
import re

# What no page should print.
NOISE = re.compile(
    r"\bnan\b|\bNone\b|e-\d+%|[-−]0\.0+(?!\d)|± \d(\.\d+)?e-1[3-9]|[+≤] ?[<>]|\bnp\."
)


def plain(markup):
    return html.unescape(re.sub("<[^>]*>", "", markup)).strip()


def lead_of(app):
    pieces = (element.proto.body for element in app.get("html"))
    return plain(next(piece for piece in pieces if piece.startswith('<div class="lead"')))
