# The frames of patent claims. Model-written; see docs/rbmt.md.
sentence patterns:
  - source: The {x} according to claim {n}, wherein {y}.
    target: "{y}<plain>、請求項{n}に記載の{x}。"
  - source: The {x} of claim {n}, wherein {y}.
    target: "{y}<plain>、請求項{n}に記載の{x}。"
  - source: The {x} of claim {n}, further comprising {y}.
    target: "{y}をさらに備える、請求項{n}に記載の{x}。"
  - source: "{x} comprising: {y}."
    target: "{y}を備える{x}。"
