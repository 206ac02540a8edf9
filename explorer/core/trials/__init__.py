"""Seeded simulation of rules, in NumPy batches and within a budget."""
