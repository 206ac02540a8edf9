"""Draw a cloud, watch its boundaries follow, and compare the exact tail with the beta tail."""

from explorer.ui import page
from explorer.ui.explore.view import view

page.run(view)
