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
_WORDS_FROM = (
    "augment_discofuse",
    "build_trees",
    "extract_splits",
    "mine_ccnews",
    "synthesize_complex",
)
SMALL_FLAGS = [f"--set={name}={value}" for name, value in SMALL.items()]
_CHAT = (
    "{% for turn in messages %}<s>{{ turn.role }}: {{ turn.content }}</s>{% endfor %}"
    "{% if add_generation_prompt %}<s>assistant: {% endif %}"
)


def write_tiny_models(root):
    """A BERT, a BART and two Llamas with random weights, and vocabularies of the demos' words."""
    texts = [path.read_text() for name in _WORDS_FROM for path in sorted((DEMO / name).iterdir())]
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
    llama = transformers.LlamaConfig(
        vocab_size=bpe.get_vocab_size(),
        hidden_size=64,
        intermediate_size=128,
        num_hidden_layers=2,
        num_attention_heads=4,
        initializer_range=0.1,
        eos_token_id=2,
    )
    tokenizer = transformers.AutoTokenizer.from_pretrained(root / "bart")
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_object=tokenizer.backend_tokenizer, eos_token="</s>"
    )
    for name, template in (("llama", None), ("chat", _CHAT)):
        tokenizer.chat_template = template
        tokenizer.save_pretrained(root / name)
        transformers.LlamaForCausalLM(llama).save_pretrained(root / name)
    return root


def predictions(model, dataset, *flags):
    succeed("predict", "--model", model, "--data", dataset, "-o", "p.txt", *flags)
    return Path("p.txt").read_text().split("\n")[:-1]
