"""Sparse regression by linear programming (Candès and Tao, 2007)."""
