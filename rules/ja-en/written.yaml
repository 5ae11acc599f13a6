# Japanese to English preordering, over chunks. Model-written.
priority: -2

labels:
  mark: ", . PRN"

words:
  subject: は が も
  joining: て が し

rules:
  - id: subject-particle
    rule: PP => * P[$subject] $mark...
    order: 0 1 2
  - id: joining-particle  # it stands between the clauses, as 'and' does
    rule: SBAR => * P[$joining] $mark...
    order: 0 1 2
  - id: preposition  # X で -> で X
    rule: PP|SBAR => * P+ $mark...
    order: ~1 0 2
  - id: condition  # X 場合 -> 場合 X
    rule: NP => S NP(N[場合|とき|時|ため|際|後|限り|間|こと|よう])
    order: 1 0
  - id: auxiliaries-first  # 変換 さ れ ます -> ます れ さ 変換
    rule: VX => N|PRN|QUOTE... !N+
    order: ~1 0
  - id: verb-after-subject  # and then what it governs, the nearest first
    rule: S => *... PP(* P... P[$subject] ...) *... VX $mark...
    order: 0 1 3 ~2 4
    examples:
      この関数はリストを返します。: この 関数 は ます 返し を リスト 。
  - id: verb-after-clause
    rule: S => *... S|SBAR|PP|ADVP[last=、|,] *... VX $mark...
    order: 0 1 3 ~2 4
  - id: verb-first
    rule: S => *... VX $mark...
    order: 1 ~0 2
  - id: noun-first  # X の Y -> Y の X
    rule: NP => LIST|DP|ADJP... PP|S|SBAR+ LIST|DP|ADJP... NP $mark...
    order: 0 2 3 ~1 4
