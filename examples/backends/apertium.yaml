# English to Spanish: Apertium, post-editing of its output, and plain SMT. Needs `apt-get install apertium-eng-spa`.
# Copy this file beside a folder, or a link, called corpus/.
source: en
target: es
train: corpus/train
dev: corpus/dev
test: corpus/test
selection: tuned
backends:
  rbmt: {name: apertium, mode: eng-spa}
