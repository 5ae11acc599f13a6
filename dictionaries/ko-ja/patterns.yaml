# The frames of patent claims. Model-written; see docs/rbmt.md.
sentence patterns:
  - source: 제{n}항에 있어서, {y} 것을 특징으로 하는 {x}.
    target: "{y}ことを特徴とする請求項{n}に記載の{x}。"
