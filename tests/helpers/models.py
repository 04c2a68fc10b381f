"""Tiny models, and the settings that train them in seconds."""

import re
import string
from pathlib import Path

import tokenizers
import torch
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
    """A BERT, a BART, a T5 and two Llamas with random weights, and vocabularies of the demos' words."""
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
    write_tiny_t5(root / "t5")
    return root


def write_tiny_t5(folder):
    """Like Flan-T5, it has an output layer of its own, spare rows, and no token for `<` or `ő`."""
    pieces = ["<pad>", "</s>", "<unk>", "▁", *string.ascii_letters, *string.digits, *".,:'-"]
    tokenizer = transformers.T5Tokenizer(vocab=[(piece, -1.0) for piece in pieces], extra_ids=0)
    tokenizer.save_pretrained(folder)
    sizes = {"d_model": 16, "d_kv": 4, "d_ff": 16, "num_layers": 1, "num_heads": 2}
    config = transformers.T5Config(
        vocab_size=len(pieces) + 8, decoder_start_token_id=0, tie_word_embeddings=False, **sizes
    )
    transformers.set_seed(0)
    model = transformers.T5ForConditionalGeneration(config)
    model.lm_head.weight = torch.nn.Parameter(torch.randn_like(model.lm_head.weight) / 4)
    model.save_pretrained(folder)


def logits(model):
    """Of a few tokens at each end of the vocabulary, where tags and relations are."""
    size = model.config.vocab_size
    ids = torch.tensor([[5, 9, 4, *range(size - 16, size)]])
    inputs = {"decoder_input_ids": ids} if model.config.is_encoder_decoder else {}
    with torch.no_grad():
        return model.eval()(input_ids=ids, **inputs).logits


def fail_at_call(monkeypatch, owner, method, number, error):
    original, calls = getattr(owner, method), []

    def failing(*arguments):
        calls.append(None)
        if len(calls) == number:
            raise error
        return original(*arguments)

    monkeypatch.setattr(owner, method, failing)


def predictions(model, dataset, *flags):
    succeed("predict", "--model", model, "--data", dataset, "-o", "p.txt", *flags)
    return Path("p.txt").read_text().split("\n")[:-1]
