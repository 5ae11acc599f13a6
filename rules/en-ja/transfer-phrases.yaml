# English to Japanese transfer: noun, preposition and adjective phrases. Model-written; docs/rbmt.md lists the marks.
for: transfer
priority: -10

labels:
  noun: NN NNS NNP NNPS NML
  modifier: PP SBAR VP ADJP S RRC

words:
  month: january february march april may june july august september october november december
  year: 10* 11* 12* 13* 14* 15* 16* 17* 18* 19* 20*
  unit: bytes bits characters seconds milliseconds microseconds minutes hours days weeks months years lines digits
    pixels times degrees meters percent

rules:
  # Noun phrases
  - id: no-inside-a-name
    rule: NP|NML => ... NNP NNP|DT|RB|FW[no] NNP ...
    order: 0 (@1 の 3) 4
    drop: 2
    then: repeat
  - id: date
    rule: NP|NML => ... NNP[$month] CD[$number] , CD[$number] ...
    order: 0 (@4 年 1 2 日) 5
    drop: 3
    then: repeat
  - id: a-variety-of
    rule: NP => NP(DT[a] NN[variety]) PP(IN[of] NP)
    order: 様々な 1
    drop: 0
  - id: a-number-of
    rule: NP => NP(DT[a] NN[number|lot]) PP(IN[of] NP)
    order: 多くの 1
    drop: 0
  - id: of-after-a-quantity
    rule: PP => IN[of] NP
    parent: NP(NP(DT[a] NN[variety|number|lot]) _)
    drop: 0
  - id: noun-with-aside
    rule: NP => ... NP PRN ...
    order: 0 (@1 2) 3
    then: repeat
  - id: modifier-before-noun
    rule: NP => ... NP ,? $modifier ...
    order: 0 (3 @1) 4
    drop: 2
    then: repeat
  - id: modifier-before-bare-noun
    rule: NP => !NP... $noun PP|SBAR|VP|S ...
    order: 2 0 1 3
  - id: infinitive-before-noun
    rule: S => VP(AUX[to] ...)
    parent: NP
    order: 0 ための
  - id: last-of-a-list
    rule: NP|NML|UCP => ... , CC[and] ...
    order: 0 1 および 3
    drop: 2
    then: continue
  - id: either-or
    rule: NP|ADJP|PP => DT|CC[either|both] ... CC ...
    drop: 0
    then: continue
  - id: only-after-noun
    rule: NP => RB|JJ[only] *+
    order: 1 のみ
    drop: 0
  - id: not-this
    rule: NP|PP|ADJP => RB[$not] NP|PP
    order: 1 ではなく
    drop: 0
  - id: adjectives-in-a-row
    rule: NP => ... JJ , JJ ...
    drop: 2
    then: repeat
  - id: adjectives-joined
    rule: NP|ADJP => ... JJ|ADJP CC[and|but] JJ|ADJP ...
    order: 0 (1 <te> 3) 4
    drop: 2
    then: repeat
  - id: counter
    rule: NP => ... CD[$number] JJ... NN... NNS[!$unit]
    order: 0 1 個の 2 3 4
  - id: possessive
    rule: NP => ... POS['s|']
    order: 0 の
    drop: 1

  # Prepositions follow their object
  - id: in-a-year
    rule: PP => IN[in] NP(CD[$year])
    parent: S|VP
    order: 1 年 に
    drop: 0
  - id: gerund-with-particle
    rule: PP => CASE S
    order: 1 こと 0
  - id: preposition-before-noun
    rule: PP => ADVP|RB... IN|TO|VBG|VBN *+
    parent: NP|NML
    order: 0 2 1 <attributive>
  - id: phrases-joined
    rule: PP => ... PP ,? CC[and] ...
    order: 0 1 2 および 4
    drop: 3
  - id: postposition
    rule: PP|WHPP => ... IN|TO|VBG|VBN|CASE *+
    order: 0 2 1

  # Adjectives and adverbs follow their complements
  - id: able-to
    rule: ADJP => JJ[able] S
    order: 1 <can>
    drop: 0
  - id: unable-to
    rule: ADJP => JJ[unable] S
    order: 1 <can> <not>
    drop: 0
  - id: adjective-with-infinitive
    rule: ADJP => ... JJ* S
    order: 2 こと が 0 1
  - id: adjective-with-clause
    rule: ADJP => ... JJ* SBAR[first=that]
    order: 2 が 0 1
  - id: complement-before-adjective
    rule: ADJP|ADVP => *+ PP|SBAR+
    order: ~1 0
  - id: more-than
    rule: QP => JJR|RBR[more|greater] IN[than] *+
    order: 2 を 超える
    drop: 0 1
  - id: less-than
    rule: QP => JJR|RBR[less|fewer] IN[than] *+
    order: 2 未満の
    drop: 0 1
