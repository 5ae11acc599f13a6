# English to Japanese transfer: verb phrases. Model-written; docs/rbmt.md lists the marks.
for: transfer
priority: -9

words:
  not: not 't n't
  be: be am is are was were been being 's 're 'm isn aren wasn weren
  have: have has had having 've hasn haven hadn
  needing: need needs needed have has had
  wanting: want wants wanted wish wishes wished like
  letting: allow allows let lets enable enables
  yielding: return returns returned returning pass passes use uses
  lasting: defined supported described implemented documented deprecated provided designed known listed included
    written intended reserved located limited connected composed disposed arranged equipped enshrined designated
  making: make makes made making keep keeps kept leave leaves
  goal: to into onto as

rules:
  # Joined verbs: only the last one takes the auxiliaries
  - id: verb-phrase-and
    rule: VP => ... VP ,? CC[and] ...
    order: 0 (1 <continuative> 、) 4
    drop: 2 3
    then: repeat
  - id: verb-phrase-or
    rule: VP => ... VP ,? CC[or|nor] ...
    order: 0 (1 <plain> か 、) 4
    drop: 2 3
    then: repeat
  - id: verb-phrase-but
    rule: VP => ... VP ,? CC[but|yet] ...
    order: 0 (1 <polite> が 、) 4
    drop: 2 3
    then: repeat
  - id: verb-phrase-comma
    rule: VP => ... VP , ADVP... VP ...
    order: 0 (1 <continuative> 、) 3 4 5
    drop: 2
    then: repeat
  - id: verb-or
    rule: VP => ... $verb ,? CC[or] $verb ...
    order: 0 (@1 か 4) 5
    drop: 2 3
    then: repeat
  - id: verb-and
    rule: VP => ... $verb ,|CC[,|and]+ $verb ...
    order: 0 (@1 <continuative> 、 3) 4
    drop: 2
    then: repeat

  # Marks that words elsewhere in the phrase put on its head
  - id: not
    rule: VP => ... AUX|$verb ADVP|RB... RB[$not] ...
    order: 0 (@1 <not>) 2 4
    drop: 3
    then: continue
  - id: never-after-auxiliary
    rule: VP => ... AUX ADVP|RB[first=never][last=never] ...
    order: 0 決して (@1 <not>) 3
    drop: 2
    then: continue
  - id: no-longer
    rule: VP => ... AUX ADVP|RB[first=no-longer][last=no-longer] ...
    order: 0 もはや (@1 <not>) 3
    drop: 2
    then: continue
  - id: may-of-permission
    rule: VP => AUX[may] ... VP ...
    parent: S(... NP[you] ...)
    order: (@0 <can>) 1 2 3
    then: continue
  - id: may-be-done
    rule: VP => AUX[may] ... VP(AUX[be] ... VP(... VBN[!$happening] ...)) ...
    order: (@0 <can>) 1 2 3
    then: continue
  - id: lasting-state
    rule: VP => ... AUX[is|are] ... VP(... VBN[$lasting] ...) ...
    order: 0 (@1 <progressive>) 2 3 4
    then: continue
  - id: progressive
    rule: VP => ... AUX[$be] ADVP|RB... VP(... VBG|AUX[*ing] ...) ...
    order: 0 (@1 <progressive>) 2 3 4
    then: continue
  - id: perfect-is-active
    rule: VP => ... AUX[$have] ADVP|RB... VP(... VBN ...) ...
    order: 0 (@1 <active>) 2 3 4
    then: continue
  - id: participle-after-noun
    rule: VP => ... VBN ...
    parent: NP
    order: 0 (@1 <past>) 2
    then: continue

  # Verbs that Japanese puts as an ending of the next verb
  - id: need-to
    rule: VP => ADVP... $verb[$needing] OBJ(CASE S(VP(AUX[to] ...))) ...
    order: 0 ~3 2 <should>
    drop: 1
  - id: want-to
    rule: VP => ADVP... $verb[$wanting] OBJ(CASE S(VP(AUX[to] ...))) ...
    order: 0 ~3 2 <want>
    drop: 1
  - id: infinitive-after-modal-verb
    rule: OBJ => CASE S(VP(AUX[to] ...))
    parent: VP[$needing|$wanting]
    drop: 0
  - id: lets-you
    rule: VP => ADVP... $verb[$letting] OBJ(CASE S(NP[you|us] VP)) ...
    order: 0 ~3 2 <can>
    drop: 1
  - id: what-you-may-do
    rule: OBJ => CASE S(NP[you|us] VP)
    parent: VP[$letting]
    drop: 0
  - id: lets-you-to
    rule: VP => ADVP... $verb[$letting] OBJ(CASE NP(PRP[you|us])) S ...
    order: 0 ~4 3 <can>
    drop: 1 2
  - id: see-for
    rule: VP => ADVP... VB[see|refer|consult] OBJ|PP[!documentation|docs] ... PP[for] ...
    order: 0 4 は 、 ~5 2 3 1
  - id: topic-to-see
    rule: PP => IN[for] *+
    parent: VP(ADVP... VB[see|refer|consult] OBJ|PP[!documentation|docs] ... _ ...)
    order: 1 について
    drop: 0
  - id: continue-to
    rule: OBJ => CASE S(VP)
    parent: VP[continue|continues|continued|continuing]
    order: 1 <continuative>
    drop: 0
  - id: make-so
    rule: VP => ... $verb[$making] OBJ(CASE S(NP ADJP|NP|VP)) ...
    order: 0 ~3 2 する
    drop: 1
  - id: called
    rule: VP => ADVP... VBN[called|termed] OBJ(CASE NP|S(NP))
    order: 0 2 と 呼ばれる
    drop: 1
  - id: name-after-participle
    rule: OBJ => CASE NP|S(NP)
    parent: VP(ADVP... VBN[called|termed] _)
    drop: 0
  - id: name-as-complement
    rule: OBJ => CASE NP|S(NP)
    parent: VP(... VBN[named|considered|deemed] ...)
    order: 1 と
    drop: 0

  # Clauses of condition, time and reason go to the front of the sentence
  - id: adverbial-clause-first
    rule: VP => ... AUX|$verb ... ,? SBAR[first=$adverbial] ...
    order: ^4 0 1 2 5
    drop: 3
    then: continue
  - id: adverbial-clause-after-verb
    rule: VP => ... $verb ... ,? OBJ(CASE SBAR[first=$adverbial]) ...
    order: ^4 0 1 2 5
    drop: 3
    then: continue

  # Complements join their verb
  - id: complement-with-aside
    rule: VP => ... OBJ|NP|PP|ADJP PRN ...
    order: 0 (@1 2) 3
    then: repeat
  - id: there-is
    rule: VP => ... AUX[$be] ADVP... NP ...
    parent: S(... NP(EX) ...)
    order: 0 2 ~4 3 が ある 1
  - id: place-as-predicate
    rule: VP => ... AUX[$be] ADVP... PP[in|on|at|inside|within|under] ...
    order: 0 2 ~4 3 ある 1
  - id: place-takes-ni
    rule: PP => IN[in|on|at] NP
    parent: VP(... AUX[$be] ADVP|RB... _ ...)
    order: 1 に
    drop: 0
  - id: it-is-so-to
    rule: VP => ... AUX[$be] ADVP... ADJP|NP S(VP(AUX[to] ...)) ...
    parent: S(... NP[it] ...)
    order: 0 ~5 4 こと は 2 3 1
  - id: it-is-so-that
    rule: VP => ... AUX[$be] ADVP... ADJP|NP SBAR[first=that] ...
    order: 0 ~5 4 は 2 3 1
  - id: infinitive-as-predicate
    rule: VP => ... AUX[$be] ADVP... S(VP(AUX[to] ...)) ...
    order: 0 ~4 2 3 こと 1
  - id: purpose-infinitive
    rule: VP => ... AUX|$verb ... S(VP(AUX[to] ...)) ...
    order: 0 1 2 (3 ために) 4
    then: continue
  - id: participle-of-result
    rule: VP => ... AUX|$verb ... , S(VP(ADVP... VBG[!using] ...))
    order: 0 ~2 1 <continuative> 3 4
  - id: participle-of-manner
    rule: VP => ... AUX|$verb ... S(VP(ADVP... VBG|VBN ...)) ...
    order: 0 1 2 (3 <te>) 4
    then: continue
  - id: continuing-clause
    rule: VP => ... AUX|$verb ... , SBAR[first=which]
    order: 0 ~2 1 <continuative> 3 4
  - id: adjective-as-value
    rule: VP => ... $verb[$yielding] ADJP ...
    order: 0 (2 を @1) 3
    then: continue
  - id: adjective-as-state
    rule: VP => ... $verb ADVP... ADJP ...
    order: 0 (3 <adverb> @1) 2 4
    then: continue
  - id: indirect-object
    rule: VP => ... $verb OBJ(CASE NP) NP ...
    order: 0 ~4 2 3 を 1
  - id: auxiliary
    rule: VP => ... AUX ADVP|RB|,|PP... VP|NP|ADJP|SBAR !:... :? ...
    order: 0 2 ~4 3 1 5 6
  - id: goal-after-object
    rule: VP => ... $verb ADVP|PRT... OBJ? ... PP[$goal] !:... :? ...
    order: 0 ~6 3 ~4 5 2 1 7 8
  - id: chosen-particle-after-object
    rule: VP => ... $verb ADVP|PRT... OBJ? ... PP(CASE ...) !:... :? ...
    order: 0 ~6 3 ~4 5 2 1 7 8
  - id: manner-after-object
    rule: VP => ADVP... $verb OBJ ADVP|PRT
    order: 0 2 3 1
  - id: verb-last
    rule: VP => ... AUX|$verb !:... :? ...
    order: 0 ~2 1 3 4
