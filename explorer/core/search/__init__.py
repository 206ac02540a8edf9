"""Whether a search with two objectives should go on."""
