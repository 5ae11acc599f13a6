# The preordering system of paper-stack.yaml with two other parsers.
# Run it in the same workdir, and it reuses that experiment's stages.
source: en
target: ja
train: corpus/train
dev: corpus/dev
test: corpus/test
systems:
  - {name: with-spacy, type: preorder-smt, tuning_rounds: 4, backends: {parser: spacy}}
  - name: with-stanza
    type: preorder-smt
    tuning_rounds: 4
    backends:
      parser: {name: stanza, folder: tools/stanza, trees: dependency}
backends:
  aligner: {name: fast_align, folder: tools/fast_align}
  lm: {name: kenlm, folder: tools/mosesdecoder/bin}
  decoder: {name: moses2, home: tools/mosesdecoder}
