"""Readers and downloads."""
