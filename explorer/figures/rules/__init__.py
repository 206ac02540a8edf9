"""Figures of the Boundary rules page."""
