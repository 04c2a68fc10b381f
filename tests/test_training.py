import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import tokenizers
import torch
import transformers
from support import (
    DEMO,
    HEADER,
    free_port,
    fusion_lines,
    read_jsonl,
    refuse,
    rows,
    succeed,
    wait_until,
    write_lines,
)

from discosplit import storage
from discosplit.beam_pipelines.augment_discofuse import AugmentJob
from discosplit.dataset.folder import Dataset
from discosplit.fusion.example import DISCOURSE_TYPES
from discosplit.trained import read_record
from discosplit.training import Model, data, output, surface, train
from discosplit.training.recipe import SHIPPED, load_recipe
from discosplit.training.seq2seq import IGNORED, connective_class, connective_classes

SMALL = {
    "batch_size": 4,
    "decoder_layers": 1,
    "encoder_layers": 1,
    "hidden_size": 64,
    "max_length": 80,
    "beams": 2,
}
SMALL_FLAGS = [f"--set={name}={value}" for name, value in SMALL.items()]


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    """A BERT and a BART with random weights, and vocabularies of the demos' words."""
    root = tmp_path_factory.mktemp("tiny")
    texts = [path.read_text() for path in sorted(DEMO.glob("*/*"))]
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


@pytest.fixture
def handful():
    lines = list(fusion_lines(20))
    chosen = [lines[n].replace(f" n{n} ", " ") for n in (0, 6, 12, 15)]
    for split in ("train", "test"):
        write_lines(f"in/{split}.tsv", [HEADER, *chosen])
    succeed("augment-discofuse", "-i", "in", "-o", "data", "-q")
    return rows("data", "multi_ref", "test")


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
    assert [connective_classes()[n] for n in connectives] == [row["connective"] for row in handful]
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


def test_only_the_top_layers_train_and_truncation_is_counted(tiny, demo):
    settings = SMALL | {"max_length": 8, "trained_encoder_layers": 1, "max_steps": 2, "warmup": 0}
    record = train(
        "aug-aux-bert", demo("augment_discofuse"), "m", model=str(tiny / "bert"), **settings
    )
    assert record["results"][""]["truncated"] == record["results"][""]["examples"] == 8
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
    assert len(connective_classes()) == 71
    assert (
        connective_classes()[connective_class("thus")] == "thus ,"
        and connective_class("even so ,") == IGNORED
    )


def test_an_epoch_holds_each_row_once_in_batches_of_like_length(monkeypatch):
    write_lines("train.tsv", [HEADER, *fusion_lines(1003)])
    monkeypatch.setattr(AugmentJob, "unit_bytes", 20_000)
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


def test_a_killed_run_resumes_to_the_same_weights(tiny, demo):
    command = [
        "train",
        "--recipe",
        "e2e",
        "--data",
        demo("synthesize_complex"),
        "--model",
        tiny / "bart",
        "--max-steps",
        120,
        *SMALL_FLAGS,
        "--set=eval_steps=20",
        "--set=patience=9",
    ]
    process = subprocess.Popen(
        [sys.executable, "-m", "discosplit", *map(str, command), "-o", "killed", "-q"]
    )
    wait_until(Path("killed/checkpoints/model/checkpoint-40").exists, 120)
    process.kill()
    assert process.wait() == -signal.SIGKILL
    assert "other settings (seed)" in refuse(*command, "-o", "killed", "--seed", 5)
    assert "Resuming" in succeed(*command, "-o", "killed").stderr
    succeed(*command, "-o", "whole")
    assert (
        len({read_record(Path(name))["files"]["model.safetensors"] for name in ("killed", "whole")})
        == 1
    )


def test_two_processes_under_torchrun(tiny, demo):
    torchrun = [
        sys.executable,
        "-m",
        "torch.distributed.run",
        "--nproc-per-node=2",
        "--master-addr=127.0.0.1",
        f"--master-port={free_port()}",
    ]
    command = [
        "train",
        "--recipe",
        "aux-bert",
        "--data",
        demo("augment_discofuse"),
        "--model",
        tiny / "bert",
        "--epochs",
        2,
        *SMALL_FLAGS,
        "-o",
        "m",
    ]
    subprocess.run(
        [*torchrun, "-m", "discosplit", *map(str, command)],
        check=True,
        env=os.environ | {"GLOO_SOCKET_IFNAME": "lo"},
        timeout=300,
    )
    result = json.loads(Path("m/discosplit.json").read_text())["results"][""]
    assert (result["steps"], result["examples"]) == (10, 40)


