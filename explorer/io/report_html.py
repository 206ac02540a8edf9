"""A report in one HTML file, with Plotly inside it, so that it opens offline."""

from html import escape
from string import Template

from plotly.io.json import to_json_plotly
from plotly.offline import get_plotlyjs

from explorer.core.fullcp.pockets import pockets
from explorer.figures.cloud import cloud_figure
from explorer.figures.fullcp.pockets import magnified_figure, region_figure
from explorer.figures.layout import CONFIG
from explorer.figures.palette import OVERLAY_STYLES
from explorer.figures.tails import tail_figure
from explorer.io.convexity import convexity_document, convexity_sentence
from explorer.io.report import heading_lines, overlay_facts, remarks
from explorer.paths import ASSETS
from explorer.scene.front_rows import front_listing
from explorer.scene.settings.common import OVERLAYS
from explorer.scene.summary import Summary
from explorer.scene.tails import Tails

_MOST_LISTED = 200


def report_html(summary: Summary, tails: Tails) -> str:
    origin, *setting = heading_lines(summary)
    figures = {
        "cloud": cloud_figure(summary),
        "tails": tail_figure(tails, summary.scene["tail_scale"] == "log"),
    }
    if (witness := summary.convexity.witness) and (found := pockets(summary.region)):
        figures["pockets"] = region_figure(summary.region, found)
        figures["pocket"] = magnified_figure(found, witness)
    return Template((ASSETS / "report.html").read_text(encoding="utf-8")).substitute(
        origin=escape(origin),
        setting="<br>".join(map(escape, setting)),
        tail_of=escape(tails.case.rule.label),
        tail_note=escape(tails.simulated.caption if tails.simulated else tails.case.why_no_law),
        rows="".join(_row(summary, key) for key in OVERLAYS),
        convexity=escape(convexity_sentence(summary)),
        witness=_witness(summary) if "pocket" in figures else "",
        front=_front(summary),
        remarks="".join(f"<li>{escape(remark)}</li>" for remark in remarks(summary)),
        plotly=get_plotlyjs(),
        # Plotly's encoder escapes < and >, so no text can end the script.
        figures=to_json_plotly(figures),
        config=to_json_plotly(CONFIG),
    )


def _line(cells: list[str], tag: str) -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"


def _witness(summary: Summary) -> str:
    rows = [_line(["Witness", "x", "y", f"Votes, of which {summary.region.k:,} are needed"], "th")]
    for name, found in convexity_document(summary)["witness"].items():
        rows.append(_line([name, *map(repr, found["point"]), f"{found['votes']:,}"], "td"))
    pictures = '<figure><div id="pockets"></div></figure><figure><div id="pocket"></div></figure>'
    return f'<div class="pictures">{pictures}</div><table id="witness">{"".join(rows)}</table>'


def _front(summary: Summary) -> str:
    listing = front_listing(summary, _MOST_LISTED)
    body = "".join(_line(cells, "td") for cells in listing.cells)
    return f"<caption>{listing.caption}</caption>{_line(listing.header, 'th')}{body}"


def _row(summary: Summary, key: str) -> str:
    cells = "".join(f"<td>{escape(cell)}</td>" for cell in overlay_facts(summary, key))
    return f'<tr><th style="color:{OVERLAY_STYLES[key].colour}">{OVERLAYS[key]}</th>{cells}</tr>'
