"""Exact laws of boundaries that are chains of points. docs/guarantees.md derives them."""
