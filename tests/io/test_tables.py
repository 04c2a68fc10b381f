import csv
import gzip
import io
import json
from itertools import accumulate
from pathlib import Path

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from discosplit import InputError
from discosplit.io import parts
from discosplit.io.columns import Columns
from discosplit.io.layout import MAX_LINE_BYTES, read_layout
from discosplit.io.storage import Location
from discosplit.io.tables import iter_lines, opened, read_batches, read_whole

COLUMNS = Columns(("first_text", "note"))
ROWS = [
    ["NA", 'a lone " quote'],
    ['"Open, and', "café; crème"],
    ['He said "no".', ""],
    ["null", "1.0"],
]
EXPECTED = [dict(zip(COLUMNS.names, row, strict=True)) for row in ROWS]
PLAIN = "".join("\t".join(row) + "\n" for row in [COLUMNS.names, *ROWS])


def saved(delimiter, header=COLUMNS.names, rows=ROWS, **dialect):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, **dialect).writerows([header, *rows])
    return text.getvalue()


def as_r_writes(separator):
    rows = [COLUMNS.names, *([str(number), *row] for number, row in enumerate(ROWS, 1))]
    return "".join(
        separator.join(json.dumps(cell, ensure_ascii=False) for cell in row) + "\n" for row in rows
    ).encode()


def workbook(sheets):
    book, saved_book = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved_book)
    return saved_book.getvalue()


FRAME = pd.DataFrame(EXPECTED)
FORMS = {
    "plain.tsv": PLAIN.encode(),
    "bom.tsv": PLAIN.encode("utf-8-sig"),
    "crlf.tsv": PLAIN.replace("\n", "\r\n").encode(),
    "cr.tsv": PLAIN.replace("\n", "\r").encode(),
    "unended.tsv": PLAIN.rstrip("\n").encode(),
    "blank.tsv": PLAIN.replace("\n", "\n\n\t\n").encode(),
    "title.tsv": ("My rows, v2\n\n" + PLAIN).encode(),
    "padded.tsv": PLAIN.replace("\t", " \t ").replace("\n", "\t\t\n").encode(),
    "dash.tsv": PLAIN.replace("\t\n", "\t-\n").encode(),
    "tabs.csv": PLAIN.encode(),
    "packed.TSV.gz": gzip.compress(PLAIN.encode()),
    "excel.txt": saved("\t").encode("utf-16"),
    "all-quoted.tsv": saved("\t", quoting=csv.QUOTE_ALL).encode(),
    "comma.csv": saved(",").encode(),
    "semicolon.csv": ("sep=;\r\n" + saved(";")).encode("utf-8-sig"),
    "headings.csv": saved(
        ",", ["NOTE", "id", "First Text"], [[b, "7", a] for a, b in ROWS]
    ).encode(),
    "pandas.tsv": FRAME.to_csv(sep="\t").encode(),
    "indented.json": json.dumps(EXPECTED, indent=2).encode(),
    "wrapped.json": json.dumps({"version": 2, "data": EXPECTED}).encode(),
    **{
        f"{orient}.json": FRAME.to_json(orient=orient).encode()
        for orient in ("columns", "index", "records", "split", "table")
    },
    "r.txt": as_r_writes(" "),
    "r.tsv": as_r_writes("\t"),
    "r-unquoted.tsv": "\n".join(
        ["first_text\tnote", *(f"{n}\t{a}\t{b}" for n, (a, b) in enumerate(ROWS, 1))]
    ).encode(),
    "book.xlsx": workbook(
        {"Notes": [["Read me"]], "Rows": [["My rows"], [], COLUMNS.names, *ROWS]}
    ),
    "lines.jsonl": "\n".join(json.dumps(row) for row in EXPECTED).encode("utf-8-sig"),
}


@pytest.mark.parametrize("name", FORMS)
def test_files_as_people_save_them(name):
    Path(name).write_bytes(FORMS[name])
    assert list(read_whole(name, COLUMNS)) == EXPECTED


def test_an_encoding_can_be_named():
    Path("t.csv").write_bytes(saved(",").encode("cp1252"))
    assert list(read_whole("t.csv", COLUMNS, encoding="cp1252")) == EXPECTED


