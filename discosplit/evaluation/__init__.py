"""Metrics, and sheets for review by people."""
