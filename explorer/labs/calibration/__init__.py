"""Calibrated forecasting against any sequence (Abernethy, Bartlett and Hazan, 2011)."""
