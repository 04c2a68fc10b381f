"""A trained model's card, made from its record."""

import json
from pathlib import Path
from typing import Any

import yaml

from discosplit.dataset.folder import CARD
from discosplit.dataset.trained import is_adapter
from discosplit.present.card import templates

_SIGNATURE = b"Trained with discosplit"


def _model_card(record: dict[str, Any]) -> bytes:
    base = record["base_model"]
    metadata = {
        "language": ["en"],
        "license": record["license"] or "other",
        "library_name": "peft" if is_adapter(record) else "transformers",
        **({"base_model": base} if base else {}),
        "tags": ["discosplit", "discourse"],
    }
    recipe = {k: v for k, v in record["recipe"].items() if k != "connective_labels"}
    template = templates().get_template("model_card.md")
    return template.render(
        metadata=yaml.safe_dump(metadata, sort_keys=False),
        record=record,
        recipe=json.dumps(recipe, indent=2),
    ).encode()


def write_model_card(folder: Path, record: dict[str, Any]) -> None:
    """It replaces an earlier model's card, but not one that a user wrote."""
    card = folder / CARD
    if not card.is_file() or _SIGNATURE in card.read_bytes():
        card.write_bytes(_model_card(record))
