"""Running the examples of a splitting rule file."""

from collections.abc import Iterator

from discosplit.cutter.cut import cut, trees_of
from discosplit.cutter.pairs.fusing import Fuser
from discosplit.cutter.pairs.reading import read_pairs
from discosplit.cutter.parse import model
from discosplit.cutter.rules.lexicon import Lexicon
from discosplit.text.sentences import split_sentences


def _fusions_of(text: str, lexicon: Lexicon) -> dict[str, str]:
    first, *rest = split_sentences(text, lexicon)
    [pair] = read_pairs([(first, " ".join(rest))], lexicon)
    if isinstance(pair, str) or Fuser(pair).refusal():
        return {}
    return {fusion.text: fusion.rule.id for fusion in reversed(list(Fuser(pair).fusions()))}


def failures(lexicon: Lexicon) -> Iterator[str]:
    """`gives` must come from the example's own rule, and `never` from no rule at all.

    The examples test the rules, so the judge refuses nothing here.
    """
    docs = model.parse((example.text for _, _, example in lexicon.examples), lexicon.model)
    for (file, rule, example), doc in zip(lexicon.examples, docs, strict=True):
        taken, refusals = cut(doc, lexicon, 0, count=None)
        where = f"{file}: rule {rule}: {example.text!r}"
        made = {text: one.rule.id for one in taken for text in one.references()}
        if any(one.id == rule for one in lexicon.fusions):
            made = _fusions_of(example.text, lexicon)
        elif not next(one for one in lexicon.rules if one.id == rule).rewrites:
            made = {str(tree): rule for _, tree, _ in trees_of(doc, lexicon, 0)}
        for text in example.gives:
            if made.get(text) != rule:
                found = [f"{maker} gives {other!r}" for other, maker in made.items()][:3]
                yield "\n    ".join([where, f"should give {text!r}", *found, *map(str, refusals)])
        reasons = [one.reason for one in refusals if one.rule == rule]
        if example.refused_by and not any(
            example.refused_by in one.split(" and ") for one in reasons
        ):
            yield "\n    ".join(
                [where, f"should be refused by {example.refused_by}", *map(str, refusals)]
            )
        for text in made if example.whole else example.never:
            if text in made:
                yield f"{where}\n    must never give {text!r}, but rule {made[text]} does"
