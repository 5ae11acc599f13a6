# Chinese to Japanese preordering: subjects and subordinate clauses. Model-written.
priority: -2

rules:
  - id: disposed-object  # goes before 把, which becomes を
    rule: IP => ... NP ... VP
    parent: VP(BA _)
    order: ^0 ^1 2 3
  - id: agent
    rule: IP => NP ...
    parent: VP(LB _)
    order: 0 に 1
  - id: subordinate-subject
    rule: IP => ... NP[!你|您] VP ...
    parent: CP|LCP|PP|VP
    order: 0 1 が 2 3
  - id: subject
    rule: IP => ... NP[!你|您] PU[,]? VP ...
    order: 0 1 は 2 3 4
  - id: condition  # 如果 X -> X 如果
    rule: CP => ADVP(CS) IP ...
    order: 1 2 0
    examples:
      如果文件不存在,则引发异常。: 文件 が 存在 不 如果 , 则 异常 を 引发 。
