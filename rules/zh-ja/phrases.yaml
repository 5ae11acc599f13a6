# Chinese to Japanese preordering: postpositions. Model-written.
priority: -4

rules:
  - id: postposition  # 在 X 中 -> X 中 在
    rule: PP => ADVP... P !PU+ PU...
    order: 0 2 1 3
