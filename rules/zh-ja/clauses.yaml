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
  - id: reason  # 因为 X -> X 因为
    rule: IP => ADVP[因为] !PU+
    order: 1 0
  - id: generic-you  # Japanese leaves it out, so it goes where it joins the auxiliary in a phrase
    rule: IP => ... NP[你|您] VP ...
    order: 0 2 1 3
  - id: subordinate-subject
    rule: IP => ... NP VP ...
    parent: CP|LCP|PP|VP
    order: 0 1 が 2 3
  - id: subject
    rule: IP => ... NP PU[,]? VP ...
    order: 0 1 は 2 3 4
  - id: condition  # 如果 X -> X 如果
    rule: CP => ADVP(CS) IP ...
    order: 1 2 0
    examples:
      如果文件不存在,则引发异常。: 文件 が 存在 不 如果 , 则 异常 を 引发 。
