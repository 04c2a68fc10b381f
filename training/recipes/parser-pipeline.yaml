description: The dependency parser makes the tree, and BART the split.
extends: e2e
task: parser-pipeline
