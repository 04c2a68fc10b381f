"""The metrics of both papers."""
