"""Laws of the risk V, and the certificates that follow from them."""
