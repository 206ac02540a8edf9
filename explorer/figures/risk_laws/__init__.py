"""Figures of the Risk laws page."""
