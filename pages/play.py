"""Points arrive one at a time, or a setting sweeps."""

from explorer.ui import page
from explorer.ui.learn.play import view

page.run(view)
