"""The staircase's corners by name. Choosing a row marks its point on the board."""

from explorer.scene.front_rows import front_listing
from explorer.scene.summary import Summary
from explorer.ui import text

_MOST_LISTED = 200


def front_table(summary: Summary) -> None:
    listing = front_listing(summary, _MOST_LISTED)
    if len(listing.rows):
        text.paragraph(f"{listing.caption} Choose one to mark it on the board.")
        points = summary.scene.points[listing.rows].tolist()
        text.table(listing.header, listing.cells, name="front", points=points)
