description: The end-to-end model, for unfiltered WikiSplit (extract-splits --keep-all).
extends: e2e
