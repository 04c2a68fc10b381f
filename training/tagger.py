"""LaserTagger: each word is kept or deleted, and may have a phrase put before it."""

from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import Any

import torch
import transformers
from transformers import initialization

from discosplit.training import pretrained
from discosplit.training.data import Row
from discosplit.training.losses import IGNORED, mean_loss
from discosplit.training.recipe import Recipe
from discosplit.training.seq2seq import freeze_lower_layers

Edit = tuple[bool, str]  # keep the word?, and the phrase before it


def edits(source: str, target: str) -> list[Edit] | None:
    """None if the target adds words after the source's last."""
    words, wanted = source.lower().split(), target.lower().split()
    found = [(True, "")] * len(words)
    for kind, start, end, first, last in SequenceMatcher(None, words, wanted, False).get_opcodes():
        if kind != "equal":
            if start == len(words):
                return None
            found[start:end] = [(False, "")] * (end - start)
            found[start] = (kind == "insert", " ".join(wanted[first:last]))
    return found


class LaserTaggerModel(transformers.BertPreTrainedModel):
    """Tag 2n keeps a word and tag 2n + 1 deletes it, each after adding phrase n."""

    def __init__(self, config: Any) -> None:
        super().__init__(config)
        size, tags = config.hidden_size, 2 * len(config.phrases)
        self.bert = transformers.BertModel(config, add_pooling_layer=False)
        self.previous = torch.nn.Embedding(tags + 1, size)
        self.merge = torch.nn.Linear(2 * size, size)
        layer = torch.nn.TransformerEncoderLayer(
            size, 4, 4 * size, activation="gelu", batch_first=True
        )
        self.decoder = torch.nn.TransformerEncoder(
            layer, config.tag_layers, enable_nested_tensor=False
        )
        self.classifier = torch.nn.Linear(size, tags)
        self.post_init()

    def _init_weights(self, module: torch.nn.Module) -> None:
        super()._init_weights(module)
        if isinstance(module, torch.nn.MultiheadAttention):
            initialization.normal_(module.in_proj_weight, std=self.config.initializer_range)
            initialization.zeros_(module.in_proj_bias)

    def word_states(
        self, input_ids: torch.Tensor, attention_mask: torch.Tensor, starts: torch.Tensor
    ) -> torch.Tensor:
        states = self.bert(input_ids, attention_mask).last_hidden_state
        return states.gather(1, starts[..., None].expand(-1, -1, states.shape[-1]))

    def decode(self, states: torch.Tensor, tags: torch.Tensor) -> torch.Tensor:
        """The decoder reads its own word's state directly, in place of attending to all."""
        before = torch.nn.functional.pad(tags.clamp(min=0) + 1, (1, 0))[:, : states.shape[1]]
        causal = torch.nn.Transformer.generate_square_subsequent_mask(
            states.shape[1], states.device
        )
        inputs = self.merge(torch.cat([states, self.previous(before)], -1))
        return self.classifier(self.decoder(inputs, causal, is_causal=True))

    def forward(
        self,
        input_ids: torch.Tensor,
        attention_mask: torch.Tensor,
        starts: torch.Tensor,
        labels: torch.Tensor,
    ) -> torch.Tensor:
        return self.decode(self.word_states(input_ids, attention_mask, starts), labels)


class Tagger:
    """The tagging model with its tokenizer. It has the methods of `Seq2Seq`."""

    def __init__(self, source: str, recipe: Recipe, rows: Sequence[Row]) -> None:
        self.recipe = recipe
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(source)
        config = transformers.AutoConfig.from_pretrained(source)
        if not hasattr(config, "phrases"):
            added = Counter(
                p for row in rows for _, p in edits(row["source"], row["target"]) or () if p
            )
            config.phrases = ["", *(phrase for phrase, _ in added.most_common(recipe.phrases))]
            config.tag_layers = recipe.decoder_layers
        self._numbers = {phrase: number for number, phrase in enumerate(config.phrases)}
        self.model = pretrained.load(LaserTaggerModel, source, config=config)
        freeze_lower_layers(self.model.bert, recipe.trained_encoder_layers)

    def encode(self, rows: Sequence[Row]) -> dict[str, torch.Tensor]:
        words = [row["source"].split() for row in rows]
        encoded = self.tokenizer(
            words,
            is_split_into_words=True,
            padding=True,
            truncation=True,
            max_length=self.recipe.max_length,
            return_tensors="pt",
        )
        width = max(min(max(map(len, words)), self.recipe.max_length), 1)
        starts, labels = (
            torch.zeros(len(rows), width, dtype=torch.long),
            torch.full((len(rows), width), IGNORED),
        )
        for index, (row, encoding) in enumerate(zip(rows, encoded.encodings, strict=True)):
            starts[index] = torch.tensor(
                [(encoding.word_to_tokens(n) or [0])[0] for n in range(width)]
            )
            found = edits(row["source"], row["target"]) if "target" in row else None
            if found and all(phrase in self._numbers for _, phrase in found):
                tags = [2 * self._numbers[phrase] + (not keep) for keep, phrase in found[:width]]
                labels[index, : len(tags)] = torch.tensor(tags)
        return {
            "input_ids": encoded.input_ids,
            "attention_mask": encoded.attention_mask,
            "starts": starts,
            "labels": labels.masked_fill(starts == 0, IGNORED),
            "truncated": torch.tensor(
                [bool(encoding.overflowing) for encoding in encoded.encodings]
            ),
            "unreachable": (labels == IGNORED).all(1),
        }

    def loss(self, model: Any, batch: dict[str, torch.Tensor]) -> torch.Tensor:
        logits = model(
            batch["input_ids"], batch["attention_mask"], batch["starts"], batch["labels"]
        )
        return mean_loss(logits, batch["labels"], self.recipe.label_smoothing)

    def generate(
        self, sources: Sequence[str], batch: dict[str, torch.Tensor], beams: int
    ) -> list[str]:
        """Greedy, whatever `beams` says."""
        states = self.model.word_states(
            batch["input_ids"], batch["attention_mask"], batch["starts"]
        )
        tags = torch.zeros_like(batch["starts"])
        for step in range(tags.shape[1]):
            best = self.model.decode(states[:, : step + 1], tags)[:, -1].argmax(-1)
            tags[:, step] = best * (batch["starts"][:, step] > 0)
        phrases, outputs = self.model.config.phrases, []
        for source, row in zip(sources, tags.tolist(), strict=True):
            words = source.split()
            pieces = (
                f"{phrases[tag // 2]} {word * (1 - tag % 2)}"
                for word, tag in zip(words, row + [0] * len(words), strict=False)
            )
            outputs.append(" ".join(" ".join(pieces).split()))
        return outputs
