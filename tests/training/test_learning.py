"""What the models learn, and what they are fed."""

from pathlib import Path

import pytest
import torch
import transformers
from models import SMALL, SMALL_FLAGS, predictions
from support import (
    DEMO,
    HEADER,
    fusion_lines,
    read_jsonl,
    refuse,
    rows,
    succeed,
    write_lines,
)

from discosplit import DiscosplitError
from discosplit.dataset.folder import Dataset
from discosplit.dataset.trained import read_record
from discosplit.fusion.example import DISCOURSE_TYPES
from discosplit.training import Model, data, surface, train
from discosplit.training.heads import head_labels
from discosplit.training.losses import IGNORED
from discosplit.training.recipe import SHIPPED, load_recipe

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("recipe", SHIPPED)
def test_every_recipe_trains_saves_reloads_and_predicts(recipe, tiny, demo):
    fusion = load_recipe(recipe, {}).task == "fusion"
    dataset = demo("augment_discofuse" if fusion else "synthesize_complex")
    succeed(
        "train",
        "--recipe",
        recipe,
        "--data",
        dataset,
        "-o",
        "m",
        "--model",
        tiny / ("bert" if fusion else "bart"),
        "--max-steps",
        2,
        *SMALL_FLAGS,
    )
    record = read_record(Path("m"))
    assert all(
        result["steps"] == 2 and result["validation_loss"] > 0
        for result in record["results"].values()
    )
    assert all(
        found[0]["fingerprint"] == Dataset.open(dataset).fingerprint
        for found in record["data"].values()
    )
    assert list(Path("m/logs").rglob("events.*")) and not Path("m/checkpoints").exists()
    assert len(predictions("m", dataset)) == (4 if fusion else 2)
    succeed(
        "evaluate", "fusion" if fusion else "split", "--data", dataset, "--predictions", "p.txt"
    )


@pytest.mark.parametrize(
    ("recipe", "model"),
    [("aux-bert", "bert"), ("aux-bert", "bart"), ("transformer", "bert"), ("lasertagger", "bert")],
)
def test_fusion_models_learn_a_handful_by_heart(recipe, model, tiny, handful):
    train(recipe, "data", "m", model=str(tiny / model), max_steps=250, learning_rate=3e-3, **SMALL)
    assert predictions("m", "data") == [row["target"] for row in handful]
    if model == "bert":
        fused = succeed("fuse", "--model", "m", "The road was icy.", "The bus left on time.").stdout
        assert fused == "The road was icy, but the bus left on time.\n"
    if recipe != "aux-bert":
        return
    assert transformers.AutoModelForSeq2SeqLM.from_pretrained("m").can_generate()
    learner = Model("m")._learners["fuse"]
    batch = learner.encode(
        [{"source": f"{row['sentence1']} {row['sentence2']}"} for row in handful]
    )
    with torch.no_grad():
        states = learner.model.get_encoder()(batch["input_ids"], batch["attention_mask"])[0]
        types, connectives = (logits.argmax(1) for logits in learner.model.discourse_heads(states))
    assert [DISCOURSE_TYPES[n] for n in types] == [row["discourse_type"] for row in handful]
    assert [learner.recipe.connective_labels[n] for n in connectives] == [
        row["connective"] for row in handful
    ]
    predictions("m", "data", "--reference-probabilities")
    assert all(0.3 < row["mass"] <= 1 and row["entropy"] < 0.7 for row in read_jsonl("p.txt"))


@pytest.mark.parametrize("recipe", ["pipeline", "multitask"])
def test_splitting_models_learn_a_handful_by_heart(recipe, tiny):
    write_lines("train.tsv", (DEMO / "synthesize_complex/train.tsv").read_text().splitlines()[:3])
    succeed("synthesize-complex", "-i", "train.tsv", "-o", "data", "-q")
    triples = rows("data", "triples")
    train(
        recipe,
        "data",
        "m",
        model=str(tiny / "bart"),
        max_steps=500 if recipe == "multitask" else 250,
        learning_rate=3e-3,
        **SMALL | {"batch_size": 6},
    )
    for flags, column in (([], "simple"), (["--through-tree"], "simple"), (["--trees"], "tree")):
        assert predictions("m", "data", "--split", "train", *flags) == [
            row[column] for row in triples
        ]
    assert (
        succeed("split", "--model", "m", triples[0]["complex"]).stdout.strip()
        == triples[0]["simple"]
    )
    assert "cannot fuse" in refuse("fuse", "--model", "m", "One.", "Two.")


