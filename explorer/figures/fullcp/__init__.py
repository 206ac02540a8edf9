"""Figures of the nonconvexity inspector and the study."""
