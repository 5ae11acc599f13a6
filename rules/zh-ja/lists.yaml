# Chinese to Japanese preordering: the label and word lists of the other files. Model-written.
priority: -9

labels:
  verb: VV VC VE VA VCD VRD VSB VNV VPT VCP
  adverbial: ADVP PP LCP DVP NP QP

words:
  stop: 。 . ! ? ":"
  opening: ( [ “ ‘ 「 《
  closing: ) ] ” ’ 」 》
  # Adverbs that Japanese expresses in the verb's ending.
  ending: 不 未 没 没有 不再 尚未 并未 从未 绝不 请 不要 将 已 已经 正在 将要 即将 是否 现已 不仅 别
  # Adverbs that Japanese has no word for.
  linking: 则 就 那么 便
  # Conjunctions that join two clauses, and end the first in Japanese.
  contrast: 但 但是 而 不过 然而
  # What has a complement with no particle.
  example: 如 例如 比如 即
  # Prepositions that name where the object ends up.
  goal: 为 成 到 至 于 在 给
  causing: 使 让 使得 令
