description: The end-to-end model, for any splits, with a tree or without.
extends: e2e
