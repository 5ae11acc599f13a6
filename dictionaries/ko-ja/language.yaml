# How Korean morphemes are looked up, by the tags of mecab-ko. Model-written; see docs/rbmt.md.

analysis: mecab-ko
entries: run together
unknown words: hangul

readings:
  - {tag: NNG NNP XR XSN SL, next: XSV, as: verb noun adjective}
  - {tag: NNG NNP XR SL, next: XSA, as: predicate adjective noun verb}
  - {tag: NNG NNP XR XPN IC SL UNKNOWN, as: noun pronoun adverb}
  - {tag: NNB NNBC XSN, as: noun-preposition noun preposition auxiliary}
  - {tag: NP, as: pronoun noun}
  - {tag: NR SN, as: number noun}
  - {tag: MM, as: determiner noun}
  - {tag: MAG MAJ, as: adverb coordinator noun}
  - {tag: VV, as: verb adjective noun}
  - {tag: VA, as: adjective verb}
  - {tag: VX XSV XSA VCP VCN EP, as: auxiliary verb}
  - {tag: EC EF, as: conjunction auxiliary}
  - {tag: ETM ETN, as: auxiliary conjunction}
  - {tag: JC, as: coordinator preposition}
  - {tag: JKS JKO JKG JKB JKC JKQ JX, as: preposition}
  - {tag: PART, as: punctuation}
  - {as: punctuation noun}
ignored: ""

labels: {noun: NNG}
