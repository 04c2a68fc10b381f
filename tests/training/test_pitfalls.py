"""What goes wrong on clusters, with other people's checkpoints, and in long runs."""

import shutil
import string
from pathlib import Path

import pytest
import torch
import transformers
from models import SMALL, SMALL_FLAGS, predictions
from safetensors.torch import load_file
from support import run, succeed, write_lines

from discosplit.dataset.trained import read_record
from discosplit.fusion.labels import connective_labels
from discosplit.present.hub_limits import card_metadata
from discosplit.training import Model, loop, train
from discosplit.training.checkpoint import open_learner
from discosplit.training.recipe import load_recipe
from discosplit.training.seq2seq import Seq2Seq

EXACT = SMALL | {"precision": "fp32", "learning_rate": 1e-3}


def fail_at_call(monkeypatch, method, number, error):
    original, calls = getattr(Seq2Seq, method), []

    def failing(*arguments):
        calls.append(None)
        if len(calls) == number:
            raise error
        return original(*arguments)

    monkeypatch.setattr(Seq2Seq, method, failing)


@pytest.mark.parametrize(
    ("recipe", "model"),
    [("e2e", "bart"), ("e2e", "chat"), ("bert", "bert"), ("lasertagger", "bert")],
)
def test_no_model_would_fetch_kernels_from_the_hub(recipe, model, tiny, monkeypatch):
    wanted = []
    monkeypatch.setattr(
        transformers.PreTrainedModel, "set_use_kernels", lambda _, use, *__: wanted.append(use)
    )
    open_learner(str(tiny / model), load_recipe(recipe, SMALL))
    assert wanted == [False]


def test_a_summariser_s_generation_settings_are_dropped(tiny, handful):
    start = shutil.copytree(tiny / "bart", Path("summariser"))
    settings = transformers.GenerationConfig.from_pretrained(start)
    settings.update(min_length=56, max_length=142, no_repeat_ngram_size=1, repetition_penalty=9.0)
    settings.save_pretrained(start)
    train("bert", "data", "m", model=str(start), max_steps=150, **EXACT | {"learning_rate": 3e-3})
    assert predictions("m", "data") == [row["target"] for row in handful]
    assert "min_length" not in Path("m/generation_config.json").read_text()


def test_letters_that_t5_lacks_are_counted_and_put_back(demo):
    pieces = ["<pad>", "</s>", "<unk>", "▁", *string.ascii_letters, *".,"]
    tokenizer = transformers.T5Tokenizer(vocab=[(piece, -1.0) for piece in pieces], extra_ids=0)
    tokenizer.save_pretrained("t5")
    sizes = {"d_model": 8, "d_kv": 4, "d_ff": 8, "num_layers": 1, "num_heads": 2}
    config = transformers.T5Config(vocab_size=len(pieces), decoder_start_token_id=0, **sizes)
    transformers.T5ForConditionalGeneration(config).save_pretrained("t5")
    settings = SMALL | {"max_steps": 2, "lora_rank": 2, "max_length": 30}
    train("multitask", demo("synthesize_complex"), "m", model="t5", **settings)
    write_lines("in.tsv", ["complex", "Łukasz left Győr.", "Ann left."])
    result = succeed("predict", "--model", "m", "--data", "in.tsv", "-o", "p.txt")
    assert "1 of 2 inputs have a character" in result.stderr
    learner = Model("m")._learners["c2s"]
    assert learner._respelled("Ukasz left. Gyr wept.", "Łukasz left, and Győr wept.") == (
        "Łukasz left. Győr wept."
    )


def test_out_of_memory_goes_on_in_smaller_parts_of_the_same_batch(tiny, demo, monkeypatch):
    dataset = demo("synthesize_complex")
    command = ["train", "--recipe", "e2e", "--data", dataset, "--model", tiny / "bart"]
    command += ["--max-steps", 8, *SMALL_FLAGS, "--set=eval_steps=2", "--set=eval_examples=0"]
    command += ["--set=precision=fp32", "--learning-rate", 1e-3, "--set=adam_epsilon=1e-4"]
    succeed(*command, "-o", "whole")
    fail_at_call(monkeypatch, "loss", 6, torch.OutOfMemoryError())
    assert "--accumulation 2" in run(*command, "-o", "m").stderr
    assert "Resuming" in succeed(*command, "-o", "m", "--accumulation", 3).stderr
    start, whole, parts = (
        load_file(f"{m}/model.safetensors") for m in (tiny / "bart", "whole", "m")
    )
    name = "model.decoder.layers.0.fc1.weight"
    assert (whole[name] - parts[name]).abs().max() < (whole[name] - start[name]).abs().max() / 100
    fail_at_call(monkeypatch, "generate", 1, torch.OutOfMemoryError())
    result = run("predict", "--model", "m", "--data", dataset, "-o", "p.txt")
    assert result.exit_code == 1 and "--batch-size under 32" in result.stderr


