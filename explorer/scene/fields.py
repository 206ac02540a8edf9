"""Typed, bounded settings. One declaration drives the widget, the link and the scene file."""

from explorer.core.fields import *  # noqa: F403
