import pytest
from clusters import KEYS
from support import Handler, refuse, serve

from discosplit.io.buckets import Buckets, resolve
from discosplit.io.storage import Location


@pytest.fixture(params=["disk", "s3"])
def folder(request, tmp_path):
    if request.param == "disk":
        return Location.of(tmp_path)
    buckets = Buckets(endpoint_url=request.getfixturevalue("s3")[0], **KEYS)
    return Location(f"s3://data/{tmp_path.name}", buckets)


def test_a_file_appears_only_whole(folder):
    with pytest.raises(KeyError), (folder / "a/b.gz").create() as file:
        file.write(b"half")
        raise KeyError
    assert folder.list_files() == []
    (folder / "a/b.gz").write_bytes(b"whole")
    before = (folder / "a/b.gz").content_key()
    (folder / "a/b.gz").move(folder / "c/d.gz")
    assert folder.list_files() == ["c/d.gz"] and (folder / "c/d.gz").read_bytes() == b"whole"
    (folder / "c/d.gz").write_bytes(b"other")
    assert (folder / "c/d.gz").content_key() != before


def test_globs(folder):
    for name in ("a.tsv", "b.csv", "x/c.tsv", "x/y/d.tsv"):
        (folder / name).write_bytes(b"")
    for pattern, names in {
        "*.tsv": "a",
        "*/*.tsv": "c",
        "**/*.tsv": "acd",
        "[ab].?sv": "ab",
    }.items():
        assert "".join(file.name[0] for file in (folder / pattern).matches()) == names


def test_a_client_is_reused_and_keeps_its_secret(s3):
    first, second = (Buckets(endpoint_url=s3[0], **KEYS) for _ in range(2))
    assert resolve("s3://data/a", first)[0] is resolve("s3://data/b", second)[0]
    assert "s3cret" not in repr(Location("s3://data/a", first))


@pytest.mark.parametrize("url", ["gs://theirs/rows.tsv", "gs://theirs/"])
def test_a_refusal_from_a_bucket_is_a_message(url, monkeypatch):
    class Refusing(Handler):
        def do_GET(self):
            self.reply(403, b'{"error": {"code": 403, "message": "No access."}}')

    with serve(Refusing) as address:
        monkeypatch.setenv("STORAGE_EMULATOR_HOST", address)
        message = refuse("augment-discofuse", "-i", url, code=1)
    assert message.startswith(f"Error: {url}") and "No access." in message
