# Chinese to Japanese preordering: the label and word lists of the other files. Model-written.
priority: -9

labels:
  verb: VV VC VE VA VCD VRD VSB VNV VPT VCP

words:
  # Adverbs that Japanese expresses after the verb.
  ending: 不 未 没 没有 不再 尚未 并未 从未 绝不 请 不要 将 已 已经 正在 将要 即将 是否 现已 不仅 别 如何 怎样
