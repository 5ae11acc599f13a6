# English to Japanese preordering: a patent claim names its parts first, and the invention last. Model-written.
priority: -1

words:
  comprising: comprising comprises

rules:
  - id: parts-before-comprising  # comprising : A ; B -> A ; B : comprising
    rule: "VP => VB*[$comprising] : !.+"
    order: 2 1 0
  - id: parts-before-invention  # the same, where the parser closed a phrase at the colon
    rule: "* => *[last=$comprising] : !.+ .?"
    order: 2 1 0 3
  - id: mistagged-comprising
    rule: NP => DT? !DT+ NN|VBG[comprising]
    order: 2 1
    drop: 0
