"""Recover a sparse vector, and see when the theorem vouches for it."""

from explorer.ui import page
from explorer.ui.labs.dantzig import view

page.run(view)
