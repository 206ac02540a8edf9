"""Several risks at once: separate samples for each, or several rules on one sample."""
