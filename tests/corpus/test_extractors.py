import subprocess
import sys

import pytest
from pages import ARTICLES, page

from discosplit.corpus import extractors


@pytest.mark.slow
def test_our_short_cut_gives_news_pleases_own_text():
    program = (
        "import sys; from newsplease import NewsPlease; from discosplit.corpus import extractors as x\n"
        "html = sys.stdin.read(); theirs = NewsPlease.from_html(html, fetch_images=False).maintext\n"
        "assert len(theirs) > 300 and x.with_news_please(x.parse_page(html)).split() == theirs.split()"
    )
    assert subprocess.run([sys.executable, "-c", program], input=page(ARTICLES[0])).returncode == 0


def test_one_sentence_full_of_foreign_names_is_english():
    assert extractors.is_english(
        "Gonzalo de la Fuente was born in Castellón de la Plana and studied in Alcalá de Henares."
    )
    assert not extractors.is_english("Le conseil a voté lundi pour draguer le vieux port.")
