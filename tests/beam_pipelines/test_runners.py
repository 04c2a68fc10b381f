import subprocess
import sys
from importlib.metadata import PathDistribution, version
from pathlib import Path
from unittest.mock import Mock

import pytest
from support import refuse

from discosplit import InputError
from discosplit.beam_pipelines import build_trees
from discosplit.beam_pipelines.engine.run import find_files, start
from discosplit.beam_pipelines.options import TreeOptions
from discosplit.beam_pipelines.runners import choosing
from discosplit.beam_pipelines.runners.choosing import Runner
from discosplit.io.storage import Location


@pytest.mark.slow
def test_container_runners_get_a_wheel_with_this_machines_versions():
    runner = Runner("FlinkRunner", [])
    with runner.prepared_cluster():
        [wheel] = runner.options.get_all_options()["extra_packages"]
        pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-index"]
        subprocess.run([*pip, "--target", "site", wheel], check=True)
    assert Path("site/discosplit/beam_pipelines/engine/tasks.py").is_file()
    assert Path("site/discosplit/present/templates/dataset_card.md").is_file()
    required = PathDistribution(next(Path("site").glob("*.dist-info"))).requires
    assert {f"{name}=={version(name)}" for name in ("spacy", "thinc", "lxml", "pyarrow")} <= set(
        required
    )


def test_flinks_own_options_pass_but_a_slip_in_ours_does_not():
    flags = ["--flink_submit_uber_jar", "--flink_version", "1.20", "--max_bundle_size", "1"]
    assert Runner("FlinkRunner", flags).options.get_all_options()["flink_version"] == "1.20"
    with pytest.raises(InputError, match="--max-pears"):
        Runner("FlinkRunner", [*flags, "--max-pears=1"]).buckets()


def test_s3_options_override_aws_options():
    flags = ["--aws_endpoint_url=http://a", "--s3_endpoint_url=http://b", "--aws_access_key_id=k"]
    buckets = Runner("DirectRunner", flags).buckets()
    assert (buckets.endpoint_url, buckets.access_key_id) == ("http://b", "k")


def test_dataflow_needs_a_bucket():
    assert "gs://BUCKET" in refuse("build-trees", "--runner", "DataflowRunner")


def test_a_dataflow_job_is_shown_and_ctrl_c_cancels_it(monkeypatch):
    result = Mock(job_id=lambda: "job-7", wait_until_finish=Mock(side_effect=KeyboardInterrupt))
    said = []
    monkeypatch.setattr("apache_beam.Pipeline.run", lambda pipeline: result)
    monkeypatch.setattr(Runner, "beam_runner", lambda *_: "FnApiRunner")
    monkeypatch.setattr(choosing.logger, "info", lambda text, *values: said.append(text % values))
    pipeline, output = build_trees.pipeline(TreeOptions(parser="naive")), Location("out").absolute()
    run = start(pipeline, find_files(pipeline, output), output, False, 1, False)
    with pytest.raises(KeyboardInterrupt):
        Runner("DataflowRunner", ["--project=p", "--region=r"]).run_job(run)
    assert said == [
        "Dataflow job job-7: https://console.cloud.google.com/dataflow/jobs/r/job-7?project=p"
    ]
    result.cancel.assert_called_once()
