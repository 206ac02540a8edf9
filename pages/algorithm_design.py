"""Tune an algorithm on sample instances."""

from explorer.ui import page
from explorer.ui.labs.algorithm_design import view

page.run(view)
