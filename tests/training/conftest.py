import pytest
from support import HEADER, fusion_lines, rows, succeed, write_lines


@pytest.fixture
def handful():
    lines = list(fusion_lines(20))
    chosen = [lines[n].replace(f" n{n} ", " ") for n in (0, 6, 12, 15)]
    for split in ("train", "test"):
        write_lines(f"in/{split}.tsv", [HEADER, *chosen])
    succeed("augment-discofuse", "-i", "in", "-o", "data", "-q")
    return rows("data", "multi_ref", "test")
