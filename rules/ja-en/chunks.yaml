# Japanese to English preordering, over chunks. Model-written.
priority: -2

labels:
  mark: ", . PRN"

words:
  joining: て が し
  determining: python これら それら すべて 全て 以下 次 他 ほか つ 個 任意 現在 複数 か 最初 最後 特定 別 通常 多く 上記 上 追加 ほとんど 実際 元 オプション

rules:
  - id: joining-particle  # it stands between the clauses, as 'and' does
    rule: SBAR => * P[$joining] $mark...
    order: 0 1 2
  - id: determiner  # すべて の X keeps its order
    rule: GEN[$determining] => * P
    order: 0 1
  - id: preposition  # X で -> で X
    rule: PP|GEN|OBJ|SBAR => * P+ $mark...
    order: ~1 0 2
  - id: condition  # X 場合 -> 場合 X
    rule: NP => S NP(N[場合|とき|時|ため|際|後|限り|間|こと|よう])
    order: 1 0
  - id: bare-predicate  # X です, with no subject, is a noun phrase in English
    rule: S => !SUBJ... NP VX $mark...
    order: 0 1 2 3
  - id: object-next-to-verb
    rule: S => *... OBJ PP|ADVP|SBAR+ VX $mark...
    order: 0 2 1 3 4
    then: continue
  - id: verb-after-subject  # and then what it governs, the nearest first
    rule: S => *... SUBJ *... VX $mark...
    order: 0 1 3 ~2 4
    examples:
      この関数はリストを返します。: この 関数 は 返し ます を リスト 。
  - id: verb-after-clause
    rule: S => *... S|SBAR|PP|NP|ADVP[last=、|,] *... VX $mark...
    order: 0 1 3 ~2 4
  - id: verb-after-joined-clause
    rule: S => *... S|SBAR[last=し|て] *... VX $mark...
    order: 0 1 3 ~2 4
  - id: verb-first
    rule: S => *... VX $mark...
    order: 1 ~0 2
  - id: determiner-first
    rule: NP => GEN|PP|S|SBAR... GEN[$determining] LIST|DP|ADJP... NP $mark...
    order: 1 2 3 ~0 4
  - id: noun-first  # X の Y -> Y の X
    rule: NP => LIST|DP|ADJP... GEN|PP|S|SBAR+ LIST|DP|ADJP... NP $mark...
    order: 0 2 3 ~1 4
