"""The table reader. `reader.py` is its front door."""
