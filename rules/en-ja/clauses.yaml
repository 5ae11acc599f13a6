# English to Japanese preordering: subjects, subordinate clauses and questions. Model-written.
# ^ is where the conditions and purposes that verbs.yaml lifts out of the verb phrase land.
priority: -2

rules:
  - id: existential  # there is X -> X が is there
    rule: S => ... NP(EX) $adverb... VP ...
    order: 0 ^ 2 3 1 4
  - id: unspoken-subject
    rule: S => ... NP(PRP[$unspoken]) $adverb... VP ...
    order: 0 1 ^ 2 3 4
  - id: subordinate-subject
    rule: S => ... NP $adverb... VP ...
    parent: SBAR|VP|PP
    order: 0 ^ 1 が 2 3 4
  - id: subject
    rule: S => ... NP $adverb|PP|,... VP ...
    order: 0 ^ 1 は 2 3 4
  - id: clause-as-subject
    rule: S => ... S|SBAR $adverb... VP[!to] ...
    order: 0 1 は 2 3 4
  - id: stray-object  # an imperative whose object the parser left outside the verb phrase
    rule: S => VP(VB*) NP $stop...
    order: 1 を 0 2
  - id: no-subject  # imperatives, infinitives and participles
    rule: S => ... VP ...
    order: 0 ^ 1 2

  - id: conjoined-subordinates
    rule: SBAR => ... SBAR ,? $conjunction ...
    order: 0 1 2 3 4
  - id: indirect-question  # the question word stays in front
    rule: SBAR => WH*[first=$asking] $clause $stop...
    order: 0 1 2
  - id: subordinator  # if X -> X if; which X -> X which
    rule: SBAR => $conjunction|$punctuation... $adverb... !$clause+ $clause ...
    order: 0 3 2 1 4

  - id: question  # can I do X -> I do X can
    rule: SQ|SINV => $adverb|PP|SBAR|,|CC... $verb NP !$stop... $stop...
    order: 0 2 は 3 1 4
  - id: question-without-subject
    rule: SQ => $verb !$stop+ $stop...
    order: ~1 0 2
