"""Decoder-only models. They read a prompt, and only the answer gives a loss."""

from collections.abc import Sequence
from typing import Any

import torch
import transformers
from torch.nn.utils.rnn import pad_sequence

from discosplit.errors import InputError
from discosplit.training import losses, pretrained
from discosplit.training.data import Row
from discosplit.training.recipe import Recipe


def is_causal(config: Any) -> bool:
    """transformers can also make a decoder of BERT, or of BART's second half."""
    kind = type(config)
    is_other = config.is_encoder_decoder or kind in transformers.MODEL_FOR_MASKED_LM_MAPPING
    return kind in transformers.MODEL_FOR_CAUSAL_LM_MAPPING and not is_other


def _padded(rows: Sequence[list[int]], value: int, side: str) -> torch.Tensor:
    return pad_sequence([torch.tensor(row) for row in rows], True, value, side)


class Causal:
    """A decoder-only model with its tokenizer. It has the methods of `Seq2Seq`."""

    def __init__(self, source: str, recipe: Recipe, dtype: torch.dtype) -> None:
        if recipe.has_heads or recipe.architecture != "pretrained":
            raise InputError(
                f"{source} has no encoder, which this recipe needs. "
                "For fusion, take --recipe bert or aug-bert."
            )
        self.recipe = recipe
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(source)
        if self.tokenizer.eos_token_id is None:
            raise ValueError("its tokenizer has no token that ends a text")
        model = pretrained.load(transformers.AutoModelForCausalLM, source, dtype)
        pretrained.forget_generation_settings(model)
        settings, self._end = model.generation_config, self.tokenizer.eos_token_id
        ends = settings.eos_token_id
        ends = ends if isinstance(ends, list) else [ends]
        settings.eos_token_id = sorted({self._end, *ends} - {None})
        settings.pad_token_id = self._end
        self.model = pretrained.adapted(model, source, recipe)

    def _tokens(self, text: str) -> list[int]:
        return self.tokenizer.encode(text, add_special_tokens=False)

    def _question(self, source: str) -> tuple[list[int], bool]:
        """Its tokens, and whether the source was cut. The prompt itself is never cut."""
        tokens, limit = self._tokens(source), self.recipe.max_length
        is_cut = len(tokens) > limit
        text = self.recipe.prompted(self.tokenizer.decode(tokens[:limit]) if is_cut else source)
        if not self.tokenizer.chat_template:
            tokens = self.tokenizer.encode(f"{text}\n")
            return tokens[:-1] if tokens[-1] == self._end else tokens, is_cut
        chat = self.tokenizer.apply_chat_template(
            [{"role": "user", "content": text}],
            add_generation_prompt=True,
            tokenize=False,
            enable_thinking=False,
        )
        return self._tokens(chat), is_cut

    def encode(self, rows: Sequence[Row]) -> dict[str, torch.Tensor]:
        texts, labels, truncated = [], [], []
        for row in rows:
            question, is_cut = self._question(row["source"])
            whole = [*self._tokens(row["target"]), self._end] if "target" in row else []
            answer = whole[: self.recipe.max_length]
            texts.append(question + answer)
            labels.append([losses.IGNORED] * len(question) + answer)
            truncated.append(is_cut or answer != whole)
        side = "right" if "target" in rows[0] else "left"  # generation goes on from the last token
        return {
            "input_ids": _padded(texts, self._end, side),
            "attention_mask": _padded([[1] * len(text) for text in texts], 0, side),
            "labels": _padded(labels, losses.IGNORED, side)[:, 1:].contiguous(),
            "truncated": torch.tensor(truncated),
        }

    def _answers(self, model: Any, batch: dict[str, torch.Tensor]) -> tuple[Any, torch.Tensor]:
        """Logits and labels from the first answer on. A vocabulary's width makes the rest dear."""
        start = int((batch["labels"] != losses.IGNORED).any(0).int().argmax())
        labels = batch["labels"][:, start:].contiguous()
        kept = labels.shape[1] + 1
        logits = model(
            input_ids=batch["input_ids"],
            attention_mask=batch["attention_mask"],
            use_cache=False,
            logits_to_keep=kept,
        ).logits
        return logits[:, -kept:-1], labels

    def loss(self, model: Any, batch: dict[str, torch.Tensor]) -> torch.Tensor:
        return losses.mean_loss(*self._answers(model, batch), self.recipe.label_smoothing)

    def log_probabilities(self, batch: dict[str, torch.Tensor]) -> list[float]:
        return losses.log_probabilities(*self._answers(self.model, batch))

    def generate(
        self, sources: Sequence[str], batch: dict[str, torch.Tensor], beams: int
    ) -> list[str]:
        """An output is empty if it was cut off."""
        longest = max(len(self._tokens(source)) for source in sources)
        # An untrained model may never stop. A tree's tags take many tokens.
        limit = self.recipe.max_length if self.recipe.has_trees else 2 * longest + 32
        tokens = self.model.generate(
            input_ids=batch["input_ids"],
            attention_mask=batch["attention_mask"],
            num_beams=beams,
            early_stopping=False,  # or a few bad beams that end early cut off the best
            max_new_tokens=min(limit, self.recipe.max_length),
        )[:, batch["input_ids"].shape[1] :]
        texts = self.tokenizer.batch_decode(
            tokens, skip_special_tokens=True, clean_up_tokenization_spaces=False
        )
        ends, outputs = set(self.model.generation_config.eos_token_id), []
        for text, row in zip(texts, tokens.tolist(), strict=True):
            newline = ""
            if not self.tokenizer.chat_template:  # such a model's answer is its first line
                text, newline, _ = text.lstrip().partition("\n")
            outputs.append(text if newline or ends.intersection(row) else "")
        return outputs
