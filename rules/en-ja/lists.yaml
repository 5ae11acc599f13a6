# English to Japanese preordering: the label and word lists of the other files. Model-written.
priority: -9

labels:
  clause: S SINV SQ SBARQ FRAG
  nominal: NP NML NX NAC WHNP
  verb: VB* MD TO
  adverb: ADVP RB RBR RBS
  adjective: JJ JJR JJS VBN VBG ADJP
  preposition: IN TO
  conjunction: CC CONJP
  modifier: PP SBAR VP S ADJP ADVP RRC UCP  # what can follow a noun and belong to it
  stop: ". :"
  punctuation: ". : , `` '' -LRB- -RRB-"

words:
  article: a an the
  not: not 't n't never
  be: be am is are was were been being 's 're 'm isn aren wasn weren
  linking: $be become becomes became becoming remain remains remained seem seems seemed
  # Conjunctions whose clause sets the scene for the whole sentence.
  condition: >-
    if when whenever unless once until because since even after before provided
  # Words that open a second statement after a comma.
  afterthought: so which but except while whereas although though with without not
  # Prepositions that name where the object ends up.
  goal: to into onto as
  # Verbs whose object is also the subject of an infinitive.
  causing: >-
    allow* enabl* permit* let lets letting caus* forc* make makes made making tell* told ask* requir* want* expect*
    instruct* help* encourag*
  # Nouns that count what follows 'of'.
  quantity: lot lots plenty couple variety bunch dozens hundreds thousands
