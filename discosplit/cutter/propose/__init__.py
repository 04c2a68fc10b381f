"""Finding each place where a parse joins two statements."""
