"""Count the subsets that a family cuts out, and see when frequencies converge."""

from explorer.ui import page
from explorer.ui.labs.vc_entropy import view

page.run(view)
