"""What can be promised about the risk, on which assumptions, and from how many samples."""

from explorer.ui import page
from explorer.ui.certificates.view import view

page.run(view)
