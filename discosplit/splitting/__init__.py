"""Sentence splitting: the lexicon, pairs, trees and synthesis."""