@pytest.mark.slow
@pytest.mark.parametrize("separator", [",", "\t"])
@pytest.mark.parametrize("names", [["text"], ["url", "text"]])
@pytest.mark.parametrize("plain_rows", [0, 60_000])
def test_cells_of_many_lines(separator, names, plain_rows):
    texts = ["One line of plain text."] * plain_rows + [
        "First\tline.\nSecond line.",
        "A line.\n" * 2500 + "End.",
    ] * 70
    name = "t.csv" if separator == "," else "t.tsv"
    pd.DataFrame(dict.fromkeys(names, texts) | ({"url": "u"} if "url" in names else {})).to_csv(
        name, sep=separator, index=False
    )
    assert [row["text"] for row in read_whole(name, Columns(("text",), ("url",)))] == texts


def test_two_sheets_that_could_be_the_table():
    Path("t.xlsx").write_bytes(workbook({name: [COLUMNS.names, *ROWS] for name in "AB"}))
    with pytest.raises(InputError, match="the sheets A, B"):
        list(read_whole("t.xlsx", COLUMNS))


def test_parquet_that_is_damaged_inside_or_holds_lists():
    pq.write_table(
        pa.table({"first_text": [f"Row {n}" for n in range(500)], "note": ["a"] * 500}), "t.parquet"
    )
    data = Path("t.parquet").read_bytes()
    with pytest.raises(InputError, match=r"t\.parquet: damaged"):
        outcome("t.parquet", data[:4] + bytes(400) + data[404:])
    pq.write_table(pa.table({"first_text": [["a", "b"]], "note": ["a"]}), "t.parquet")
    with pytest.raises(InputError, match="first_text holds lists"):
        list(read_whole("t.parquet", COLUMNS))


def test_parquet_with_other_types():
    pq.write_table(pa.table({"note": [1.5, None], "First_Text": ["a", "b"]}), "t.parquet")
    assert [list(row.values()) for row in read_whole("t.parquet", COLUMNS)] == [
        ["a", "1.5"],
        ["b", ""],
    ]


def outcome(name, content):
    Path(name).write_bytes(content)
    with opened(name, COLUMNS) as layout:
        found = list(read_batches(layout))
    kept = [text for batch in found for text in batch.rows["first_text"].to_pylist()]
    return kept, sorted(reject[:2] for batch in found for reject in batch.rejects)


def test_each_bad_line_costs_only_itself():
    lines = [
        b"first_text\tnote",
        "a\té".encode(),
        b"short",
        b"caf\xe9\t2",
        b"x" * 3 * MAX_LINE_BYTES + b"\t3",
    ]
    assert outcome("t.tsv", b"\n".join([*lines, lines[0], b"b\t4"])) == (
        ["a", "b"],
        [(3, "wrong_column_count"), (4, "not_utf8"), (5, "line_too_long"), (6, "repeated_header")],
    )


def test_an_unclosed_quote_swallows_no_row():
    content = b'first_text,note\n"a, b,1\nc,2\n"two\nlines",3\nd,4\n'
    assert outcome("t.csv", content) == (["c", "two\nlines", "d"], [(2, "unbalanced_quote")])


def test_quotes_around_a_sentence_stay_in_an_unquoted_file():
    content = b'first_text\tnote\n"Go home."\tyes, now\n"Stay, please."\tno\n'
    assert outcome("t.tsv", content)[0] == ['"Go home."', '"Stay, please."']


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("t.tsv", b"first_text\tnotes\na\tb", "missing column note"),
        ("t.tsv", b"first_text\tnote\tNote\na\tb\tc", "two columns"),
        ("t.tsv", b"\n\n", "empty"),
        ("t.tsv", PLAIN.encode("utf-16-le"), "UTF-8"),
        ("t.tsv.gz", gzip.compress(PLAIN.encode(), mtime=0)[:-9], "cut off"),
        ("t.json", b'[{"first_text": "a"}', "neither JSON nor JSON Lines"),
        ("t.csv", "first_text,note\na,b\ncafé,c".encode("cp1252"), "line 3: not UTF-8.*--encoding"),
        ("t.xlsx", b"\xd0\xcf\x11\xe0 locked", "password"),
        ("t.xls", b"\xd0\xcf\x11\xe0 old", "save it as CSV"),
        ("t.parquet", b"PAR1 and no more", "Parquet"),
    ],
    ids=range(10),
)
def test_unusable_files_name_the_cause(name, content, cause):
    with pytest.raises(InputError, match=cause):
        outcome(name, content)