def test_several_gpus_without_torchrun_lose_no_batch(tiny, demo, monkeypatch):
    command = ["train", "--recipe", "e2e", "--data", demo("synthesize_complex"), "--epochs", 1]
    command += ["--model", tiny / "bart", *SMALL_FLAGS]
    succeed(*command, "-o", "one")
    set_up = transformers.TrainingArguments.__post_init__

    def with_four_gpus(arguments):
        set_up(arguments)
        arguments._n_gpu = 4

    monkeypatch.setattr(transformers.TrainingArguments, "__post_init__", with_four_gpus)
    assert "torchrun" in succeed(*command, "-o", "four").stderr
    assert read_record(Path("four"))["files"] == read_record(Path("one"))["files"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--recipe", "e3e"], "Did you mean 'e2e'"),
        (["--recipe", "e2e"], "needs a train split of `triples`"),
        (["--recipe", "bert", "--set", "beam=2"], "Did you mean 'beams'"),
        (["--recipe", "bert", "--epochs", 0], "greater than 0"),
        (["--recipe", "bert", "--t2s-checkpoint", "x"], "no stage t2s"),
    ],
)
def test_wrong_usage(flags, cause, demo):
    assert cause in refuse("train", "--data", demo("augment_discofuse"), "-o", "m", *flags)
    assert not Path("m").exists()


def test_a_run_that_saved_nothing_is_no_obstacle_and_inputs_are_never_overwritten(tiny, demo):
    dataset = demo("augment_discofuse")
    command = ["train", "--recipe", "bert", "--data", dataset, "--max-steps", 1, "-o", "m"]
    command += [*SMALL_FLAGS, "--set=precision=fp32", "--model"]
    assert "Check the spelling" in refuse(*command, tiny)
    assert "float32" in succeed(*command, tiny / "bert").stderr
    assert "a finished model" in refuse(*command, tiny / "bert")
    assert "a model, not a dataset" in refuse("inspect", "m")
    assert "empty" in refuse("fuse", "--model", "m", " ", "The bus left.")
    write_lines("in.tsv", ["sentence1\tsentence2", "It rained .\tWe left ."])
    for path in ("./in.tsv", "m/config.json"):
        assert "is an input" in refuse("predict", "--model", "m", "--data", "in.tsv", "-o", path)
    assert len(predictions("m", "in.tsv")) == 1


def test_a_run_that_an_earlier_release_began_still_resumes():
    recipe = load_recipe("e2e", {}).model_dump()
    old = {name: value for name, value in recipe.items() if name != "precision"}
    with output.claimed(Path("m"), {"recipe": old, "data": {}}, overwrite=False):
        kept = write_lines("m/checkpoints/model/checkpoint-1/trainer_state.json", ["{}"])
    with output.claimed(Path("m"), {"recipe": recipe, "data": {}}, overwrite=False):
        assert kept.exists()


def test_a_live_run_and_its_checkpoints_are_safe_from_another(tiny, demo):
    command = ["train", "--recipe", "e2e", "--data", demo("synthesize_complex"), "-o", "m"]
    command += ["--overwrite", "--model"]
    with output.claimed(Path("m"), {}, overwrite=False):
        assert "another run" in refuse(*command, tiny / "bart")
    assert "would be deleted" in refuse(*command, "m/checkpoints/model/checkpoint-2")


@pytest.mark.parametrize("renames", range(1, 5))
def test_a_commit_that_was_cut_short_is_completed(renames, monkeypatch):
    for name in ("unfinished.json", "checkpoints/finished/a", "checkpoints/finished/b"):
        write_lines(f"m/{name}", [name])
    rename, done = storage.rename, []

    def rename_and_die(source, target):
        rename(source, target)
        done.append(target)
        if len(done) == renames:
            raise KeyboardInterrupt

    monkeypatch.setattr(storage, "rename", rename_and_die)
    with pytest.raises(KeyboardInterrupt):
        output.commit(Path("m"), {"format_version": 1})
    output.commit(Path("m"), {"format_version": 1})
    assert list(read_record(Path("m"))["files"]) == ["a", "b"]
    assert storage.list_files("m") == ["a", "b", "discosplit.json"]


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
