"""Showing and publishing a dataset or a model."""
