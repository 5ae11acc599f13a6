source: zh
target: ja
train: {path: ASPEC/ASPEC-JC/train/train.txt, format: aspec}
dev: {path: ASPEC/ASPEC-JC/dev/dev.txt, format: aspec}
test: {path: ASPEC/ASPEC-JC/test/test.txt, format: aspec}
scoring: wat
selection: lm
systems:
  - rbmt
  - {name: spe, distortion_limit: 6}
  - {name: preorder-smt, distortion_limit: 6, rerank: lm}
