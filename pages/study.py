"""The FullCP paper's numerical study, run again with the two-sided certificate."""

from explorer.ui import page
from explorer.ui.fullcp.study import view

page.run(view)
