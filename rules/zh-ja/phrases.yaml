# Chinese to Japanese preordering: postpositions. Model-written.
priority: -4

rules:
  - id: postposition  # 在 X 中 -> X 中 在
    rule: PP => ADVP... P !PU+ PU...
    order: 0 2 1 3
  - id: rejected-noun  # X 而不是 Y
    rule: NP => NP CONJP NP
    order: 2 1 0
  - id: rejection-after-noun
    rule: CONJP => CC VC
    order: 1 0
  - id: clause-before-determiner  # 一个 S 的 X -> S 的 一个 X
    rule: NP => QP|DP CP|DNP+ ...
    order: 1 0 2
