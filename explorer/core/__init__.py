"""The mathematics: NumPy, SciPy and Shapely only."""
