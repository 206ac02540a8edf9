"""Compare with a pinned scene, test on new rows, and find the points that matter."""

from explorer.ui import page
from explorer.ui.data.what_if import view

page.run(view)
