"""The spaCy model, and English grammar over its parses."""
