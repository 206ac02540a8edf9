"""The Risk laws page."""
