description: One BART for all three mappings, told apart by control tokens.
extends: e2e
task: multitask
