"""Trains the reparser on the parses of en_core_web_trf, and writes its files into the package.

    python benchmarks/train_reparser.py DATA_FOLDER SCRATCH_FOLDER

It needs the `trf` and `dev` extras, and about an hour on two cores. It learns only from the
documents of the corpus's `train` part. The teacher's parses stay in the scratch folder, so a second
run skips that half. After each epoch it prints how often it agrees with the teacher on `dev`.
"""

import argparse
import json
import random
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import cut_corpus
import numpy as np
import spacy
import torch
from reparser_network import Network, export
from spacy.tokens import Doc, DocBin
from torch import Tensor
from torch.nn.functional import nll_loss
from torch.nn.utils.rnn import pad_sequence

from discosplit.cutter.parse import model, reparser

CHUNK, DEV_SENTENCES = 600, 1200
EPOCHS, BATCH_WORDS, LEARNING_RATE = 5, 600, 3e-3
# The rules turn on these arcs, so they count more.
CLAUSAL = {"ROOT", "conj", "cc", "advcl", "relcl", "acl", "appos", "ccomp", "mark", "nsubj"}
UNKNOWN = -100  # which the loss leaves out
Example = tuple[Tensor, Tensor, Tensor]  # pieces, words, and each word's right answers


@cache
def teacher() -> spacy.Language:
    return spacy.load(model.ensure_model("en_core_web_trf"), exclude=["lemmatizer"])


def taught(texts: list[str], part: str, scratch: Path) -> Iterator[Doc]:
    vocab = spacy.blank("en").vocab
    for at in range(0, len(texts), CHUNK):
        path = scratch / f"{part}-{at:05d}.spacy"
        if not path.exists():
            docs = list(map(teacher().make_doc, sorted(texts[at : at + CHUNK], key=len)))
            for token in (token for doc in docs for token in doc[1:]):
                token.is_sent_start = False
            DocBin(docs=teacher().pipe(docs, batch_size=12)).to_disk(path)
        yield from DocBin().from_disk(path).get_docs(vocab)


def examples(right: list[Doc], inputs: reparser.Inputs) -> Iterator[Example]:
    for doc, own in zip(model.spacy_parse(one.text for one in right), right, strict=True):
        if len(doc) == len(own) <= reparser.MOST_TOKENS:
            pieces, words = (torch.from_numpy(one[0]) for one in inputs(doc).values())
            answers = [
                (
                    one.head.i,
                    inputs.labels.index(one.dep_),
                    inputs.tags.index(one.tag_),
                    int(one.ent_type_ == "PERSON") if one.ent_iob else UNKNOWN,
                )
                for one in own
            ]
            yield pieces, words, torch.tensor(answers)


def batches(rows: list[Example]) -> list[Example]:
    by_length, found = defaultdict(list), []
    for row in random.sample(rows, len(rows)):
        by_length[len(row[1])].append(row)
    for length, own in by_length.items():
        own.sort(key=lambda row: len(row[0]) + 4 * random.random())  # little padding
        for at in range(0, len(own), size := BATCH_WORDS // length):
            columns = zip(*own[at : at + size], strict=True)
            found.append(tuple(pad_sequence(one, batch_first=True) for one in columns))
    return random.sample(found, len(found))


def loss_of(network: Network, batch: Example, weights: Tensor) -> Tensor:
    pieces, words, answers = batch
    heads, labels, tags, people = (
        nll_loss(scores.transpose(1, 2), right, reduction="none")
        for scores, right in zip(
            network(pieces, words, answers[:, :, 0]), answers.unbind(2), strict=True
        )
    )
    return (((heads + labels) * weights[answers[:, :, 1]] + tags + 3 * people).sum()) / BATCH_WORDS


@torch.no_grad()
def agreement(network: Network, rows: list[Example], inputs: reparser.Inputs) -> dict[str, float]:
    """With the teacher: the share of tags, of labelled arcs, and of clausal ones among those."""
    network.eval()
    ours, spacys = [], []
    for pieces, words, answers in rows:
        heads, labels, tags, _ = (one[0].argmax(-1) for one in network(pieces[None], words[None]))
        answers = answers[:, :3]
        ours.append(torch.stack([heads, labels[range(len(heads)), heads], tags], 1) == answers)
        offsets = torch.tensor([0, 1 + len(inputs.tags), 1])
        spacys.append(words[:, [5, 4, 3]] - offsets == answers)
    is_clausal = np.array([inputs.labels[n] in CLAUSAL for row in rows for n in row[2][:, 1]])
    found = {}
    for name, agreed in (("ours", torch.cat(ours).numpy()), ("spacy", torch.cat(spacys).numpy())):
        arcs = agreed[:, :2].all(1)
        shares = {"tags": agreed[:, 2], "arcs": arcs, "clausal": arcs[is_clausal]}
        found |= {f"{name}_{key}": round(one.mean(), 4) for key, one in shares.items()}
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("scratch", type=Path)
    args = parser.parse_args()
    args.scratch.mkdir(parents=True, exist_ok=True)
    random.seed(0)
    torch.manual_seed(0)
    known = json.loads((model.ensure_model() / "meta.json").read_text("utf-8"))["labels"]
    names = {"tags": known["tagger"], "labels": known["parser"]}
    encoder = model.ensure_model(model.ENCODER)
    inputs = reparser.Inputs(encoder, **names)
    texts = {
        "train": cut_corpus.reparser_texts(args.data),
        "dev": [one.text for one in cut_corpus.load(args.data, "dev")][:DEV_SENTENCES],
    }
    train, dev = (
        list(examples(list(taught(own, part, args.scratch)), inputs)) for part, own in texts.items()
    )
    network = Network(encoder, len(inputs.tags), len(inputs.labels))
    weights = torch.tensor([1.0 + (name in CLAUSAL) for name in inputs.labels])
    new = [one for name, one in network.named_parameters() if not name.startswith("encoder")]
    groups = [{"params": new}, {"params": network.encoder.parameters()}]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer,
        [LEARNING_RATE, LEARNING_RATE / 2],
        total_steps=EPOCHS * len(batches(train)),
        pct_start=0.04,
        anneal_strategy="linear",
        cycle_momentum=False,
    )
    for epoch in range(1, EPOCHS + 1):
        network.train()
        for batch in batches(train):
            loss_of(network, batch, weights).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 2)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
        print(json.dumps({"epoch": epoch} | agreement(network, dev, inputs)), flush=True)
        torch.save(network.state_dict(), args.scratch / "network.pt")
        example = {"pieces": dev[0][0][None].numpy(), "words": dev[0][1][None].numpy()}
        export(network, example, names, reparser.NETWORK)


if __name__ == "__main__":
    main()
