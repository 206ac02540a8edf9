"""The nonconvexity inspector and the study."""
