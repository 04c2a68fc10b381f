description: Keep, delete and add-phrase tags, from a small autoregressive decoder on BERT.
task: fusion
architecture: tagger
model: google-bert/bert-base-cased
decoder_layers: 1
phrases: 500
batch_size: 100
epochs: 3
eval_steps: 15000
