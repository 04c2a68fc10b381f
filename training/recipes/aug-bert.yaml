description: The BERT model, trained on the sample of all references.
extends: bert
augmented: true
