"""Choosing a Beam runner, and getting a run onto its workers."""
