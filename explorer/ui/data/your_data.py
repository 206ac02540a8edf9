"""The Your data page: a table in, and one question about it in each view."""

from explorer.ui import page
from explorer.ui.data.deploy import deploy
from explorer.ui.data.outlook import outlook
from explorer.ui.data.overview import overview

# The setting data.view holds their titles.
_VIEWS = {
    "cloud": overview,
    "deploy": deploy,
    "outlook": outlook,
}


def view() -> None:
    _VIEWS[page.tabbed("Your data", "data.view")]()
