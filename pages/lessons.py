"""Guided lessons, from the files in assets/lessons."""

from explorer.ui import page
from explorer.ui.learn.lessons import view

page.run(view)
