"""A dataset on disk: its columns, manifest and shards, and the decisions over all its rows."""
