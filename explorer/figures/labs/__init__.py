"""The figures of the four labs."""
