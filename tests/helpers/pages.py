"""News pages and WARC files made from the demo's articles."""

import html
import io

from support import DEMO, read_jsonl
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

ARTICLES = [row["text"] for row in read_jsonl(DEMO / "mine_ccnews/articles.jsonl")]


def page(text, extra="", encoding="utf-8"):
    paragraphs = "".join(f"<p>{html.escape(line)}</p>" for line in text.split("\n"))
    head = f'<html lang="en"><head><meta charset="{encoding}"><title>News</title></head>'
    return f'{head}<body><nav><a href="/">Home</a></nav><article>{paragraphs}{extra}</article></body></html>'.encode(
        encoding
    )


def warc(pages, compressed=True):
    """Each page is a body, or (body, status, headers)."""
    output = io.BytesIO()
    writer = WARCWriter(output, gzip=compressed)
    for number, entry in enumerate(pages):
        body, status, headers = entry if isinstance(entry, tuple) else (entry, "200 OK", {})
        http = StatusAndHeaders(
            status, list(({"Content-Type": "text/html"} | headers).items()), "HTTP/1.1"
        )
        url = f"https://news.example/{number}"
        writer.write_record(
            writer.create_warc_record(
                url, "response", io.BytesIO(body), len(body), http_headers=http
            )
        )
    return output.getvalue()


def story(number):
    return (
        f"The ferry to the island made {number} crossings in the spring. However, the company lost {number} "
        f"of its regular customers.\nThe crew of boat {number} stayed in the port because the wind was too strong for them."
    )
