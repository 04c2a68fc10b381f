import html

import pytest
from markdown_it import MarkdownIt

from discosplit.present.card import literal


@pytest.mark.parametrize("name", ["notes/part_1.txt", "rows.jsonl", "v1.2", "TEMPORAL:SYNCHRONY"])
def test_a_plain_name_stays_readable(name):
    assert literal(name) == name


@pytest.mark.parametrize(
    "text", ["a|b", "*x* _y_", "<b>", "[a](b.txt)", "`x`", "https://a.example/b.json", "&amp;"]
)
def test_markup_stays_text(text):
    page = MarkdownIt("commonmark").enable("table").render(f"| h |\n|---|\n| {literal(text)} |")
    assert f"<td>{html.escape(text)}</td>" in page
    assert "://" not in literal(text)
