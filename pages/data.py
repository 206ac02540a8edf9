"""Bring two columns of your own, or try a real example."""

from explorer.ui import page
from explorer.ui.data.your_data import view

page.run(view)
