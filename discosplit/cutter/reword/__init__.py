"""Writing the two statements of a join as sentences."""
