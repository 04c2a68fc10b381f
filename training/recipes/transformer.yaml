description: A Transformer trained from scratch. Only the model's vocabulary is used.
extends: bert
architecture: scratch
encoder_layers: 6
hidden_size: 512
trained_encoder_layers: 6
learning_rate: 3e-4
