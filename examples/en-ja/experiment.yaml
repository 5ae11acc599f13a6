# The bundled example. Its corpus is small and model-written: it shows the workflow, not the quality.
source: en
target: ja
train: corpus/train
dev: corpus/dev
test: corpus/test
