source: zh
target: ja
train: JPC/zh-ja/train
dev: JPC/zh-ja/dev
test: JPC/zh-ja/test
scoring: wat
selection: lm
systems:
  - rbmt
  - {name: spe, distortion_limit: 6}
  - {name: preorder-smt, distortion_limit: 6, rerank: lm}
