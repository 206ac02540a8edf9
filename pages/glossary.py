"""The words and symbols of the app."""

from explorer.ui import page
from explorer.ui.learn.glossary import view

page.run(view)
