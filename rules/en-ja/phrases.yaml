# English to Japanese preordering: postpositions, and modifiers before their noun or adjective. Model-written.
priority: -4

rules:
  - id: conjoined-postpositions
    rule: PP => ... PP ,? $conjunction ...
    order: 0 1 2 3 4
  - id: focused-postposition  # only in X -> X in only
    rule: PP => $adverb[only|even|also] $preposition+ !$stop+ $stop...
    order: 2 1 0 3
  - id: postposition  # a preposition of several words keeps its order: X instead of
    rule: PP|WHPP => $conjunction|,... !NP|S|SBAR|PP|WHNP... !NP|S|SBAR|PP|WHNP !$stop+ $stop...
    order: 0 3 1 2 4

  - id: article
    rule: $nominal|ADJP|QP => ... DT[$article] * ...
    drop: 1
    then: continue
  - id: quantity-of  # a lot of X keeps its order
    rule: NP => NP[$quantity] PP(IN[of] NP)
    order: 0 1
  - id: non-restrictive-clause  # a second statement, which Japanese also puts second
    rule: NP => ... NP $modifier... , SBAR|VP ...
    order: 0 ~2 1 3 4 5
  - id: noun-last
    rule: $nominal => $nominal|DT|PDT|PRP*|$adjective|$adverb|QP|CD|NN*... $nominal|NN*|DT|CD ,? $modifier+ ...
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
