"""Encoder-decoder models, with the fusion paper's two auxiliary heads where a recipe asks.

The models are transformers' own classes, so a checkpoint loads without discosplit. The heads ride
along in the same file.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import torch
import transformers
from safetensors import safe_open
from tokenizers import AddedToken
from torch.nn.functional import cross_entropy, normalize

from discosplit.fusion.example import DISCOURSE_TYPES, marker_of
from discosplit.rulefiles.layers import FOLDER
from discosplit.rulefiles.reading import read_yaml
from discosplit.splitting.loading import load_lexicon
from discosplit.splitting.tree import RELATIONS, TAGS
from discosplit.training.data import Row
from discosplit.training.recipe import STAGES, Recipe

IGNORED = -100
_HEADS = "discourse_heads"
_DECODER_HEADS, _DECODER_FEED_FORWARD = 8, 2048  # these give Table 21's 47M parameters


@cache
def connective_classes() -> list[str]:
    labels = read_yaml(FOLDER / "words" / "connective_labels.yaml")
    return [
        "",
        *labels["bare"],
        *(f", {m}" for m in labels["comma_before"]),
        *(f"{m} ," for m in labels["comma_after"]),
    ]


@cache
def connective_class(label: str) -> int:
    """Failing the label itself, the same words with another comma. Failing that, no loss."""
    classes, marker = connective_classes(), marker_of(label)
    spellings = (label, marker, f"{marker} ,", f", {marker}")
    return next((classes.index(spelling) for spelling in spellings if spelling in classes), IGNORED)


def mean_loss(logits: torch.Tensor, labels: torch.Tensor, smoothing: float = 0) -> torch.Tensor:
    """The mean over examples of each one's mean over tokens, as the fusion paper defines it."""
    losses = cross_entropy(
        logits.flatten(0, -2).float(), labels.flatten(), reduction="none", label_smoothing=smoothing
    )
    counts = (labels != IGNORED).view(len(labels), -1).sum(1)
    return (losses.view(len(labels), -1).sum(1) / counts.clamp(min=1)).sum() / (
        counts > 0
    ).sum().clamp(min=1)


def freeze_lower_layers(encoder: Any, trained: int | None) -> None:
    layers = encoder.encoder.layer
    if trained is not None and trained < len(layers):
        encoder.requires_grad_(False)
        layers[len(layers) - trained :].requires_grad_(True)


