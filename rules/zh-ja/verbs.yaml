# Chinese to Japanese preordering: the verb ends its phrase, and what governs it follows. Model-written.
priority: -3

rules:
  - id: example  # 例如 X keeps its order
    rule: VP => VV[例如|比如|即] ...
    order: 0 1
  - id: explanation  # what follows a colon follows in Japanese too
    rule: "VP => ... $verb ... PU[:] VP|NP"
    order: 0 (1 >3 >4) 2
    then: continue
  - id: note-that  # 注意 , X
    rule: VP => VV PU IP
    order: 2 1 0
  - id: aspect
    rule: VP => ... $verb AS ...
    order: 0 (1 2) 3
    then: continue
  - id: rejected-alternative  # X 而不是 Y -> Y 不是 而 X, as in Y ではなく X
    rule: VP => VP PU? CC|ADVP? VP[first=不是|非]
    order: 3 2 1 0

  - id: pivot  # the example of Ehara (2015)
    rule: VP => VV NP IP
    order: 1 2 0
    examples:
      使各个电动机13旋转: 各个 电动机 13 旋转 使
  - id: object-and-goal  # 转换 X 为 Y; 返回 X 作为 Y
    rule: VP => ... $verb NP PP|VP[作为|用作]
    order: 0 2 を 3 1
  - id: object-and-circumstance  # 请参阅 X 了解 Y -> Y 了解 X 请参阅
    rule: VP => ... VV NP PU|CC? VP
    order: 0 4 3 2 を 1
  - id: object-and-comment  # 提供 X , 它 Y -> 它 Y , X 提供, as a relative clause
    rule: VP => ... VV NP PU IP|PP
    order: 0 4 3 2 を 1
  - id: object
    rule: VP => ... VV|VCD|VRD|VSB NP PRN? QP?
    order: 0 2 3 を 4 1
    examples:
      返回一个新的列表。: 新 的 一个 列表 を 返回 。
  - id: possessed
    rule: VP => VE NP PRN? ...
    order: 1 2 が 3 0
  - id: disposal  # 把 X V -> X 把 V
    rule: VP => BA IP
    order: ^ 0 1
  - id: ending  # 不 V -> V 不
    rule: VP => ... ADVP[$ending] ... VP
    order: 0 2 (3 1)
    then: repeat
    examples:
      它不接受参数。: 它 は 参数 を 接受 不 。
  - id: purpose-first  # under a main verb, 以 X says what it is for
    rule: VP => MSP ...
    parent: VP(VV NP ... _)
    order: 1 0
  - id: purpose  # 来 and 以 stand between the two verbs, as て does
    rule: VP => MSP[!所] ...
    order: 0 1
  - id: verb-last
    rule: VP => ... $verb|SB|LB|MSP !PRN... PRN?
    order: 0 2 1 3