def test_stages_take_their_own_data_or_a_checkpoint_and_models_publish(tiny, demo, hub):
    common = ["--max-steps", 1, *SMALL_FLAGS, "--recipe", "pipeline"]
    synthetic = demo("synthesize_complex")
    succeed(
        "train",
        *common,
        "--model",
        tiny / "bart",
        "--data",
        synthetic,
        demo("extract_splits"),
        "--t2s-data",
        synthetic,
        "-o",
        "one",
    )
    succeed(
        "train",
        *common,
        "--model",
        "one",
        "--data",
        demo("build_trees"),
        "--t2s-checkpoint",
        "one",
        "-o",
        "two",
    )
    one, two = read_record(Path("one")), read_record(Path("two"))
    assert [len(one["data"][stage]) for stage in ("c2t", "t2s")] == [2, 1]
    assert [
        one["files"][f"{s}/model.safetensors"] == two["files"][f"{s}/model.safetensors"]
        for s in ("c2t", "t2s")
    ] == [False, True]
    succeed("publish", "one", "someone/splitter")
    uploaded = hub.repos["someone/splitter"]
    assert uploaded.keys() == {*one["files"], "README.md", "discosplit.json"}
    assert not any(str(tiny).encode() in content for content in uploaded.values())


def test_only_the_top_layers_train_and_long_examples_are_counted(tiny, demo):
    settings = SMALL | {"trained_encoder_layers": 1, "max_steps": 5, "warmup": 0}
    arguments, start = ("aux-bert", demo("augment_discofuse"), "m"), str(tiny / "bert")
    with pytest.raises(DiscosplitError, match="max_length=8"):
        train(*arguments, model=start, **settings | {"max_length": 4})
    record = train(*arguments, model=start, overwrite=True, **settings | {"max_length": 16})
    assert 0 < record["results"][""]["truncated"] < record["results"][""]["examples"]
    before = transformers.BertModel.from_pretrained(tiny / "bert").encoder.layer
    after = transformers.EncoderDecoderModel.from_pretrained("m").encoder.encoder.layer
    assert [
        torch.equal(a.output.dense.weight, b.output.dense.weight)
        for a, b in zip(before, after, strict=True)
    ] == [True, False]
    assert str(tiny) not in Path("m/config.json").read_text()


def test_a_relation_is_one_token_that_starts_near_its_adverbials(tiny, demo):
    settings = SMALL | {"max_steps": 1, "learning_rate": 1e-9}
    train("parser-pipeline", demo("synthesize_complex"), "m", model=str(tiny / "bart"), **settings)
    learner = Model("m")._learners["t2s"]
    embeddings = learner.model.get_input_embeddings().weight
    (alternative,), (cause,), (*_, instead) = learner.tokenizer(
        ["EXPANSION:ALTERNATIVE", "CONTINGENCY:CAUSE", " instead"], add_special_tokens=False
    ).input_ids
    own, other = torch.cosine_similarity(embeddings[[alternative, cause]], embeddings[[instead]])
    assert own > other + 0.2


def test_labels_outside_the_71_classes():
    recipe = load_recipe("aux-bert", {})
    rows = [{"discourse_type": "PAIR_CONN", "connective": label} for label in ("thus", "even so ,")]
    near, unknown = head_labels(rows, recipe)["connectives"]
    assert len(recipe.connective_classes) == 71
    assert recipe.connective_classes[near] == "thus ," and unknown == IGNORED


def test_an_epoch_holds_each_row_once_in_batches_of_like_length(monkeypatch):
    write_lines("train.tsv", [HEADER, *fusion_lines(1003)])
    monkeypatch.setattr("discosplit.beam_pipelines.augment_discofuse.UNIT_BYTES", 20_000)
    monkeypatch.setattr(data, "_WINDOW_ROWS", 300)
    succeed("augment-discofuse", "-i", "train.tsv", "-o", "out", "-q", "--workers", 1)
    groups = data.find_groups([Dataset.open("out")], load_recipe("bert", {}), ["fuse"], "train")
    batches = data.Batches(groups, 10, seed=0)
    epochs = [[batches[epoch * 101 + n] for n in range(101)] for epoch in range(2)]
    for epoch in epochs:
        assert sorted(row["target"] for batch in epoch for row in batch) == sorted(
            r["target"] for r in rows("out", "multi_ref")
        )
    assert epochs[0] != epochs[1] and data.Batches(groups, 10, seed=0)[150] == epochs[1][49]
    padded = sum(len(batch) * max(len(row["source"]) for row in batch) for batch in epochs[0])
    assert padded < 1.08 * sum(len(row["source"]) for batch in epochs[0] for row in batch)


def test_ordinary_text_in_and_out():
    source = 'Zoë won\'t pay $3.50 for "well-made" tea. The U.S. price is lower.'
    assert (
        surface.as_discofuse(source)
        == "Zoë wo n't pay $ 3.50 for `` well - made '' tea . The U.S. price is lower ."
    )
    output = (
        "zoe wo n ' t pay $ 3 . 50 for ` ` well - made ' ' tea , but the u . s . price is lower ."
    )
    assert (
        surface.restored(output, source)
        == 'Zoë won\'t pay $3.50 for "well-made" tea, but the U.S. price is lower.'
    )
