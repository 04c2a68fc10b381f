"""Loading a model never changes what it predicts, and picks a precision that is safe for it."""

import shutil

import pytest
import torch
import transformers
from models import fail_at_call, logits
from safetensors.torch import load_file
from support import refuse, succeed

from discosplit import InputError
from discosplit.training import Model, checkpoint, hardware, train, tree_tokens
from discosplit.training.recipe import load_recipe
from discosplit.training.seq2seq import Seq2Seq

pytestmark = pytest.mark.slow
SHORT = {"max_steps": 4, "batch_size": 2, "max_length": 300, "eval_steps": 2, "eval_examples": 2}
SENTENCE = "The road was icy, but the bus left on time."


def plain(source):
    is_causal = "Smol" in str(source)
    kind = transformers.AutoModelForCausalLM if is_causal else transformers.AutoModelForSeq2SeqLM
    return kind.from_pretrained(source, dtype=torch.float32)


@pytest.mark.parametrize(
    "name",
    [
        "google-t5/t5-small",
        "google/flan-t5-small",
        "facebook/bart-base",
        "HuggingFaceTB/SmolLM2-135M-Instruct",
    ],
)
@torch.no_grad()
def test_a_published_model_gives_the_logits_of_plain_transformers(name):
    ids = transformers.AutoTokenizer.from_pretrained(name)(SENTENCE, return_tensors="pt").input_ids
    inputs = {"input_ids": ids} | ({} if "Smol" in name else {"decoder_input_ids": ids})
    expected = plain(name)(**inputs).logits
    assert torch.equal(Model(name)._learners["c2s"].model(**inputs).logits, expected)

    if "Smol" in name:
        return
    for rank in (None, 2):
        learner = checkpoint.open_learner(name, load_recipe("pipeline", {"lora_rank": rank}))
        words = expected.shape[-1]
        if not rank:
            words = len(learner.tokenizer)
            tree_tokens.add_relation_tokens(learner.model, learner.tokenizer)
        found = learner.model.eval()(**inputs).logits
        assert torch.allclose(found[..., :words], expected[..., :words], atol=1e-3)


@pytest.mark.parametrize("rank", [None, 2])
@pytest.mark.parametrize("recipe", ["e2e", "multitask"])
def test_a_separate_output_layer_survives_training_resuming_and_saving(
    recipe, rank, tiny, demo, monkeypatch
):
    settings = SHORT | {"model": str(tiny / "t5"), "lora_rank": rank, "precision": "fp32"}
    settings["learning_rate"] = 1e-2
    data, save, learners = demo("synthesize_complex"), checkpoint.save, []
    monkeypatch.setattr(
        checkpoint, "save", lambda *given: learners.append(given[0]) or save(*given)
    )
    train(recipe, data, "whole", **settings)
    expected = logits(learners[0].model)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        fail_at_call(patch, Seq2Seq, "loss", 5, KeyboardInterrupt())
        train(recipe, data, "m", **settings)
    assert train(recipe, data, "m", **settings)["results"][""]["examples"] == 4
    for model in (Model("m")._learners["c2s"].model, plain("m")):
        assert torch.allclose(logits(model), expected, atol=1e-4)
    if rank:
        merged = checkpoint.open_learner("m", load_recipe(recipe, {})).model
        assert torch.allclose(logits(merged), expected, atol=1e-4)
    before, after = plain(tiny / "t5").lm_head.weight, plain("m").lm_head.weight
    assert torch.allclose(before[:70], after[:70], atol=0.1)


def test_an_adapter_is_refused_where_it_could_not_hold_the_tags(tiny):
    model = plain(shutil.copytree(tiny / "t5", "full"))
    model.config.tie_word_embeddings = False
    model.resize_token_embeddings(model.config.vocab_size - 8)
    model.save_pretrained("full")
    with pytest.raises(InputError, match="Leave out lora_rank"):
        checkpoint.open_learner("full", load_recipe("pipeline", {"lora_rank": 2}))


