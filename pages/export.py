"""Take the scene and its results away: link, file, figures, tables, report and script."""

from explorer.ui import page
from explorer.ui.data.share import view

page.run(view)
