description: The BERT model with both heads, trained on the sample of all references.
extends: aux-bert
augmented: true
