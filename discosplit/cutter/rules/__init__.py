"""Splitting rule files: their schema, loading them, and running their examples."""
