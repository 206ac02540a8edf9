"""One immutable scene holds all that a user has set. Pages, undo, links and files all use it."""
