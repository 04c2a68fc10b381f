"""Reading, extending and validating rule files."""
