description: A BERT encoder with its top two layers trained, and a new decoder.
task: fusion
model: google-bert/bert-base-uncased
trained_encoder_layers: 2
decoder_layers: 6
batch_size: 100
adam_beta2: 0.997
adam_epsilon: 1e-9
max_steps: 675000
eval_steps: 15000
learning_rate: 1e-4  # the paper gives none
patience: 5
beams: 1
