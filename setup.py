"""Installs the top-level folders under one import name. Also serves Beam's --setup_file."""

from setuptools import find_packages, setup

FOLDERS = ["beam_pipelines", "training", "rules"]

setup(
    packages=[
        *find_packages(include=["discosplit", "discosplit.*"]),
        *(f"discosplit.{folder}" for folder in FOLDERS),
        *(f"discosplit.beam_pipelines.{name}" for name in find_packages("beam_pipelines")),
    ],
    package_dir={"discosplit": "discosplit", **{f"discosplit.{name}": name for name in FOLDERS}},
    package_data={
        "discosplit": ["py.typed"],
        "discosplit.cutter": ["judge.json"],
        "discosplit.cutter.parse": ["reparser.onnx", "reparser.json"],
        "discosplit.present": ["templates/*"],
        "discosplit.beam_pipelines": ["demo/*/*"],
        "discosplit.training": ["recipes/*.yaml"],
        "discosplit.rules": ["*/*.yaml"],
    },
    include_package_data=False,
)
