"""The tokens that a model needs in order to read and write trees."""

from typing import Any

from tokenizers import AddedToken
from torch.nn.functional import normalize

from discosplit.cutter.rules.loading import load_lexicon
from discosplit.cutter.tree import RELATIONS, TAGS
from discosplit.training.pretrained import grow_vocabulary
from discosplit.training.recipe import STAGES

_TAGS = [*TAGS, *RELATIONS, *(f"<{mapping}>" for mapping in STAGES["multitask"][""])]


def add_tags(tokenizer: Any) -> None:
    """A tag has no words to start from, so it becomes a token only if it cannot be spelled."""
    lost = [
        tag
        for tag in _TAGS
        if tokenizer.decode(tokenizer.encode(tag, add_special_tokens=False)).lower() != tag.lower()
    ]
    tokenizer.add_tokens(lost)


def tag_ids(tokenizer: Any) -> list[int]:
    added = tokenizer.get_added_vocab()
    return [added[tag] for tag in _TAGS if tag in added]


def add_relation_tokens(model: Any, tokenizer: Any) -> None:
    """One token for each relation, which starts out meaning what its adverbials do.

    Spelled in pieces, a relation means nothing to a pretrained model, and is slow to learn.
    """
    adverbials, words = load_lexicon().adverbials, {}
    for relation in RELATIONS:
        phrases = [phrase for phrase, sense in adverbials.items() if sense.relation == relation]
        texts = [f" {text}" for phrase in phrases for text in (phrase, phrase.capitalize())]
        words[relation] = [ids[-1] for ids in tokenizer(texts, add_special_tokens=False).input_ids]
    tokenizer.add_tokens([AddedToken(r, lstrip=True, normalized=False) for r in RELATIONS])
    grow_vocabulary(model, len(tokenizer))
    for layer in (model.get_input_embeddings(), model.get_output_embeddings()):
        for relation, ids in words.items():
            rows = layer.weight.data[ids]
            vector = normalize(rows.mean(0), dim=0) * rows.norm(dim=1).mean()
            layer.weight.data[tokenizer.convert_tokens_to_ids(relation)] = vector
