"""Tuning an algorithm on sample instances (Balcan and others, 2021)."""
