# The frames of patent claims. Model-written; see docs/rbmt.md.
sentence patterns:
  - source: 根据权利要求{n}所述的{x},其特征在于,{y}。
    target: "{y}<plain>ことを特徴とする請求項{n}に記載の{x}。"
  - source: 根据权利要求{n}所述的{x},其中,{y}。
    target: "{y}<plain>、請求項{n}に記載の{x}。"
  - source: "一种{x},其特征在于,包括:{y}。"
    target: "{y}を備えることを特徴とする{x}。"
  - source: 一种{x},其特征在于,{y}。
    target: "{y}<plain>ことを特徴とする{x}。"
  - source: "一种{x},包括:{y}。"
    target: "{y}を備える{x}。"
