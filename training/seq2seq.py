"""Encoder-decoder models. They are transformers' own classes, so they load without discosplit."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
import transformers

from discosplit.cutter.tree import TAGS
from discosplit.errors import InputError
from discosplit.training import losses, pretrained, tree_tokens
from discosplit.training.data import Row
from discosplit.training.heads import HEADS, Heads, head_labels, head_loss
from discosplit.training.recipe import Recipe

_DECODER_HEADS, _DECODER_FEED_FORWARD = 8, 2048  # these give Table 21's 47M parameters


def freeze_lower_layers(encoder: Any, trained: int | None) -> None:
    layers = encoder.encoder.layer
    if trained is not None and trained < len(layers):
        encoder.requires_grad_(False)
        layers[len(layers) - trained :].requires_grad_(True)


class Seq2Seq:
    """A model with its tokenizer: how it is built, fed, scored and decoded."""

    def __init__(self, source: str, recipe: Recipe, dtype: torch.dtype) -> None:
        self.recipe = recipe
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(source)
        config = pretrained.config_of(source)
        if recipe.has_trees:
            tree_tokens.add_tags(self.tokenizer)
        if config.is_encoder_decoder:
            self.model = pretrained.load(transformers.AutoModelForSeq2SeqLM, source, dtype)
            is_short = len(self.tokenizer) > self.model.get_input_embeddings().num_embeddings
            if is_short and recipe.lora_rank and not pretrained.is_tied(self.model):
                raise InputError(f"{source} has no room for a tree's tags. Leave out lora_rank.")
            pretrained.grow_vocabulary(self.model, len(self.tokenizer))
        elif recipe.lora_rank:
            raise InputError(f"{source} is only an encoder. Its new decoder cannot take LoRA.")
        else:
            self.model = self._with_new_decoder(source, config)
        self.is_composite = isinstance(self.model, transformers.EncoderDecoderModel)
        if self.is_composite:
            layers = None if recipe.architecture == "scratch" else recipe.trained_encoder_layers
            freeze_lower_layers(self.model.encoder, layers)
            self.model.encoder.pooler.requires_grad_(False)  # the heads train a copy of it
        if recipe.has_heads:
            self._add_heads(source)
        pretrained.forget_generation_settings(self.model)
        tags, heads = tree_tokens.tag_ids(self.tokenizer), [HEADS] if recipe.has_heads else []
        self.model = pretrained.adapted(self.model, source, recipe, tags, heads)

    def _with_new_decoder(self, source: str, config: Any) -> Any:
        recipe, tokenizer = self.recipe, self.tokenizer
        if recipe.architecture == "scratch":
            sizes = {"hidden_size": recipe.hidden_size, "intermediate_size": 4 * recipe.hidden_size}
            config = transformers.BertConfig(
                num_hidden_layers=recipe.encoder_layers, num_attention_heads=_DECODER_HEADS, **sizes
            )
            encoder = transformers.BertModel(config)
        else:
            encoder = pretrained.load(transformers.AutoModel, source)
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
            settings.decoder_start_token_id = tokenizer.cls_token_id
            settings.eos_token_id = tokenizer.sep_token_id
            settings.pad_token_id = tokenizer.pad_token_id
        return model

    def _add_heads(self, source: str) -> None:
        heads = Heads(self.model.get_input_embeddings().embedding_dim, self.recipe)
        if self.is_composite:
            heads.pooler.load_state_dict(self.model.encoder.pooler.dense.state_dict())
        heads.restore(Path(source, "model.safetensors"))
        self.model.add_module(HEADS, heads)

    def _tokens(self, texts: list[str], limit: int) -> tuple[Any, torch.Tensor]:
        encoded = self.tokenizer(
            texts, padding=True, truncation=True, max_length=limit, return_tensors="pt"
        )
        return encoded, torch.tensor([bool(encoding.overflowing) for encoding in encoded.encodings])

    def encode(self, rows: Sequence[Row]) -> dict[str, torch.Tensor]:
        limit, texts = self.recipe.max_length, [self.recipe.prompted(row["source"]) for row in rows]
        prompt = self.tokenizer.tokenize(self.recipe.prompted(""))
        sources, truncated = self._tokens(texts, limit + len(prompt))
        batch = {"input_ids": sources.input_ids, "attention_mask": sources.attention_mask}
        if "target" in rows[0]:
            targets, cut = self._tokens([row["target"] for row in rows], limit)
            labels = targets.input_ids.masked_fill(targets.attention_mask == 0, losses.IGNORED)
            # A new decoder starts from [CLS], so that is no label.
            batch["labels"] = labels[:, 1:].contiguous() if self.is_composite else labels
            truncated |= cut
        if self.recipe.has_heads and "connective" in rows[0]:
            batch |= head_labels(rows, self.recipe)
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
        loss = losses.mean_loss(output.logits, batch["labels"], self.recipe.label_smoothing)
        if not self.recipe.has_heads:
            return loss
        logits = getattr(self.model, HEADS)(output.encoder_last_hidden_state)
        return loss + head_loss(logits, batch, self.recipe)

    def log_probabilities(self, batch: dict[str, torch.Tensor]) -> list[float]:
        return losses.log_probabilities(self._forward(self.model, batch).logits, batch["labels"])

    def generate(
        self, sources: Sequence[str], batch: dict[str, torch.Tensor], beams: int
    ) -> list[str]:
        """An output is empty if it was cut off, or lost what the tokenizer cannot spell."""
        tokens = self.model.generate(
            input_ids=batch["input_ids"],
            attention_mask=batch["attention_mask"],
            num_beams=beams,
            early_stopping=False,  # or a few bad beams that end early cut off the best
            max_new_tokens=self.recipe.max_length,
        )
        ends = torch.tensor(self.model.generation_config.eos_token_id, device=tokens.device)
        outputs = []
        for row, source in zip(tokens, sources, strict=True):
            # A relation's token takes the space before it.
            text = self._respelled(self._text(row).replace(TAGS[0], f"{TAGS[0]} "), source)
            # BART is made to end at the last place, so ending there says nothing.
            has_ended = torch.isin(row[1 : self.recipe.max_length], ends).any()
            is_whole = has_ended and all(piece in text for piece in self._unspellable(source))
            outputs.append(text if is_whole else "")
        return outputs

    def _unspellable(self, source: str) -> list[str]:
        encoded = self.tokenizer(source, return_offsets_mapping=True)
        spans = zip(encoded.input_ids, encoded.offset_mapping, strict=True)
        return [
            source[a:b].strip() for token, (a, b) in spans if token == self.tokenizer.unk_token_id
        ]

    def _text(self, tokens: Any) -> str:
        return self.tokenizer.decode(
            tokens, skip_special_tokens=True, clean_up_tokenization_spaces=False
        )

    def _respelled(self, output: str, source: str) -> str:
        """T5 has no token for the ő of Győr, and writes Gyr."""
        words = re.findall(r"\w+", source)
        for word in (word for word in words if not word.isascii()):
            tokens = self.tokenizer.encode(word, add_special_tokens=False)
            rest = self._text(tokens).strip()
            is_ambiguous = rest.lower() in map(str.lower, words)
            if self.tokenizer.unk_token_id in tokens and rest and not is_ambiguous:
                output = re.sub(rf"\b{re.escape(rest)}\b", word, output, flags=re.IGNORECASE)
        return output
