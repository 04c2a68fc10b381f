"""The dataset folder: schemas, shards, manifest, card, report and publishing."""
