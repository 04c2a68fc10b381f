"""Sentence fusion: the rule language, locating the connective, and variants."""
