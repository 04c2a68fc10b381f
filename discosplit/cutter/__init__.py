"""Splitting a sentence by rule: parse, propose the joins, and reword each as two sentences."""
