"""Compare the exact law of the risk with the beta formula, for any rule."""

from explorer.ui import page
from explorer.ui.risk_laws.view import view

page.run(view)
