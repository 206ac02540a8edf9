"""When frequencies converge uniformly (Vapnik and Chervonenkis, 1971)."""
