"""Tiny models, and the settings that train them in seconds."""

import re
from pathlib import Path

import tokenizers
import transformers
from support import (
    DEMO,
    succeed,
    write_lines,
)

SMALL = {
    "batch_size": 4,
    "decoder_layers": 1,
    "encoder_layers": 1,
    "hidden_size": 64,
    "max_length": 80,
    "beams": 2,
}
SMALL_FLAGS = [f"--set={name}={value}" for name, value in SMALL.items()]


def write_tiny_models(root):
    """A BERT and a BART with random weights, and vocabularies of the demos' words."""
    texts = [path.read_text() for path in sorted(DEMO.glob("*/*"))]
    # The weights are drawn by seed and depend on the vocabulary, so it does not grow with the news.
    texts = ["".join(t.splitlines(True)[:5]) if t.startswith('{"url"') else t for t in texts]
    words = sorted(set(re.findall(r"\w+|\S", " ".join(texts).lower())))
    write_lines(root / "bert/vocab.txt", ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words])
    bpe = tokenizers.ByteLevelBPETokenizer()
    bpe.train_from_iterator(texts, 2000, 1, False, ["<s>", "<pad>", "</s>", "<unk>", "<mask>"])
    transformers.set_seed(0)
    bert = transformers.BertConfig(
        vocab_size=len(words) + 5,
        hidden_size=64,
        num_hidden_layers=2,
        num_attention_heads=4,
        intermediate_size=128,
    )
    transformers.BertModel(bert).save_pretrained(root / "bert")
    layers = {"layers": 1, "attention_heads": 4, "ffn_dim": 128}
    sizes = {f"{side}_{name}": n for side in ("encoder", "decoder") for name, n in layers.items()}
    bart = transformers.BartConfig(
        vocab_size=bpe.get_vocab_size(), d_model=64, dropout=0.0, init_std=0.1, **sizes
    )
    transformers.BartForConditionalGeneration(bart).save_pretrained(root / "bart")
    bpe.save_model(str(root / "bart"))
    return root


def predictions(model, dataset, *flags):
    succeed("predict", "--model", model, "--data", dataset, "-o", "p.txt", *flags)
    return Path("p.txt").read_text().split("\n")[:-1]
