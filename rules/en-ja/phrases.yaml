# English to Japanese preordering: postpositions, and modifiers before their noun or adjective. Model-written.
priority: -4

rules:
  - id: conjoined-postpositions
    rule: PP => ... PP ,? $conjunction ...
    order: 0 1 2 3 4
  - id: postposition  # instead of X -> X of instead
    rule: PP|WHPP => $conjunction|,... !NP|S|SBAR|PP|WHNP... !NP|S|SBAR|PP|WHNP !$stop+ $stop...
    order: 0 3 2 ~1 4

  - id: article
    rule: $nominal|ADJP|QP => ... DT[$article] * ...
    drop: 1
    then: continue
  - id: no-and-only  # no X -> X no; only X -> X only
    rule: $nominal => DT|$adverb[no|only] !$stop+ $stop...
    order: 1 0 2
    then: continue
  - id: both-and-either  # both X and Y -> X and Y both
    rule: $nominal => DT|CC[both|either|neither] ... CC !$stop+ $stop...
    order: 1 2 3 0 4
  - id: rejected-alternative  # X rather than Y -> Y rather than X, as in Y ではなく X
    rule: NP => NP ,? CONJP|RB[first=not|rather|instead] NP
    order: 3 2 1 0
  - id: quantity-of  # a lot of X keeps its order
    rule: NP => NP[$quantity] PP(IN[of] NP)
    order: 0 1
  - id: non-restrictive-clause  # a second statement, which Japanese also puts second
    rule: NP => ... NP $modifier... , SBAR|VP ...
    order: 0 ~2 1 3 4 5
  - id: noun-last
    rule: $nominal => $nominal|DT|PDT|PRP*|$adjective|$adverb|QP|CD|NN*... $nominal|NN*|DT|CD ,[,]? $modifier+ ...
    order: ~3 2 0 1 4
  - id: noun-last-in-list  # X and Y of Z, left flat
    rule: $nominal => ... $conjunction|,|:|LST|LS NP $modifier+ ...
    order: 0 1 ~3 2 4

  - id: adjective-last  # larger than X -> X than larger
    rule: ADJP|ADVP => ... $adjective|$adverb|NN* PP|S|SBAR|NP+ ...
    order: ~2 0 1 3
  - id: bound-after-number  # more than 5 -> 5 than more; at least 5 -> 5 at least
    rule: QP => JJR|RBR IN CD+
    order: 2 1 0
