"""See which rules have a proper boundary, and what goes wrong without one."""

from explorer.ui import page
from explorer.ui.rules.view import view

page.run(view)
