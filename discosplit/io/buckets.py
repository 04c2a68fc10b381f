"""The file system behind a URL. A client is made once for each bucket, and then reused."""

import os
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cache
from urllib.parse import urlsplit

from pyarrow import fs

from discosplit.errors import InputError

_LOCAL = fs.LocalFileSystem()
_GCS_RETRY_TIME = timedelta(seconds=60)  # its client would try for a quarter of an hour


@dataclass(frozen=True)
class Buckets:
    """How to reach S3 and Google Cloud Storage. What is unset comes from the environment."""

    access_key_id: str | None = field(default=None, repr=False)
    secret_access_key: str | None = field(default=None, repr=False)
    session_token: str | None = field(default=None, repr=False)
    endpoint_url: str | None = None
    region_name: str | None = None
    verify: str | None = None  # a file of certificates
    disable_ssl: bool = False
    gcs_anonymous: bool = False
    gcs_service_account: str | None = None


def resolve(url: str, buckets: Buckets) -> tuple[fs.FileSystem, str]:
    """The file system, and the path within it."""
    scheme, remote, path = url.partition("://")
    if not remote:
        return _LOCAL, os.path.abspath(url)
    if scheme not in ("s3", "gs") or not path.strip("/"):
        raise InputError(f"{url}: give a local path, s3://BUCKET/PATH or gs://BUCKET/PATH.")
    if scheme == "gs":
        return _gcs(buckets, os.environ.get("STORAGE_EMULATOR_HOST")), path.rstrip("/")
    endpoint = buckets.endpoint_url or _first_set("AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL")
    return _s3(buckets, path.partition("/")[0], endpoint), path.rstrip("/")


def _first_set(*variables: str) -> str | None:
    return next(filter(None, map(os.environ.get, variables)), None)


@cache
def _s3(buckets: Buckets, bucket: str, endpoint: str | None) -> fs.FileSystem:
    if bool(buckets.access_key_id) != bool(buckets.secret_access_key):
        raise InputError("Give both an access key id and its secret access key, or neither.")
    region = buckets.region_name
    if endpoint:
        region = region or _first_set("AWS_REGION", "AWS_DEFAULT_REGION") or "us-east-1"
    return fs.S3FileSystem(
        access_key=buckets.access_key_id,
        secret_key=buckets.secret_access_key,
        session_token=buckets.session_token,
        region=region or fs.resolve_s3_region(bucket),  # Arrow follows no redirect to a region
        endpoint_override=endpoint,
        scheme="http" if buckets.disable_ssl else "https",
        tls_ca_file_path=buckets.verify or _first_set("AWS_CA_BUNDLE"),
        request_timeout=60,
        retry_strategy=fs.AwsStandardS3RetryStrategy(max_attempts=5),
        allow_delayed_open=True,  # a small file is then one request, not three
    )


@cache
def _gcs(buckets: Buckets, emulator: str | None) -> fs.FileSystem:
    if emulator:
        address = urlsplit(emulator if "://" in emulator else f"http://{emulator}")
        return fs.GcsFileSystem(
            anonymous=True,
            scheme=address.scheme,
            endpoint_override=address.netloc,
            retry_time_limit=_GCS_RETRY_TIME,
        )
    return fs.GcsFileSystem(
        anonymous=buckets.gcs_anonymous,
        target_service_account=buckets.gcs_service_account,
        retry_time_limit=_GCS_RETRY_TIME,
    )
