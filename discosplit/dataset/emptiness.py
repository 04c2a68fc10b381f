"""Why a run gave no row, and whether that shows an input that was not understood."""

from discosplit.dataset.manifest import Manifest
from discosplit.io.files import suffix_of

_MISREADINGS = {
    "not_a_split": "no row holds one sentence and then two. Are the two sides swapped?",
    "not_english": "it does not read as English, the only language that the rules know.",
    "wrongly_decoded_text": "its letters are garbled. Check --encoding.",
    "undecodable_text": "some of its letters were lost when it was saved.",
    "debris_in_text": "its sentences hold markup, links or run-together words. Give plain text.",
    "not_a_whole_sentence": "its sentences lack their capitals or their full stops.",
    "unsure_boundary": "it does not show where its sentences end. Has it lost its capitals?",
    "sentence_too_long": "its sentences are over the limit of 2,000 characters.",
    "tree_tag_in_text": "it holds trees where sentences belong.",
}
# In a crawl, a page with any of the faults above is routine, and the file itself was read rightly.
_OF_CRAWLS = {"not_html": "it holds no web page."}


def drops(manifest: Manifest) -> str:
    """Of the input's rows, or if none was dropped, of what was found in them."""
    ledgers = (manifest.counts, *manifest.derived_counts.values())
    rejected = next((counts.rejected for counts in ledgers if counts.rejected), {})
    return ", ".join(f"{count:,} by {reason}" for reason, count in rejected.items()) or "none"


def misreading(manifest: Manifest) -> str:
    """A message, if no row was kept and most of the input was set aside for one such cause."""
    is_crawl = all(suffix_of(file["name"]) in (".warc", ".wet") for file in manifest.inputs)
    causes, rejected = _OF_CRAWLS if is_crawl else _MISREADINGS, manifest.counts.rejected
    reasons = [reason for reason in rejected if reason in causes]  # the commonest first
    if manifest.shards or 2 * sum(rejected[reason] for reason in reasons) <= manifest.counts.read:
        return ""
    return f"The input gives no row: {causes[reasons[0]]}\nDropped: {drops(manifest)}."
