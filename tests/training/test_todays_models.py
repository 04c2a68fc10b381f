"""Decoder-only models, LoRA, prompts and Hub ids."""

import json
from pathlib import Path

import peft
import pytest
import torch
import transformers
from huggingface_hub import constants
from models import SMALL, SMALL_FLAGS, logits, predictions
from support import refuse, rows, succeed, write_lines

from discosplit.dataset.trained import read_record
from discosplit.present.hub_limits import card_metadata
from discosplit.training import Model, train
from discosplit.training.checkpoint import open_learner
from discosplit.training.losses import IGNORED
from discosplit.training.recipe import load_recipe

pytestmark = pytest.mark.slow
BY_HEART = SMALL | {"max_steps": 220, "learning_rate": 5e-3, "precision": "fp32"}


@pytest.fixture
def own_hub(hub, tmp_path, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    template = hub.url + "/{repo_id}/resolve/{revision}/{filename}"
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
    monkeypatch.setattr("transformers.utils.hub._hf_api", None)  # it remembers its endpoint
    return hub


def put_on(hub, name, folder):
    hub.repos[name] = {file.name: file.read_bytes() for file in folder.iterdir()}
    hub.private[name] = False


@pytest.mark.parametrize(("model", "rank"), [("llama", None), ("chat", None), ("chat", 16)])
def test_a_causal_model_learns_a_handful_by_heart(model, rank, tiny, handful):
    train("bert", "data", "m", model=str(tiny / model), lora_rank=rank, **BY_HEART)
    assert predictions("m", "data") == [row["target"] for row in handful]
    assert predictions("m", "data", "--batch-size", 1) == [row["target"] for row in handful]
    masses = map(json.loads, predictions("m", "data", "--reference-probabilities"))
    assert all(0 < row["mass"] <= 1 for row in masses)

    tokenizer = transformers.AutoTokenizer.from_pretrained("m")
    source = f"{handful[0]['sentence1']} {handful[0]['sentence2']}"
    text = read_record(Path("m"))["recipe"]["prompt"].replace("{text}", source)
    asked = f"<s>user: {text}</s><s>assistant: " if model == "chat" else f"{text}\n"
    question = tokenizer(asked, add_special_tokens=model != "chat", return_tensors="pt").input_ids
    question = question if model == "chat" else question[:, :-1]
    loaders = [transformers.AutoModelForCausalLM, *[peft.AutoPeftModelForCausalLM] * bool(rank)]
    for loader in loaders:
        answer = loader.from_pretrained("m").generate(input_ids=question, max_new_tokens=60)
        written = tokenizer.decode(answer[0, question.shape[1] :], skip_special_tokens=True)
        assert written == handful[0]["target"]


def test_only_the_answer_gives_a_loss_and_the_prompt_is_never_cut(tiny):
    recipe = load_recipe("e2e", {"prompt": "Cut {text} in two.", "max_length": 12})
    learner = open_learner(str(tiny / "chat"), recipe)
    batch = learner.encode([{"source": "the road " * 40, "target": "It rained."}])
    labels = batch["labels"][0]
    assert learner.tokenizer.decode(labels[labels != IGNORED]) == "It rained.</s>"
    whole = learner.tokenizer.decode(batch["input_ids"][0])
    assert whole.startswith("<s>user: Cut the road") and batch["truncated"].all()
    assert whole.endswith(" in two.</s><s>assistant: It rained.</s>")


@pytest.mark.parametrize("recipe", ["aux-bert", "pipeline"])
def test_lora_on_an_encoder_decoder_goes_on_from_its_adapter_or_merges_it(recipe, tiny, demo):
    dataset = demo("augment_discofuse" if recipe == "aux-bert" else "synthesize_complex")
    stage = "" if recipe == "aux-bert" else "t2s/"
    settings = SMALL | {"max_steps": 3, "learning_rate": 1e-2, "precision": "fp32"}
    first = train(recipe, dataset, "m", model=str(tiny / "bart"), lora_rank=2, **settings)
    assert f"{stage}adapter_model.safetensors" in first["files"]
    assert f"{stage}model.safetensors" not in first["files"]
    assert transformers.AutoModelForSeq2SeqLM.from_pretrained(f"m/{stage}").can_generate()
    still = settings | {"learning_rate": 1e-12}
    train(recipe, dataset, "again", model="m", lora_rank=2, **still)
    merged = train(recipe, dataset, "merged", model="m", **still)
    assert f"{stage}model.safetensors" in merged["files"]
    mapping = "t2s" if stage else "fuse"
    own, *others = (logits(Model(m)._learners[mapping].model) for m in ("m", "again", "merged"))
    assert all(torch.allclose(own, other, atol=1e-4) for other in others)
    assert "others lack" in succeed("publish", "m", "someone/m", "--dry-run").stderr


def test_an_adapter_publishes_with_its_base_and_runs_from_its_hub_id(tiny, handful, own_hub):
    put_on(own_hub, "someone/base", tiny / "chat")
    command = ["train", "--recipe", "bert", "--data", "data", "--max-steps", 2, *SMALL_FLAGS]
    succeed(*command, "--model", "someone/base", "--set=lora_rank=2", "--license", "mit", "-o", "m")
    succeed("publish", "m", "someone/fuser")
    files = own_hub.repos["someone/fuser"]
    card = card_metadata(files["README.md"])
    assert (card["base_model"], card["license"]) == ("someone/base", "mit")
    assert json.loads(files["adapter_config.json"])["base_model_name_or_path"] == "someone/base"
    assert predictions("someone/fuser", "data") == predictions("m", "data")
    assert "its own prompt" in refuse("fuse", "--model", "m", "--prompt", "{text}", "A.", "B.")


def test_an_adapter_on_one_of_our_models_names_its_hub_id(tiny, handful, own_hub):
    train("bert", "data", "base", model=str(tiny / "bart"), max_steps=1, **SMALL)
    succeed("publish", "base", "someone/base")
    train("bert", "data", "m", model="someone/base", lora_rank=2, max_steps=1, **SMALL)
    assert peft.PeftConfig.from_pretrained("m").base_model_name_or_path == "someone/base"


def test_a_stranger_is_prompted_from_a_template_that_can_be_replaced(tiny, own_hub, monkeypatch):
    put_on(own_hub, "someone/chat", tiny / "chat")
    tokenizer, asked = transformers.AutoTokenizer.from_pretrained(tiny / "chat"), []
    generate = transformers.LlamaForCausalLM.generate

    def recorded(model, input_ids, **settings):
        asked.append(tokenizer.decode(input_ids[0]))
        return generate(model, input_ids=input_ids, **settings | {"max_new_tokens": 2})

    monkeypatch.setattr(transformers.LlamaForCausalLM, "generate", recorded)
    succeed("split", "--model", "someone/chat", "It rained, so we left.")
    assert "Split this" in asked[-1] and "It rained, so we left." in asked[-1]
    Model("someone/chat").fuse("It rained.", "We left.")
    assert "Fuse these" in asked[-1] and "It rained. We left." in asked[-1]
    write_lines("prompt.txt", ["Join {these}: {text}"])
    write_lines("in.tsv", ["sentence1\tsentence2", "It {text} rained.\tWe left."])
    assert len(predictions("someone/chat", "in.tsv", "--prompt", "prompt.txt")) == 1
    assert asked[-1] == "<s>user: Join {these}: It {text} rained. We left.</s><s>assistant: "
    assert "{text}" in refuse("split", "--model", "someone/chat", "--prompt", "Cut.", "A b.")


def test_what_cannot_work_is_refused(tiny, demo):
    command = ["train", "--data", demo("augment_discofuse"), "-o", "m", "--recipe"]
    assert "no encoder" in refuse(*command, "aux-bert", "--model", tiny / "chat")
    assert "LoRA" in refuse(*command, "bert", "--model", tiny / "bert", "--set=lora_rank=2")
    assert "only an encoder" in refuse("split", "--model", tiny / "bert", "It rained.")
    assert "no such folder" in refuse("split", "--model", "./out/none/here", "It rained.")


def test_a_model_of_ordinary_text_is_not_given_tokenised_text(tiny, demo, monkeypatch):
    dataset = demo("generate_discofuse")
    assert not rows(dataset, "multi_ref")[0]["target"].endswith(" .")
    train("bert", dataset, "m", model=str(tiny / "bart"), max_steps=1, **SMALL)
    monkeypatch.setattr(Model, "_generate", lambda _, mapping, sources: [f"{sources[0]}!"])
    assert Model("m").fuse("It won't rain.", "We left.") == "It won't rain. We left.!"
