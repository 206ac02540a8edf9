"""Figures of the Certificates page."""
