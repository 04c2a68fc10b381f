"""Which noun a clause speaks of, and how to name it a second time."""