@pytest.mark.parametrize(
    ("config", "fits"),
    [
        (transformers.BartConfig(), True),
        (transformers.LlamaConfig(dtype="float16"), True),
        (transformers.BartConfig(dtype="bfloat16"), False),
        (transformers.LlamaConfig(dtype="float32"), False),
        (transformers.T5Config(dtype="float16"), False),
        (transformers.MT5Config(), False),
    ],
)
def test_fp16_is_only_for_models_that_are_known_to_fit_it(config, fits, monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    for has_bf16 in (True, False):
        monkeypatch.setattr(torch.cuda, "is_bf16_supported", lambda has=has_bf16, **_: has)
        expected = torch.bfloat16 if has_bf16 else torch.float16 if fits else torch.float32
        assert hardware.training_precision("auto", config) == expected
        assert hardware.training_precision("fp32", config) == torch.float32


def with_a_gpu(monkeypatch, half):
    """The CPU stands in for it."""
    monkeypatch.setattr(hardware, "gpu_half_type", lambda: half)


def precisions(source):
    """Of a model's weights, and of its sums while it predicts."""
    model, seen = Model(source), set()
    network = model._learners["c2s"].model

    def note(layer, inputs, output):
        seen.add(output.dtype)
        raise KeyboardInterrupt

    network.get_output_embeddings().register_forward_hook(note)
    with pytest.raises(KeyboardInterrupt):
        model.split(SENTENCE)
    return network.get_input_embeddings().weight.dtype, *seen


def test_without_bf16_t5_trains_and_predicts_in_fp32(tiny, demo, monkeypatch):
    with_a_gpu(monkeypatch, torch.float16)
    command = ["train", "--recipe", "e2e", "--data", demo("synthesize_complex"), "-o", "m"]
    result = succeed(*command, "--model", tiny / "t5", "--max-steps", 1, "--set=lora_rank=2")
    assert "in torch.float32" in result.stderr
    assert precisions(tiny / "t5") == precisions("m") == (torch.float32, torch.float32)
    assert precisions(tiny / "bart") == (torch.float16, torch.float16)


def test_a_model_that_was_trained_in_bf16_never_runs_in_fp16(tiny, demo, monkeypatch):
    plain(tiny / "bart").bfloat16().save_pretrained(shutil.copytree(tiny / "bart", "published"))
    with_a_gpu(monkeypatch, torch.bfloat16)
    train("e2e", demo("synthesize_complex"), "m", model=str(tiny / "bart"), max_steps=1)
    assert precisions("m") == (torch.float32, torch.bfloat16)
    with_a_gpu(monkeypatch, torch.float16)
    assert precisions("m") == precisions("published") == (torch.float32, torch.float32)


@pytest.mark.parametrize(
    ("recipe", "name"), [("multitask", "t5"), ("e2e", "chat"), ("aux-bert", "bart")]
)
def test_frozen_weights_are_in_half_precision(recipe, name, tiny, demo, monkeypatch):
    with_a_gpu(monkeypatch, torch.bfloat16)
    assert precisions(tiny / name) == (torch.bfloat16, torch.bfloat16)
    data = demo("augment_discofuse" if recipe == "aux-bert" else "synthesize_complex")
    train(recipe, data, "m", model=str(tiny / name), lora_rank=2, **SHORT | {"max_steps": 1})
    (learner,) = set(Model("m")._learners.values())
    kinds = {(weights.requires_grad, weights.dtype) for weights in learner.model.parameters()}
    assert kinds >= {(False, torch.bfloat16)} and (True, torch.bfloat16) not in kinds
    saved = load_file("m/adapter_model.safetensors")
    assert {weights.dtype for weights in saved.values()} == {torch.float32}


def test_weights_that_do_not_fit_on_the_gpu_get_a_remedy(tiny, demo, monkeypatch):
    def too_large(*_, **__):
        raise torch.OutOfMemoryError

    monkeypatch.setattr(transformers.BartForConditionalGeneration, "to", too_large)
    assert "smaller --model" in refuse("split", "--model", tiny / "bart", SENTENCE, code=1)
    command = ["train", "--recipe", "e2e", "--data", demo("synthesize_complex"), "-o", "m"]
    assert "lora_rank=16" in refuse(*command, "--model", tiny / "bart", code=1)
