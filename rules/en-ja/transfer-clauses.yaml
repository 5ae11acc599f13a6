# English to Japanese transfer: sentences and subordinate clauses. Model-written; docs/rbmt.md lists the marks.
for: transfer
priority: -10

labels:
  verb: VB VBD VBG VBN VBP VBZ
  clause: S SINV SQ SBARQ

words:
  unsaid: you we us it  # subjects that Japanese leaves out
  relative: which that who whom where when why
  requests: see note notice please do don remember make-sure be refer consult ensure
  causing: allow allows allowed allowing let lets letting enable enables enabled cause causes caused causing
    make makes made making force forces forced help helps tell tells told ask asks asked
  expecting: expected required guaranteed allowed permitted intended meant supposed recommended encouraged known
  happening: raised returned added thrown emitted issued generated created used printed called
  purposeful: use uses used using provide provides provided
  adverbial: if unless when whenever because since while although though until before after once as whereas so
    so-that such-that even-if even-though even-when as-if as-long-as so-long-as as-soon-as only-if only-when
    if-and-only-if provided-that except-when in-order-for

rules:
  # A bare verb is an instruction, in the -masu form, unless it asks something of the reader
  - id: request
    rule: S => !NP... VP(ADVP|INTJ... VB|VBP|AUX[$requests] ...) ...
    parent: ROOT|S|PRN
    order: 0 (@1 <request>) 2
    then: continue

  # Subjects
  - id: existential-there
    rule: S => ... NP(EX) ...
    drop: 1
    then: continue
  - id: unsaid-subject
    rule: S => ... NP(PRP[$unsaid]) ADVP... VP ...
    drop: 1
    then: continue
  - id: subject-with-aside
    rule: S => ... NP PRN ...
    order: 0 (@1 2) 3
    then: continue
  - id: never
    rule: S => ... ADVP(RB[never]) VP ...
    order: 0 (決して @2 <not>) 3
    drop: 1
    then: continue
  - id: embedded-subject
    rule: S => ... NP ADVP|RB|PP|,... VP ...
    parent: SBAR|OBJ|PP|VP
    order: 0 (1 が 2 @3) 4
    then: continue
  - id: indefinite-subject-of-passive
    rule: S => ... NP[first=a|an|no] ADVP... VP(AUX ... VP ...) ...
    order: 0 (1 が 2 @3) 4
    then: continue
  - id: subject-of-an-event
    rule: S => ... NP ADVP... VP(AUX ... VP(... VBN[$happening])) ...
    order: 0 (1 が 2 @3) 4
    then: continue
  - id: long-topic
    rule: S => ... NP(NP *+) ADVP|RB|PP|SBAR|PRN|S|,... VP ...
    order: 0 (1 は 、 2 @3) 4
    then: continue
  - id: topic
    rule: S => ... NP ADVP|RB|PP|SBAR|PRN|S|,... VP ...
    order: 0 (1 は 2 @3) 4
    then: continue
  - id: gerund-topic
    rule: S => ... S(VP(VBG ...)) ADVP... VP ...
    order: 0 (1 <plain> こと は 2 @3) 4
    then: continue
  - id: clause-topic
    rule: S => ... SBAR[first=what|whether|that|how] ADVP... VP ...
    order: 0 (1 は 2 @3) 4
    then: continue

  # What stands before the subject
  - id: setting-as-topic
    rule: S => ... PP[in|on|at|with|under] , ... VP ...
    order: 0 (1 は) 2 3 4 5
    then: continue
  - id: purpose-as-topic
    rule: S => ... S(VP(AUX[to] ...)) ,? ... VP ...
    order: 0 (1 に は 、) 3 4 5
    drop: 2
    then: continue
  - id: opening-participle
    rule: S => ... S(VP(... VBG|VBN ...)) , ... VP ...
    order: 0 (1 <te>) 2 3 4 5
    then: continue
  - id: then-after-condition
    rule: S => ... SBAR ,? ADVP|RB[first=then][last=then] ...
    drop: 3
    then: continue

  # Style: only main clauses are polite
  - id: main-clause
    rule: S => ... VP(!AUX[to] ...) ...
    parent: ROOT|S|PRN|FRAG
    order: 0 ^ (1 <polite>) 2
  - id: embedded-clause
    rule: S => ... VP ...
    order: 0 ^ 1 2

  # Joined clauses
  - id: clause-and
    rule: S => ... $clause ,? CC[and] ...
    order: 0 (1 <continuative> 、) 4
    drop: 2 3
    then: repeat
  - id: clause-but
    rule: S => ... $clause ,? CC[but|yet] ...
    order: 0 (1 が 、) 4
    drop: 2 3
    then: repeat
  - id: clause-or
    rule: S => ... $clause ,? CC[or] ...
    order: 0 (1 <plain> か 、) 4
    drop: 2 3
    then: repeat
  - id: clause-so
    rule: S => ... $clause ,? CC|IN|RB|ADVP[first=so][last=so] ...
    order: 0 (1 <plain> ので 、) 4
    drop: 2 3
    then: repeat
  - id: clause-comma
    rule: S => ... $clause , $clause ...
    order: 0 (1 <continuative> 、) 3 4
    drop: 2
    then: repeat

  # Questions and fragments
  - id: question
    rule: SQ|SINV => ... AUX RB[not|'t]... NP ... .?
    order: 0 (3 は) 4 1 2 <polite> か 5
  - id: here-is
    rule: S|SINV => ADVP(RB[here])? VP(ADVP(RB[here])? AUX[is|are|'s]) NP .|:?
    order: 以下 は 2 <copula> <polite> 3
    drop: 0 1
  - id: value-on-condition
    rule: S|VP|FRAG => ADJP|NP|JJ ,? SBAR[first=$adverbial] .?
    order: 2 0 <copula> <polite> 3
    drop: 1
  - id: noun-sentence
    rule: NP|FRAG => ... NP|NN|NNS .
    parent: ROOT
    order: 0 1 <copula> <polite> 2

  # Relative clauses come without their pronoun
  - id: relative-whose
    rule: SBAR => WHNP[first=whose] S
    order: 0 が 1
  - id: relative-clause
    rule: SBAR => WHNP|WHADVP(*[$relative]) S
    parent: NP
    drop: 0
  - id: relative-with-preposition
    rule: SBAR => WHPP(IN|TO WHNP(*[$relative])) S
    drop: 0
  - id: relative-of-which
    rule: SBAR => WHNP(NP WHPP) S
    order: その 0 が 1
  - id: of-which
    rule: WHNP => NP WHPP(IN WHNP(*[$relative]))
    drop: 1
  - id: content-of-noun
    rule: SBAR => IN[that] S
    parent: NP(NP[fact|idea|assumption|possibility|guarantee|advantage|sense] ...)
    order: 1 <plain> という
    drop: 0
  - id: relative-that
    rule: SBAR => IN[that] S
    parent: NP
    drop: 0
  - id: continuing-which
    rule: SBAR => WHNP(*[which|that|who]) S
    order: これ は 1
    drop: 0

  # Other clauses end in their conjunction
  - id: how-to
    rule: SBAR => WHADVP(*[how]) S(VP)
    order: 1 方法
    drop: 0
  - id: when
    rule: SBAR => ADVP|RB... WHADVP(*[when|whenever]) S
    order: 2 とき 0 、
    drop: 1
  - id: where
    rule: SBAR => WHADVP(*[where]) S
    order: 1 ところで
    drop: 0
  - id: what
    rule: SBAR => WHNP(*[what|whatever]) S
    order: 1 もの
    drop: 0
  - id: indirect-question
    rule: SBAR => WHNP|WHADVP|WHADJP|WHPP S
    order: 0 1 か
  - id: quotation
    rule: SBAR => IN[that]? S
    parent: OBJ(CASE[と] _)
    order: 1 <plain>
    drop: 0
  - id: reported-without-that
    rule: SBAR => S
    parent: OBJ|VP|ADJP
    order: 0 <plain> こと
  - id: that-clause
    rule: SBAR => IN[that] S
    order: 1 <plain> 0
  - id: preposition-and-question
    rule: SBAR => IN WHNP|WHADVP S
    order: 1 2 か について
    drop: 0
  - id: whether
    rule: SBAR => IN[whether|whether-or-not] ...
    order: 1 0
  - id: conjunction-after-joined-clauses
    rule: SBAR => ... IN S(... S ... S ...) ...
    order: 0 2 <plain> 1 、 3
  - id: condition-in-the-passive
    rule: SBAR => ... IN[if|only-if] S(... VP(AUX[is|are] ADVP... VP(ADVP... VBN ...)) ...)
    order: 0 2 <past> 1 、
  - id: condition-in-the-negative-passive
    rule: SBAR => ... IN[if|only-if] S(... VP(AUX RB[$not] ADVP... VP(ADVP... VBN ...)) ...)
    order: 0 2 <progressive> 1 、
  - id: condition-without-a-verb
    rule: SBAR|PP => IN[if|when|unless] ADJP|JJ|NP|FRAG|S(ADJP|NP)
    order: 1 <attributive> 0 、
  - id: conjunction-last
    rule: SBAR => ... IN ...
    order: 0 2 1 、

  # Objects end in their particle
  - id: adverbial-clause-is-no-object
    rule: OBJ => CASE SBAR[first=$adverbial]
    drop: 0
  - id: caused-clause
    rule: OBJ => CASE S(NP VP)
    parent: VP[$causing]
    order: 1 ように
    drop: 0
  - id: infinitive-as-subject-of-passive
    rule: OBJ => CASE S(VP(AUX[to] ...))
    parent: VP(... VBN[$expecting] ...)
    order: 1 <plain> こと が
    drop: 0
  - id: purpose-of-passive
    rule: OBJ => CASE S(VP(AUX[to] ...))
    parent: VP(... VBN ...)
    order: 1 ために
    drop: 0
  - id: used-for
    rule: OBJ => CASE S(NP VP(AUX[to] ...))
    parent: VP[$purposeful]
    order: 1 ために
    drop: 0
  - id: small-clause
    rule: OBJ => CASE S(NP ADJP|NP)
    drop: 0
  - id: using-is-no-object
    rule: OBJ => CASE S(VP(VBG[using] ...))
    order: 1 <te>
    drop: 0
  - id: clause-as-object
    rule: OBJ => CASE S
    order: 1 <plain> こと 0
  - id: object
    rule: OBJ => CASE *
    order: 1 0
  - id: result-of-small-clause
    rule: S => NP ADJP|NP
    parent: OBJ
    order: 0 を 1 <adverb>
