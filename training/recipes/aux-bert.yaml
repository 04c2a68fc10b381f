description: The BERT model, with heads for the discourse type and the connective.
extends: bert
type_weight: 0.1
connective_weight: 0.1
