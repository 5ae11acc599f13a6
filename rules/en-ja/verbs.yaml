# English to Japanese preordering: the verb ends its phrase, and auxiliaries follow it. Model-written.
priority: -3

rules:
  # What follows the verb in Japanese too is tied to it and postponed, so that it follows the auxiliaries as well.
  - id: explanation-after-colon
    rule: "VP => ... $verb ... : * ..."
    order: 0 (1 >3 >4 >5) 2
    then: continue
  - id: trailing-conjunct
    rule: VP => ... $verb ... ,? $conjunction * ...
    order: 0 (1 >3 >4 >5 >6) 2
    then: continue
  - id: trailing-phrase  # ..., returning X
    rule: VP => ... $verb ... , S|VP|ADJP|NP
    order: 0 (1 >3 >4) 2
    then: continue
  - id: trailing-result  # ..., so X; ..., which X
    rule: VP => ... $verb ... , SBAR|PP[first=$afterthought]
    order: 0 (1 >3 >4) 2
    then: continue

  # What sets the scene goes to the front of the clause, past the auxiliaries.
  - id: condition-first
    rule: VP => ... $verb ... ,? SBAR[first=$condition] $stop...
    order: ^4 ^3 0 1 2 5
    then: continue
  - id: caused-infinitive  # allows X to Y -> X が Y to allows
    rule: VP => ... $verb[$causing] NP S ...
    order: 0 (2 が 3 @1) 4
    then: continue

  - id: existential-object
    rule: VP => ... $verb[$be] $adverb... NP ...
    parent: S(... NP(EX) ...)
    order: 0 1 2 3 が 4
    then: continue
  - id: two-objects
    rule: VP => ... $verb[!$linking] NP NP ...
    order: 0 (2 に 3 を @1) 4
    then: continue
  - id: object
    rule: VP => ... VB*[!$linking] $adverb... NP ...
    order: 0 1 2 3 を 4
    then: continue
  - id: object-before-goal  # converts X to Y -> X を Y to converts
    rule: VP => ... $verb NP PP[$goal] ...
    order: 0 1 (2 3) 4
    then: continue
  - id: source-before-goal
    rule: VP => ... $verb ... PP[from] PP[$goal] ...
    order: 0 1 2 (3 4) 5
    then: continue
  - id: object-before-predicate  # keeps X alive
    rule: VP => ... $verb NP ADJP|VP ...
    order: 0 1 (2 3) 4
    then: continue

  - id: adverb-of-time  # is now X -> X is now, as in X になりました
    rule: VP => ... $verb $adverb[now|never] * ...
    order: 0 (1 2) 3 4
    then: continue
  - id: focus-particle  # も and だけ follow the phrase in focus
    rule: VP => ... $verb $adverb[also|only] !$stop+ $stop...
    order: 0 ~3 2 1 4
  - id: auxiliary  # can often be used -> often used be can
    rule: VP => ... $verb $adverb|PP|,... VP !$stop... $stop...
    order: 0 ~4 2 3 1 5
  - id: verb-last
    rule: VP => ... $verb !$stop... $stop...
    order: 0 ~2 1 3
  - id: mistagged-verb-last  # the parser took the verb for a noun or an adjective
    rule: VP => $adverb... NN*|JJ|IN !$stop+ $stop...
    order: 0 ~2 1 3
