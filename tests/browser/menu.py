"""The navigation bar, however it is grouped."""

from explorer.ui import navigation


def place_of(name):
    """The group and the title of the page with that address."""
    group = next(label for label, pages in navigation.PAGES.items() if name in pages)
    return group, navigation.title(name)
