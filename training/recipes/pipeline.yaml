description: One BART from the complex sentence to its tree, and one from the tree to the split.
extends: e2e
task: pipeline
