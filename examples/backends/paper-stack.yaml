# The tools of Ehara (2015): the Berkeley parser, rules, reranking and Moses; RBMT and Moses for post-editing;
# KenLM for selection. The embedded RBMT engine stands in for the paper's commercial one.
# Copy this file beside folders, or links, called corpus/ and tools/. docs/backends.md says what they hold.
source: en
target: ja
train: corpus/train
dev: corpus/dev
test: corpus/test
selection: tuned
systems:
  - rbmt
  - {name: spe, tuning_rounds: 4}
  - {name: preorder-smt, tuning_rounds: 4}
backends:
  parser: {name: berkeley, jar: tools/BerkeleyParser-1.7.jar, grammar: tools/english.gr}
  aligner: {name: fast_align, folder: tools/fast_align}
  lm: {name: kenlm, folder: tools/mosesdecoder/bin}
  decoder: {name: moses2, home: tools/mosesdecoder}
