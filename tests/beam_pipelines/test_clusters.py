from pathlib import Path

import pytest
from clusters import dask_cluster, job_server, s3_environment, s3_flags
from mirror import MONTH
from pages import ARTICLES, page, story, warc
from support import FUSION_DEMO, manifest, refuse, rows, succeed, write_lines

from discosplit.beam_pipelines import cli

pytestmark = pytest.mark.slow

PIPELINES = list(cli.run.commands)


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    with dask_cluster(tmp_path_factory.mktemp("cluster")) as flags:
        yield flags


@pytest.fixture(scope="module")
def portable(tmp_path_factory):
    with job_server(tmp_path_factory.mktemp("portable")) as flags:
        yield flags


def assert_same(folder, expected):
    assert manifest(folder)["shards"] == manifest(expected)["shards"] != []
    assert manifest(folder)["counts"] == manifest(expected)["counts"]


@pytest.mark.parametrize(
    ("runner", "pipeline"),
    [*(("dask", name) for name in PIPELINES), *(("portable", name) for name in PIPELINES[:2])],
)
def test_every_runner_gives_the_same_shards(runner, pipeline, demo, request):
    succeed(pipeline, "-o", "out", "-q", *request.getfixturevalue(runner))
    assert_same("out", demo(pipeline))


def test_dask_workers_get_the_users_rules_and_extract_pages(dask):
    Path("mine.yaml").write_text("extends: curated\nsenses: [{id: however, synthesize: [though]}]")
    Path("a.warc.gz").write_bytes(warc(map(page, ARTICLES)))
    command = [
        "mine-ccnews",
        "-i",
        "a.warc.gz",
        "--rules",
        "mine.yaml",
        "--extractor",
        "resiliparse",
        "-q",
    ]
    succeed(*command, "-o", "out", *dask)
    succeed(*command, "-o", "local")
    assert_same("out", "local")


@pytest.mark.parametrize(("runner", "prefix"), [("local", "s3"), ("dask", "aws")])
def test_output_to_s3(runner, prefix, s3, demo, request, monkeypatch):
    url = f"s3://data/{runner}/fusion"
    chosen = request.getfixturevalue(runner) if runner == "dask" else ["--workers", 2]
    command = [
        "augment-discofuse",
        "-i",
        FUSION_DEMO,
        "-o",
        url,
        "-q",
        *s3_flags(s3[0], prefix),
        *chosen,
    ]
    succeed(*command)
    assert "--overwrite" in refuse(*command)
    succeed(*command, "--overwrite")
    for name, value in s3_environment(s3[0]).items():
        monkeypatch.setenv(name, value)
    assert_same(url, demo("augment_discofuse"))
    assert rows(url, "sample") == rows(demo("augment_discofuse"), "sample")
    succeed("verify", url)
    assert "s3cret" not in str(manifest(url))


def test_a_month_goes_from_dask_through_s3_to_the_hub(dask, s3, mirror, hub, monkeypatch):
    mirror.add_month([warc([page(story(2 * n)), page(story(2 * n + 1))]) for n in range(12)])
    command = [
        "mine-ccnews",
        "--month",
        MONTH,
        "--extractor",
        "resiliparse",
        "--max-pairs",
        13,
        "--max-sentences",
        3,
    ]
    assert "Dask job" in succeed(*command, "-o", "s3://data/month", *s3_flags(s3[0]), *dask).stderr
    succeed(*command, "-o", "local", "--workers", 1)
    for name, value in s3_environment(s3[0]).items():
        monkeypatch.setenv(name, value)
    assert_same("s3://data/month", "local")
    succeed("publish", "s3://data/month", "someone/month")
    for shard in manifest("local")["shards"]:
        assert (
            hub.repos["someone/month"][shard["path"]] == Path("local", shard["path"]).read_bytes()
        )


@pytest.mark.parametrize("runner", ["dask", "portable"])
def test_a_workers_message_reaches_the_user(runner, request):
    write_lines("s.csv", ["id,sentence", "1,It rained."])
    message = refuse("build-trees", "-i", "s.csv", "-o", "out", *request.getfixturevalue(runner))
    assert message.splitlines()[-2].startswith("Error: ") and "missing column complex" in message
    assert not Path("out").exists()


def test_a_transform_runs_on_dask(dask, demo):
    import apache_beam as beam

    from discosplit.beam_pipelines import BuildTrees
    from discosplit.beam_pipelines.runners.choosing import Runner

    succeed("build-trees", "-o", "ships the code and the model", "-q", *dask)
    expected = rows(demo("build_trees"), "trees")
    target = Path("trees.txt").absolute()
    runner = Runner("DaskRunner", dask[2:])
    root = beam.Pipeline(runner.beam_runner(), runner.options)
    sentences = root | beam.Create([{"complex": row["complex"]} for row in expected[:1]])
    _ = sentences | BuildTrees() | beam.Map(lambda row: target.write_text(row["tree"]))
    with (result := root.run()).client:
        result.wait_until_finish()
    assert target.read_text() == expected[0]["tree"]