class Heads(torch.nn.Module):
    def __init__(self, size: int) -> None:
        super().__init__()
        self.pooler = torch.nn.Linear(size, size)
        self.types = torch.nn.Linear(size, len(DISCOURSE_TYPES))
        self.connectives = torch.nn.Linear(size, len(connective_classes()))

    def forward(self, states: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        pooled = torch.tanh(self.pooler(states[:, 0].float()))
        return self.types(pooled), self.connectives(pooled)


class Seq2Seq:
    """A model with its tokenizer: how it is built, fed, scored and decoded."""

    def __init__(self, source: str, recipe: Recipe, rows: Sequence[Row] = ()) -> None:
        self.recipe = recipe
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(source)
        config = transformers.AutoConfig.from_pretrained(source)
        added = self._add_tags() if recipe.task != "fusion" else 0
        pooler = None
        if config.is_encoder_decoder:
            self.model = transformers.AutoModelForSeq2SeqLM.from_pretrained(
                source, dtype=torch.float32
            )
            if added:
                self.model.resize_token_embeddings(len(self.tokenizer))
        else:
            self.model = self._with_new_decoder(source, config)
        if self.is_composite:
            encoder = self.model.encoder
            freeze_lower_layers(
                encoder, None if recipe.architecture == "scratch" else recipe.trained_encoder_layers
            )
            pooler = encoder.pooler.dense.requires_grad_(False)  # the heads train a copy of it
        # BART's defaults forbid repeating a trigram, which a faithful copy must be free to do.
        self.model.generation_config.no_repeat_ngram_size = 0
        if recipe.has_heads:
            self._add_heads(Path(source, "model.safetensors"), pooler)

    @property
    def is_composite(self) -> bool:
        return isinstance(self.model, transformers.EncoderDecoderModel)

    def _add_tags(self) -> int:
        """A tag has no words to start from, so it becomes a token only if it cannot be spelled."""
        tags = [*TAGS, *RELATIONS, *(f"<{mapping}>" for mapping in STAGES["multitask"][""])]
        spell = self.tokenizer.decode
        lost = [
            tag
            for tag in tags
            if spell(self.tokenizer.encode(tag, add_special_tokens=False)).lower() != tag.lower()
        ]
        return self.tokenizer.add_tokens(lost)

    def add_relation_tokens(self) -> None:
        """One token for each relation, which starts out meaning what its adverbials do.

        Spelled in pieces, a relation means nothing to a pretrained model, and is slow to learn.
        """
        embeddings = self.model.get_input_embeddings().weight.detach()
        adverbials, vectors = load_lexicon().adverbials, []
        for relation in RELATIONS:
            phrases = [phrase for phrase, sense in adverbials.items() if sense.relation == relation]
            texts = [f" {text}" for phrase in phrases for text in (phrase, phrase.capitalize())]
            pieces = self.tokenizer(texts, add_special_tokens=False).input_ids
            words = embeddings[[ids[-1] for ids in pieces]]
            vectors.append(normalize(words.mean(0), dim=0) * words.norm(dim=1).mean())
        self.tokenizer.add_tokens([AddedToken(r, lstrip=True, normalized=False) for r in RELATIONS])
        self.model.resize_token_embeddings(len(self.tokenizer), mean_resizing=False)
        ids = self.tokenizer.convert_tokens_to_ids(list(RELATIONS))
        self.model.get_input_embeddings().weight.data[ids] = torch.stack(vectors)

    def _with_new_decoder(self, source: str, config: Any) -> Any:
        recipe, tokenizer = self.recipe, self.tokenizer
        if recipe.architecture == "scratch":
            sizes = {"hidden_size": recipe.hidden_size, "intermediate_size": 4 * recipe.hidden_size}
            config = transformers.BertConfig(
                num_hidden_layers=recipe.encoder_layers, num_attention_heads=_DECODER_HEADS, **sizes
            )
            encoder = transformers.BertModel(config)
        else:
            encoder = transformers.AutoModel.from_pretrained(source, dtype=torch.float32)
        embeddings = encoder.resize_token_embeddings(len(tokenizer))
        decoder = transformers.BertLMHeadModel(
            transformers.BertConfig(
                vocab_size=len(tokenizer),
                hidden_size=config.hidden_size,
                num_hidden_layers=recipe.decoder_layers,
                num_attention_heads=_DECODER_HEADS,
                intermediate_size=min(_DECODER_FEED_FORWARD, config.intermediate_size),
                pad_token_id=tokenizer.pad_token_id,
                is_decoder=True,
                add_cross_attention=True,
            )
        )
        decoder.get_input_embeddings().load_state_dict(embeddings.state_dict())
        model = transformers.EncoderDecoderModel(encoder=encoder, decoder=decoder)
        for settings in (model.config, model.generation_config):
            settings.decoder_start_token_id, settings.eos_token_id = (
                tokenizer.cls_token_id,
                tokenizer.sep_token_id,
            )
            settings.pad_token_id = tokenizer.pad_token_id
        return model

    def _add_heads(self, weights: Path, pooler: torch.nn.Module | None) -> None:
        heads = Heads(self.model.get_input_embeddings().embedding_dim)
        if pooler:
            heads.pooler.load_state_dict(pooler.state_dict())
        if weights.is_file():
            with safe_open(weights, "pt") as file:
                names = [name for name in list(file.keys()) if name.startswith(_HEADS)]
                heads.load_state_dict(
                    {n.partition(".")[2]: file.get_tensor(n) for n in names}, strict=bool(names)
                )
        self.model.add_module(_HEADS, heads)

    def _tokens(self, texts: list[str]) -> tuple[Any, torch.Tensor]:
        limit = self.recipe.max_length
        encoded = self.tokenizer(
            texts, padding=True, truncation=True, max_length=limit, return_tensors="pt"
        )
        return encoded, torch.tensor([bool(encoding.overflowing) for encoding in encoded.encodings])

    def encode(self, rows: Sequence[Row]) -> dict[str, torch.Tensor]:
        sources, truncated = self._tokens([row["source"] for row in rows])
        batch = {"input_ids": sources.input_ids, "attention_mask": sources.attention_mask}
        if "target" in rows[0]:
            targets, cut = self._tokens([row["target"] for row in rows])
            labels = targets.input_ids.masked_fill(targets.attention_mask == 0, IGNORED)
            # A new decoder starts from [CLS], so that is no label.
            batch["labels"] = labels[:, 1:].contiguous() if self.is_composite else labels
            truncated |= cut
        if self.recipe.has_heads and "connective" in rows[0]:
            batch["types"] = torch.tensor(
                [DISCOURSE_TYPES.index(row["discourse_type"]) for row in rows]
            )
            batch["connectives"] = torch.tensor(
                [connective_class(row["connective"]) for row in rows]
            )
        return batch | {"truncated": truncated}

    def _forward(self, model: Any, batch: dict[str, torch.Tensor]) -> Any:
        shifted = self.model.prepare_decoder_input_ids_from_labels(batch["labels"])
        return model(
            input_ids=batch["input_ids"],
            attention_mask=batch["attention_mask"],
            decoder_input_ids=shifted,
            use_cache=False,
        )

    def loss(self, model: Any, batch: dict[str, torch.Tensor]) -> torch.Tensor:
        """`model` is `self.model` as the Trainer has wrapped it."""
        output = self._forward(model, batch)
        loss = mean_loss(output.logits, batch["labels"], self.recipe.label_smoothing)
        if self.recipe.has_heads:
            types, connectives = self.model.discourse_heads(output.encoder_last_hidden_state)
            loss = loss + self.recipe.type_weight * mean_loss(types, batch["types"])
            loss = loss + self.recipe.connective_weight * mean_loss(
                connectives, batch["connectives"]
            )
        return loss

    def log_probabilities(self, batch: dict[str, torch.Tensor]) -> list[float]:
        logits = self._forward(self.model, batch).logits.float()
        return (
            -cross_entropy(logits.transpose(1, 2), batch["labels"], reduction="none").sum(1)
        ).tolist()

    def generate(
        self, sources: Sequence[str], batch: dict[str, torch.Tensor], beams: int
    ) -> list[str]:
        tokens = self.model.generate(
            input_ids=batch["input_ids"],
            attention_mask=batch["attention_mask"],
            num_beams=beams,
            early_stopping=beams > 1,
            max_new_tokens=self.recipe.max_length,
        )
        texts = self.tokenizer.batch_decode(
            tokens, skip_special_tokens=True, clean_up_tokenization_spaces=False
        )
        # A relation's token takes the space before it.
        return [text.replace(TAGS[0], f"{TAGS[0]} ") for text in texts]
