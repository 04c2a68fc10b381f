"""Sentences, casing and spelling."""
