"""spaCy's parse of a sentence, and questions about its clauses, verbs and nouns."""
