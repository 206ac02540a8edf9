"""The pages of the four labs."""
