"""Combining datasets: reading them alike, and finding the rows that must go."""
