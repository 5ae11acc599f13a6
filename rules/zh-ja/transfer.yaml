# Chinese to Japanese transfer. Model-written; docs/rbmt.md lists the marks.
for: transfer
priority: -10

labels:
  verb: VV VE VA VCD VRD VSB JJ

words:
  unsaid: 你 您 我们 它  # subjects that Japanese leaves out
  ending: 不 未 没 没有 不再 尚未 并未 并不 从未 绝不 请 不要 别 已 已经 现已 正在 是否 可 不可
  requests: 请参阅 参阅 参见 见 详见 参看 注意
  causing: 使 让 使得 令
  serving: 用于 用来
  inside: 中 里 里面 当中 下

rules:
  # Clauses
  - id: disposed-object
    rule: IP => ... NP ... VP
    parent: VP(BA _)
    order: 0 1 を 2 3
  - id: agent
    rule: IP => NP ...
    parent: VP(LB _)
    order: 0 によって 1
  - id: unsaid-subject
    rule: IP => ... NP(PN[$unsaid]) VP ...
    drop: 1
    then: continue
  - id: embedded-subject
    rule: IP => ... NP PRN? VP ...
    parent: CP|LCP|PP|OBJ|VP
    order: 0 (1 2 が @3) 4
    then: continue
  - id: topic
    rule: IP => ... NP PRN? PU[,]? VP ...
    order: 0 (1 2 は 3 @4) 5
    then: continue
  - id: clause-as-topic
    rule: IP => ... IP VP ...
    order: 0 (1 <plain> こと は @2) 3
    then: continue
  - id: setting-as-topic
    rule: IP => ... PP[在|对于|关于](P !LCP(IP *)) PU[,] ...
    order: 0 (1 は) 2 3
    then: continue
  - id: purpose-as-topic
    rule: IP => ... IP[first=要|想要|若要] PU[,] ...
    order: 0 (1 に は) 2 3
    then: continue
  - id: reason
    rule: IP => ADVP[因为] !PU+
    order: 1 <plain> ため
    drop: 0
  - id: contrast-already-marked
    rule: IP => ADVP[但|但是|不过] PU? ...
    parent: IP(... IP PU[,] _ ...)
    drop: 0 1
    then: continue
  - id: contrast
    rule: IP => ... IP PU[,] IP[first=但|但是|不过] ...
    order: 0 (1 <polite> が 2) 3 4
    then: continue
  - id: joined-clauses
    rule: IP => ... IP PU[,] IP|VP ...
    order: 0 (1 <continuative> 2 @3) 4
    then: repeat
  - id: request
    rule: IP => ... VP[$requests] ...
    parent: ROOT|IP|PRN
    order: 0 (1 <request>) 2
  - id: main-clause
    rule: IP => ... VP ...
    parent: ROOT|IP|PRN|FRAG
    order: 0 (1 <polite>) 2
  - id: condition
    rule: CP => ADVP(CS) IP ...
    order: 1 0 2
  - id: participle  # 指定 的 -> 指定された
    rule: CP => IP(VP(VV)) DEC
    order: 0 <passive> <past> 1
  - id: participle-with-agent
    rule: CP => IP(VP(MSP|PP[所|由] VP(VV))) DEC
    order: 0 <passive> 1
  - id: negated-clause
    rule: OBJ => CASE IP(VP)
    parent: VP(VE[没有] _)
    drop: 0
  - id: clause-as-object
    rule: OBJ => CASE IP
    parent: VP[$serving]
    order: 1 ため 0
  - id: question-as-object
    rule: OBJ => CASE IP(... VP[first=是否])
    order: 1 0
  - id: nominalised-object
    rule: OBJ => CASE IP
    order: 1 <plain> こと 0
  - id: causee
    rule: OBJ => CASE NP
    parent: VP(VV[$causing] _ IP)
    order: 1 が
    drop: 0
  - id: object
    rule: OBJ => CASE *
    order: 1 0

  # Verb phrases
  - id: verbs-or
    rule: VP => ... VP PU? CC[或|或者|或是] VP ...
    order: 0 (1 <plain> か 、 @4) 5
    drop: 2 3
    then: repeat
  - id: verbs-but
    rule: VP => ... VP PU? CC[但|但是] VP ...
    order: 0 (1 <polite> が 、 @4) 5
    drop: 2 3
    then: repeat
  - id: rejected-alternative
    rule: VP => VP PU? CC|ADVP? VP[first=不是|非]
    order: 3 <continuative> 0
    drop: 1 2
  - id: verbs-and
    rule: VP => ... VP PU|CC+ VP ...
    order: 0 (1 <continuative> 、 @3) 4
    drop: 2
    then: repeat
  - id: means
    rule: VP => ... VP VP ...
    order: 0 (1 <te> @2) 3
    then: repeat
  - id: purpose-first
    rule: VP => MSP ...
    parent: VP(VV OBJ ... _)
    order: 1 0
  - id: purpose-after-means
    rule: VP => MSP ...
    drop: 0
  - id: joined-verbs
    rule: VCD => VV CC|PU VV
    order: 0 <continuative> 、 2
    drop: 1
  - id: result
    rule: VRD => VV VV
    drop: 1
  - id: ending
    rule: VP => ... ADVP[$ending] ... VP
    order: 0 2 (@3 1)
    then: repeat
  - id: can-serve  # 使われる says it already
    rule: VP => AUX[可|可以] VP[$serving]
    drop: 0
  - id: disposal
    rule: VP => BA IP
    drop: 0
  - id: passive-with-agent
    rule: VP => LB IP
    order: 1 <passive>
    drop: 0
  - id: example
    rule: VP => VV[例如|比如|如] OBJ(CASE NP)
    order: 例えば 1
    drop: 0
  - id: explanation
    rule: "VP => ... $verb|AUX ... PU[:] *"
    order: 0 (1 >3 >4) 2
    then: continue
  - id: note-that
    rule: VP => VV[注意] PU IP
    order: 2 <plain> こと に 0
    drop: 1
  - id: not-yet  # 没有 before a clause negates it
    rule: VP => VE[没有] OBJ(CASE IP(VP))
    order: 1 <not>
    drop: 0
  - id: pivot
    rule: VP => VV[$causing] OBJ IP
    order: 1 2 よう に 0
  - id: aspect
    rule: VP => ... $verb AUX[了|过|着] ...
    order: 0 (@1 2) 3
    then: continue
  - id: object-and-role
    rule: VP => ... $verb OBJ VP[作为|用作]
    order: 0 2 3 <te> 1
  - id: object-and-goal
    rule: VP => ... $verb OBJ PU? PP
    order: 0 2 4 1
    drop: 3
  - id: object-and-purpose
    rule: VP => ... $verb OBJ PU? VP[first=来|以|以便]
    order: 0 4 2 1
    drop: 3
  - id: object-and-circumstance
    rule: VP => ... $verb OBJ PU|CC? VP
    order: 0 4 <te> 、 2 1
    drop: 3
  - id: object-and-comment
    rule: VP => ... $verb OBJ PU IP
    order: 0 2 1 <continuative> 3 4
  - id: verb-last
    rule: VP => ... $verb|AUX|VC !PRN... PRN?
    order: 0 2 1 3

  # Phrases
  - id: place-after-verb
    rule: PP => P[在] *
    parent: VP(... $verb ... _ ...)
    order: 1 に
    drop: 0
  - id: time
    rule: PP => P[在|当|每当] LCP[时|之前|之后|前|后|期间]
    order: 1 に
    drop: 0
  - id: postposition
    rule: PP => ADVP... P|CS !PU+ PU...
    order: 0 2 1 3
  - id: plain-inside  # 在 X 中 is X で
    rule: LCP => NP LC[$inside]
    parent: PP
    drop: 1
  - id: noun-and-time
    rule: LCP => NP LC[时|之前|之后|前|后|之间|期间|下面|上面|前面|后面]
    order: 0 の 1
  - id: after-clause
    rule: LCP => IP LC[之后|后|以后]
    order: 0 <past> 1
  - id: rejected-noun
    rule: NP => NP CONJP NP
    order: 2 で は なく 0
    drop: 1
  - id: clause-before-determiner
    rule: NP => QP|DP CP|DNP+ ...
    order: 1 0 2
