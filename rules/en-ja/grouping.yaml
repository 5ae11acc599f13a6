# English to Japanese preordering, first step: tie together what must move as one. Model-written.
priority: -1

rules:
  - id: quotation
    rule: "* => ... `` !''... !'' '' ..."
    order: 0 (1 2 @3 4) 5
    then: repeat
  - id: closing-mark  # a quote that the parser left outside its phrase
    rule: "* => !``... !$punctuation '' ..."
    order: 0 (@1 2) 3
    then: continue
  - id: aside  # a parenthetical that ends a verb phrase comments on the whole statement
    rule: VP => ... $verb ... PRN
    order: 0 (1 >3) 2
    then: continue
  - id: aside-on-noun  # after a modifier, it comments on the whole noun phrase
    rule: NP => NP $modifier+ PRN
    order: (0 2) 1
    then: continue
  - id: parenthetical  # follows the phrase that it comments on
    rule: "* => ... !$punctuation PRN ..."
    order: 0 (@1 2) 3
    then: repeat
  - id: bare-parenthetical  # the same, where the parser made no PRN
    rule: "* => ... !$punctuation -LRB- ... -RRB- ..."
    order: 0 (@1 2 3 4) 5
    then: repeat
  - id: conjoined-prepositions
    rule: VP|NP|ADJP => * ... PP ,? $conjunction PP ...
    order: 0 1 (2 3 4 5) 6
    then: repeat
  - id: conjoined-clauses
    rule: VP|NP|ADJP => * ... SBAR ,? $conjunction SBAR ...
    order: 0 1 (2 3 4 5) 6
    then: repeat
  - id: conjoined-objects
    rule: VP|PP => * ... NP ,? $conjunction NP ...
    order: 0 1 (2 3 4 5) 6
    then: repeat
  - id: conjoined-verbs  # creates and returns a class
    rule: VP => ... VB* ,? $conjunction|, VB* ...
    order: 0 (1 2 3 4) 5
    then: repeat
  - id: verb-particle  # turn it off
    rule: VP => ... VB* NP? PRT|RP ...
    order: 0 (1 3) 2 4
    then: continue
  - id: negation  # follows its verb or auxiliary, as ない does
    rule: VP|SQ|SINV => ... $verb $adverb... RB[not|'t|n't] ...
    order: 0 (1 3) 2 4
    then: continue
