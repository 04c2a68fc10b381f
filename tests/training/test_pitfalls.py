"""What goes wrong on clusters, with other people's checkpoints, and in long runs."""

import math
import shutil
from pathlib import Path

import pytest
import torch
import transformers
from models import SMALL, SMALL_FLAGS, fail_at_call, predictions
from safetensors.torch import load_file
from support import refuse, run, succeed

from discosplit.fusion.labels import connective_labels
from discosplit.present.hub_limits import card_metadata
from discosplit.training import Model, loop, train
from discosplit.training.checkpoint import open_learner
from discosplit.training.recipe import load_recipe
from discosplit.training.seq2seq import Seq2Seq
from discosplit.training.trainer import Trainer

pytestmark = pytest.mark.slow
EXACT = SMALL | {"precision": "fp32", "learning_rate": 1e-3}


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


def writes(model, monkeypatch, text, ends=True):
    """Makes the model write `text`, whatever it is given."""
    learner = model._learners["c2s"]
    tokens = learner.tokenizer.encode(text, add_special_tokens=False)
    tokens += [learner.tokenizer.eos_token_id] * ends

    def generate(input_ids, **_):
        start = input_ids[:, :1] * 0 if isinstance(learner, Seq2Seq) else input_ids
        return torch.cat([start, torch.tensor([tokens] * len(input_ids))], 1)

    monkeypatch.setattr(learner.model, "generate", generate)


def test_letters_that_t5_lacks_are_put_back_or_the_sentence_stays_whole(tiny, monkeypatch):
    model = Model(tiny / "t5")
    writes(model, monkeypatch, "Ukasz left. Gyr wept.")
    assert model.split("Łukasz left, and Győr wept.") == "Łukasz left. Győr wept."
    assert model.split("Łukasz left 東京, and Győr wept.") == "Łukasz left 東京, and Győr wept."


@pytest.mark.parametrize("name", ["t5", "bart", "chat", "llama"])
def test_prediction_loses_no_text_to_the_length_limit(name, tiny, monkeypatch):
    model = Model(tiny / name, prompt="Cut this in two. " * 60 + "{text}")
    short, long, split = "It rained, so we left.", "It rained, " * 300, "It rained. We left."
    writes(model, monkeypatch, split)
    assert model.predict([short, long]) == [split, long]
    writes(model, monkeypatch, "It rained. We", ends=False)
    assert model.predict([short]) == [short]
    assert model.fuse("It rained.", "We left.") == "It rained. We left."


@pytest.mark.parametrize("name", ["bart", "chat"])
def test_an_example_that_is_too_long_teaches_nothing(name, tiny):
    learner = open_learner(str(tiny / name), load_recipe("e2e", SMALL))
    trainer = Trainer(learner, args=transformers.TrainingArguments("w", use_cpu=True))
    short, long = ({"source": "It rained.", "target": "It rained. " * n} for n in (1, 99))
    alone, mixed, nothing = (
        learner.loss(learner.model.eval(), trainer.data_collator([rows])).item()
        for rows in ([short], [short, long], [long])
    )
    assert mixed == pytest.approx(alone) and nothing == 0


def test_a_reference_that_is_too_long_has_no_probability(tiny):
    references = [["It rained."], ["It rained.", "It rained. " * 300], ["It rained. " * 300]]
    alone, mixed, nothing = Model(tiny / "bart").reference_probabilities(["A."] * 3, references)
    assert mixed == pytest.approx(alone) and nothing == {"mass": 0, "entropy": 0}


@pytest.mark.parametrize("fault", ["training loss", "validation loss", "largest weight"])
def test_a_loss_that_is_not_finite_stops_training(fault, tiny, demo, monkeypatch):
    loss, calls = Seq2Seq.loss, []

    def overflowing(learner, model, batch):
        value = loss(learner, model, batch)
        calls.append(model.training)
        if fault == "largest weight" and len(calls) == 2:
            value.register_hook(lambda gradient: gradient * math.nan)
        is_second = calls.count(fault == "training loss") == 2 and fault != "largest weight"
        return value * math.inf if is_second else value

    monkeypatch.setattr(Seq2Seq, "loss", overflowing)
    command = ["train", "--recipe", "e2e", "--data", demo("synthesize_complex"), "-o", "m"]
    command += ["--model", tiny / "bart", "--max-steps", 2, "--batch-size", 1]
    command += [f"--set=eval_examples={9 * (fault == 'validation loss')}"]
    message = refuse(*command, code=1)
    assert f"The {fault} is " in message and "at step 2" in message and "--learning-rate" in message
    assert "not a finished" in refuse("split", "--model", "m", "It rained.")
    assert not Path("m/checkpoints/finished").exists() and not list(Path("m").glob("*.safetensors"))


def test_out_of_memory_goes_on_in_smaller_parts_of_the_same_batch(tiny, demo, monkeypatch):
    dataset = demo("synthesize_complex")
    command = ["train", "--recipe", "e2e", "--data", dataset, "--model", tiny / "bart"]
    command += ["--max-steps", 8, *SMALL_FLAGS, "--set=eval_steps=2", "--set=eval_examples=0"]
    command += ["--set=precision=fp32", "--learning-rate", 1e-3, "--set=adam_epsilon=1e-4"]
    succeed(*command, "-o", "whole")
    fail_at_call(monkeypatch, Seq2Seq, "loss", 6, torch.OutOfMemoryError())
    assert "--accumulation 2" in run(*command, "-o", "m").stderr
    assert "Resuming" in succeed(*command, "-o", "m", "--accumulation", 3).stderr
    start, whole, parts = (
        load_file(f"{m}/model.safetensors") for m in (tiny / "bart", "whole", "m")
    )
    name = "model.decoder.layers.0.fc1.weight"
    assert (whole[name] - parts[name]).abs().max() < (whole[name] - start[name]).abs().max() / 100
    fail_at_call(monkeypatch, Seq2Seq, "generate", 1, torch.OutOfMemoryError())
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
    arguments = loop._arguments(recipe, 9, Path("w"), False, torch.float32)
    assert arguments.lr_scheduler_type == "constant_with_warmup"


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
    assert "README.md" not in succeed("publish", "m", "someone/m", "--dry-run").stdout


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
