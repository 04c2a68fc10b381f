"""The tokens that a model needs in order to read and write trees."""

from typing import Any

import torch
from tokenizers import AddedToken
from torch.nn.functional import normalize

from discosplit.splitting.loading import load_lexicon
from discosplit.splitting.tree import RELATIONS, TAGS
from discosplit.training.recipe import STAGES

_TAGS = [*TAGS, *RELATIONS, *(f"<{mapping}>" for mapping in STAGES["multitask"][""])]


def add_tags(tokenizer: Any) -> int:
    """A tag has no words to start from, so it becomes a token only if it cannot be spelled."""
    lost = [
        tag
        for tag in _TAGS
        if tokenizer.decode(tokenizer.encode(tag, add_special_tokens=False)).lower() != tag.lower()
    ]
    return tokenizer.add_tokens(lost)


def tag_ids(tokenizer: Any) -> list[int]:
    added = tokenizer.get_added_vocab()
    return [added[tag] for tag in _TAGS if tag in added]


def add_relation_tokens(model: Any, tokenizer: Any) -> None:
    """One token for each relation, which starts out meaning what its adverbials do.

    Spelled in pieces, a relation means nothing to a pretrained model, and is slow to learn.
    """
    embeddings = model.get_input_embeddings().weight.detach()
    adverbials, vectors = load_lexicon().adverbials, []
    for relation in RELATIONS:
        phrases = [phrase for phrase, sense in adverbials.items() if sense.relation == relation]
        texts = [f" {text}" for phrase in phrases for text in (phrase, phrase.capitalize())]
        pieces = tokenizer(texts, add_special_tokens=False).input_ids
        words = embeddings[[ids[-1] for ids in pieces]]
        vectors.append(normalize(words.mean(0), dim=0) * words.norm(dim=1).mean())
    tokenizer.add_tokens([AddedToken(r, lstrip=True, normalized=False) for r in RELATIONS])
    model.resize_token_embeddings(len(tokenizer), mean_resizing=False)
    ids = tokenizer.convert_tokens_to_ids(list(RELATIONS))
    model.get_input_embeddings().weight.data[ids] = torch.stack(vectors)
