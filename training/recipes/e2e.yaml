description: BART from the complex sentence to its split.
task: e2e
model: facebook/bart-base
learning_rate: 3e-5
batch_size: 16
epochs: 10
patience: 3
beams: 4
