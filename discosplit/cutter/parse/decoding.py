"""The best dependency tree for the scores of its arcs, by Eisner's algorithm."""

from typing import Any

import numpy as np


def best_heads(scores: Any) -> Any:
    """`scores[word, head]` scores an arc, and the one root is its own head."""
    heads = scores.argmax(1)
    return heads if _is_projective_tree(heads) else _eisner(scores)


def _is_projective_tree(heads: Any) -> bool:
    places, tops = np.arange(len(heads)), heads
    for _ in range(len(heads).bit_length()):
        tops = tops[tops]
    starts = np.where(heads == places, -1, np.minimum(heads, places))[:, None]
    ends = np.maximum(heads, places)[:, None]
    crosses = (starts < starts.T) & (ends > starts.T) & (ends < ends.T)
    return bool((tops == tops[0]).all() and heads[tops[0]] == tops[0] and not crosses.any())


def _eisner(scores: Any) -> Any:
    size = len(scores)
    # At [head, other end]: the best score of a finished span, and of one that ends in an arc.
    whole, arc = np.zeros((2, size, size))
    whole_split, arc_split = np.zeros((2, size, size), int)
    for width in range(1, size):
        left = np.arange(size - width)[:, None]
        right, splits = left + width, left + np.arange(width)
        joined = whole[left, splits] + whole[right, splits + 1]
        for head, end, middles in ((left, right, splits + 1), (right, left, splits)):
            arc[head, end] = joined.max(1, keepdims=True) + scores[end, head]
            arc_split[head, end] = left + joined.argmax(1, keepdims=True)
            finished = arc[head, middles] + whole[middles, end]
            whole[head, end] = finished.max(1, keepdims=True)
            whole_split[head, end] = middles[:, :1] + finished.argmax(1, keepdims=True)
    root = (whole[:, 0] + whole[:, -1] + scores.diagonal()).argmax()
    heads = np.full(size, root)
    spans: list[tuple[Any, Any]] = [(root, 0), (root, size - 1)]
    while spans:
        head, end = spans.pop()
        if head != end:
            child = whole_split[head, end]
            heads[child], split = head, arc_split[head, child]
            spans += [(child, end), (min(head, child), split), (max(head, child), split + 1)]
    return heads