@pytest.mark.parametrize(("warmup", "steps"), [(0, 2), (0.5, 11)])
def test_no_early_stop_during_the_warm_up(warmup, steps, tiny, demo):
    settings = EXACT | {"learning_rate": 1e-30, "eval_steps": 1, "patience": 1, "max_steps": 20}
    dataset, start = demo("synthesize_complex"), str(tiny / "bart")
    record = train("e2e", dataset, "m", model=start, warmup=warmup, **settings)
    assert record["results"][""]["steps"] == steps


def test_the_rate_can_stay_constant():
    recipe = load_recipe("e2e", {"schedule": "constant"})
    assert loop._arguments(recipe, 9, Path("w"), False).lr_scheduler_type == "constant_with_warmup"


def test_a_model_has_its_card_on_disk_and_keeps_its_own_labels(tiny, demo, monkeypatch):
    dataset, settings = demo("augment_discofuse"), SMALL | {"max_steps": 1}
    edited = ("", "and", "but")
    with monkeypatch.context() as patch:
        patch.setattr("discosplit.training.stages.connective_labels", lambda: edited)
        train("aux-bert", dataset, "m", model=str(tiny / "bert"), **settings)
    assert connective_labels() != edited
    assert Model("m")._learners["fuse"].model.discourse_heads.connectives.out_features == 3
    further = train("aux-bert", dataset, "n", model="m", **settings)
    assert further["recipe"]["connective_labels"] == list(edited)

    assert card_metadata(Path("m/README.md").read_bytes())["license"] == "other"
    Path("m/README.md").unlink()
    succeed("publish", "m", "someone/m", "--dry-run")
    assert "Trained with discosplit" in Path("m/README.md").read_text()


@pytest.mark.parametrize("has_tokens", [True, False])
def test_a_resumed_run_keeps_the_tokens_of_its_checkpoint(has_tokens, tiny, demo, monkeypatch):
    settings = EXACT | {"max_steps": 4, "eval_steps": 2, "eval_examples": 0}
    arguments = "parser-pipeline", demo("synthesize_complex"), "m"
    with monkeypatch.context() as patch:
        if not has_tokens:
            patch.setattr(loop.tree_tokens, "add_relation_tokens", lambda *_: None)
        fail_at_call(patch, "loss", 4, KeyboardInterrupt())
        with pytest.raises(KeyboardInterrupt):
            train(*arguments, model=str(tiny / "bart"), **settings)
    train(*arguments, model=str(tiny / "bart"), **settings)
    tokenizer = transformers.AutoTokenizer.from_pretrained("m/t2s")
    assert ("CONTINGENCY:CAUSE" in tokenizer.get_added_vocab()) == has_tokens
    assert read_record(Path("m"))["results"]["t2s"]["examples"] <= 8


@pytest.mark.parametrize("model", ["bart", "chat"])
def test_bad_beams_that_end_early_do_not_cut_off_the_best(model, tiny):
    learner = open_learner(str(tiny / model), load_recipe("e2e", SMALL))
    word, steps = learner.tokenizer.convert_tokens_to_ids("x"), []

    def ten_words_or_a_poor_end(layer, inputs, logits):
        steps.append(None)
        scripted = torch.zeros_like(logits)
        scripted[..., word] = 20 * (len(steps) <= 10)
        scripted[..., learner.tokenizer.eos_token_id] = 15
        return scripted

    learner.model.get_output_embeddings().register_forward_hook(ten_words_or_a_poor_end)
    batch = learner.encode([{"source": "It rained."}])
    assert learner.generate(["It rained."], batch, 2) == ["x" * 10]
