"""The Boundary rules page."""
