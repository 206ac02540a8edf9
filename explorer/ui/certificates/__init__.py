"""The Certificates page: one module a question."""
