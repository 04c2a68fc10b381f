"""Parts of speech, as the model's attribute ruler gives them, without its search for patterns.

That search is a quarter of a parse. Its answer depends only on a token's tag and label, on the word
if a pattern names it, and on a "there" before it. So the answer is looked up once it has been seen.
"""

from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from spacy.tokens import Doc

_Key = tuple[int, int, int, bool]


class Tagging:
    def __init__(self, ruler: Any) -> None:
        self._ruler, strings = ruler, ruler.vocab.strings
        tests = [t.get("LOWER") for rule in ruler.patterns for p in rule["patterns"] for t in p]
        listed = [
            test.get("IN", ()) if isinstance(test, dict) else [test] for test in tests if test
        ]
        self._named = {strings[word] for words in listed for word in words}
        self._expletive = strings["expl"]
        self._known: dict[_Key, int] = {}

    def __call__(self, doc: "Doc") -> None:
        keys, previous, has_space = [], 0, False
        for tag, label, word, is_space in doc.to_array(
            ["TAG", "DEP", "LOWER", "IS_SPACE"]
        ).tolist():
            keys.append((tag, label, word * (word in self._named), previous == self._expletive))
            previous, has_space = label, has_space or is_space
        if has_space or not keys:  # the ruler changes more than their part of speech
            self._ruler(doc)
        elif all(key in self._known for key in keys):
            tags: Any = np.array([self._known[key] for key in keys], np.uint64)
            doc.from_array(["POS"], tags)
        else:
            self._ruler(doc)
            self._known.update(zip(keys, doc.to_array("POS").tolist(), strict=True))
