# English to Japanese preordering: subjects, subordinate clauses and questions. Model-written.
# ^ is where the conditions that verbs.yaml lifts out of the verb phrase land.
priority: -2

rules:
  - id: participle-fragment  # a noun phrase that the parser took for a sentence: a value returned by X
    rule: S => NP(!PRP ...) VP(VBN|VBG PP ...) $stop...
    parent: ROOT
    order: 1 0 2
  - id: existential  # there is X -> X が is there
    rule: S => ... NP(EX) $adverb... VP ...
    order: 0 ^ 2 3 1 4
  - id: generic-you  # Japanese leaves it out, so it goes where it joins the auxiliary in a phrase
    rule: S => ... NP(PRP[you]) $adverb... VP ...
    order: 0 ^ 2 3 1 4
  - id: subordinate-subject
    rule: S => ... NP $adverb... VP ...
    parent: SBAR|VP|PP
    order: 0 1 が ^ 2 3 4
  - id: subject
    rule: S => ... NP $adverb|PP|,... VP ...
    order: 0 1 は ^ 2 3 4
  - id: clause-as-subject
    rule: S => ... S|SBAR $adverb... VP[!to] ...
    order: 0 1 は 2 3 4
  - id: stray-object  # an imperative whose object the parser left outside the verb phrase
    rule: S => VP(VB*) NP $stop...
    order: 1 を 0 2
  - id: no-subject  # imperatives, infinitives and participles
    rule: S => ... VP ...
    order: 0 ^ 1 2

  - id: which-noun  # a questioned noun phrase stays in front
    rule: SBAR => WH*(* * ...) $clause $stop...
    parent: "!NP"
    order: 0 1 2
  - id: result-clause
    rule: SBAR => IN[so] IN? $clause $stop...
    parent: "*(... , _ ...)"
    order: 0 1 2 3
  - id: subordinator  # if X -> X if; which X -> X which
    rule: SBAR => $conjunction|$punctuation... $adverb[only|even|just|also]... !$clause+ $clause ...
    order: 0 3 ~2 1 4

  - id: how-question  # X するにはどうしますか
    rule: SBARQ => WHADVP[how] SQ ...
    order: 1 0 2
  - id: impersonal-question  # can I do X -> X do can I
    rule: SQ => $verb NP[i|you|there] !$stop... $stop...
    order: 2 0 1 3
  - id: question  # does it do X -> it は X do does
    rule: SQ|SINV => $adverb|PP|SBAR|,|CC... $verb NP !$stop... $stop...
    order: 0 2 は 3 1 4
