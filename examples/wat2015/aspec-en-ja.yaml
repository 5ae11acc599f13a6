source: en
target: ja
train:
  - {path: ASPEC/ASPEC-JE/train/train-1.txt, format: aspec}
  - {path: ASPEC/ASPEC-JE/train/train-2.txt, format: aspec}
  - {path: ASPEC/ASPEC-JE/train/train-3.txt, format: aspec, first: 351575}  # the paper has 2,351,575 pairs
dev: {path: ASPEC/ASPEC-JE/dev/dev.txt, format: aspec}
test: {path: ASPEC/ASPEC-JE/test/test.txt, format: aspec}
scoring: wat
selection: lm
systems:
  - rbmt
  - {name: spe, distortion_limit: 6}
  - {name: preorder-smt, distortion_limit: 6, rerank: lm}