def in_parts(file, part_bytes):
    """Each row's line and first cell, and each reject's line and reason."""
    folder = Location.of(file.parent / "copy")
    layout = read_layout(Location.of(file), COLUMNS, "utf-8", folder, "name", print)
    layout = parts.with_small_groups(layout, part_bytes, folder)
    cut = parts.cut(layout, part_bytes, "train")
    found, offset = [], 0
    for part in cut:
        for batch in read_batches(layout, part.start, part.end):
            found += zip(
                (offset + batch.lines).tolist(), batch.rows["first_text"].to_pylist(), strict=True
            )
            found += [(offset + reject.line, reject.reason) for reject in batch.rejects]
        offset += batch.last_line
    return sorted(found), len(cut)


@pytest.mark.slow
@given(
    st.lists(st.text("ab é\t", max_size=12), max_size=30),
    st.integers(1, 60),
    st.sampled_from(["t.tsv", "t.tsv.gz"]),
)
def test_parts_hold_each_line_once_with_its_number(tmp_path_factory, lines, part_bytes, name):
    file = tmp_path_factory.mktemp("parts") / name
    content = "\n".join(["A title", "first_text\tnote", *lines]).encode()
    file.write_bytes(gzip.compress(content) if name.endswith("gz") else content)
    numbers = [number for number, _ in in_parts(file, part_bytes)[0]]
    assert numbers == [number for number, line in enumerate(lines, 3) if line.strip()]


@pytest.mark.slow
@given(st.lists(st.text('ab,"\n', max_size=8).map("x{}y".format), min_size=8), st.integers(1, 30))
def test_a_csv_is_cut_between_records(tmp_path_factory, cells, part_bytes):
    file = tmp_path_factory.mktemp("parts") / "t.csv"
    file.write_bytes(saved(",", rows=[[cell, cell] for cell in cells]).encode())
    heights = [1 + 2 * cell.count("\n") for cell in cells]
    found, count = in_parts(file, part_bytes)
    assert count > 1 and found == list(zip(accumulate([2, *heights]), cells, strict=False))


@given(st.lists(st.text('a,"', max_size=6), max_size=20), st.integers(1, 30))
def test_stray_quotes_give_the_same_rows_in_any_parts(tmp_path_factory, lines, part_bytes):
    file = tmp_path_factory.mktemp("parts") / "t.csv"
    file.write_text("\n".join(["first_text,note", *lines]))
    assert in_parts(file, part_bytes)[0] == in_parts(file, 1 << 20)[0]


@pytest.mark.parametrize("name", ["t.parquet", "t.jsonl.gz", "t.csv"])
def test_a_file_that_has_no_parts_of_its_own_gets_some(name, tmp_path):
    table = pa.table({"first_text": [f"Row {n}" for n in range(3000)], "note": ["a, b"] * 3000})
    pq.write_table(table, "t.parquet")
    Path("t.jsonl.gz").write_bytes(
        gzip.compress("\n".join(map(json.dumps, table.to_pylist())).encode())
    )
    Path("t.csv").write_text(saved(",", rows=[row.values() for row in table.to_pylist()]), "utf-16")
    found, count = in_parts(tmp_path / name, 4000)
    assert count > 5 and [text for _, text in found] == table["first_text"].to_pylist()


def test_lines_keep_their_places():
    Path("p.txt").write_text("a\u2028b\r\n\r\nc", "utf-16", newline="")
    assert list(iter_lines("p.txt")) == ["a\u2028b", "", "c"]


def test_a_file_of_sentences_is_not_mistaken_for_a_table():
    columns = Columns(("complex",), ("source",), header_optional=True)
    sentences = ["It rained; we left.", "It is big, complex, and slow.", '"Go," she said.']
    Path("s.txt").write_text("\n".join(sentences))
    assert [row["complex"] for row in read_whole("s.txt", columns)] == sentences
    lines = ["Chapter one", *sentences[:2], "Complex", sentences[2]]
    Path("s.txt").write_text("\n".join(lines))
    assert [row["complex"] for row in read_whole("s.txt", columns)] == lines
    Path("s.csv").write_text("id,sentence\n1,It rained.")
    with pytest.raises(InputError, match="missing column complex"):
        list(read_whole("s.csv", columns))
