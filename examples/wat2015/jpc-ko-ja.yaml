source: ko
target: ja
train: JPC/ko-ja/train
dev: JPC/ko-ja/dev
test: JPC/ko-ja/test
scoring: wat
selection: lm
systems:
  - rbmt
  - {name: spe, distortion_limit: 6}
  - {name: smt, distortion_limit: 6}
