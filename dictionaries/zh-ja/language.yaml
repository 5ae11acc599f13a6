# How Chinese words are looked up. Model-written; see docs/rbmt.md.

entries: run together
unknown words: han
objects: NP IP

readings:
  - {tag: VV, parent: VP, next: VP, as: auxiliary verb adjective noun}
  - {tag: VC SB AS, as: auxiliary verb}
  - {tag: VV VE, as: verb auxiliary adjective noun preposition}
  - {tag: VA, as: predicate adjective verb noun}
  - {tag: JJ, as: adjective determiner noun verb}
  - {tag: NN NR NT, as: noun pronoun number verb adjective}
  - {tag: PN, parent: NP, next: NN NP, as: determiner pronoun}
  - {tag: PN ETC, as: pronoun determiner noun}
  - {tag: DT CD OD M, as: determiner number pronoun noun}
  - {tag: AD, as: adverb adjective auxiliary conjunction noun verb}
  - {tag: P, next: IP, as: conjunction preposition}
  - {tag: P BA LB DEG DEC DEV DER, as: preposition conjunction}
  - {tag: LC, as: noun-preposition noun}
  - {tag: CS MSP SP, as: conjunction preposition adverb}
  - {tag: CC, as: coordinator adverb}
  - {as: punctuation noun}
ignored: AS PRN

labels:
  {auxiliary: AUX, noun: NN, adjective: JJ, adverb: AD, pronoun: PN, determiner: DT, number: CD, preposition: P,
   conjunction: CS, coordinator: CC}
