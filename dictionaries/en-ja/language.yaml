# How English words are looked up. Model-written; see docs/rbmt.md.

# The parts of speech to try for a word, best first, by its tag, its parent and the next sibling that is not
# `ignored` (`none` at the end). The first line that fits holds. `label` replaces the tag for the transfer rules.
readings:
  - {tag: MD, as: auxiliary verb noun}
  - {tag: TO, parent: VP, as: auxiliary}
  - {tag: VB VBD VBG VBN VBP VBZ, parent: VP, next: VP, as: auxiliary verb noun}
  - {tag: VB VBD VBP VBZ, parent: SQ SINV, as: auxiliary verb noun}
  - {tag: VBG VBN, parent: PP, as: preposition verb noun}
  - {tag: VBG, parent: NP NML, next: none, as: noun verb adjective, label: NN}
  - {tag: VBG, parent: NP NML, as: adjective noun verb, label: JJ}
  - {tag: VBN VBD, parent: NP NML ADJP, as: adjective verb noun, label: JJ}
  - {tag: VB VBP VBZ, parent: NP NML, as: noun verb adjective, label: NN}
  - {tag: VB VBD VBG VBN VBP VBZ, as: verb auxiliary noun adjective}
  - {tag: NN NNS NNP NNPS FW, as: noun pronoun number verb adjective adverb}
  - {tag: JJ JJR JJS, parent: NP, next: none, as: pronoun noun adjective verb}
  - {tag: JJ JJR JJS AFX, as: adjective verb noun determiner adverb}
  - {tag: RB RBR RBS RP WRB UH, as: adverb adjective noun preposition coordinator}
  - {tag: DT WDT PDT WP, parent: NP WHNP, next: none PP SBAR VP, as: pronoun determiner}
  - {tag: DT WDT PDT WP PRP$ WP$, as: determiner pronoun adjective}
  - {tag: PRP EX, as: pronoun noun}
  - {tag: CD, next: NN NNS JJ VBN NML ADJP, as: determiner number}
  - {tag: CD, as: number noun}
  - {tag: IN TO, next: S VP SBAR, as: conjunction preposition adverb}
  - {tag: IN TO, parent: SBAR, as: conjunction preposition adverb}
  - {tag: IN TO, parent: ADVP PRT QP, as: adverb preposition}
  - {tag: IN TO POS, as: preposition conjunction adverb}
  - {tag: CC, as: coordinator determiner adverb}
  - {as: punctuation noun adjective verb adverb preposition determiner pronoun coordinator}
ignored: RB ADVP PRN PRT , `` ''

# The labels of words that are read as auxiliaries, and of entries of several words.
labels:
  {auxiliary: AUX, noun: NN, adjective: JJ, adverb: RB, pronoun: PRP, determiner: DT, number: CD, preposition: IN,
   conjunction: IN, coordinator: CC}

# The marks that a tag puts on a verb.
tag_marks: {VBD: <past>, VBN: <passive>}

# Inflected forms: patterns for the end of a word with their replacements, then irregular forms. `marks` go on a
# form that is read as its own part of speech, and `derived` on one that is read as another.
forms:
  - pos: noun
    endings: {ies: y, s: "", (s|x|z|ch|sh|o)es: \1}
    irregular:
      {analyses: analysis, appendices: appendix, axes: axis, bacteria: bacterium, children: child, corpora: corpus,
       crises: crisis, criteria: criterion, diagnoses: diagnosis, feet: foot, formulae: formula, halves: half,
       hypotheses: hypothesis, indices: index, knives: knife, leaves: leaf, lives: life, matrices: matrix,
       maxima: maximum, men: man, mice: mouse, minima: minimum, nuclei: nucleus, parentheses: parenthesis,
       phenomena: phenomenon, radii: radius, shelves: shelf, spectra: spectrum, stimuli: stimulus, teeth: tooth,
       vertices: vertex, wives: wife, women: woman}
  - pos: verb
    endings: {ies: y, s: "", (s|x|z|ch|sh|o)es: \1}
    irregular: {has: have}
  - pos: verb
    endings: {ying: ie, (.)\1ing: \1, ing: e, (.)ing: \1}
  - pos: verb
    derived: <passive> <past>
    endings: {ied: y, ed: e, (.)ed: \1, (.)\1ed: \1}
    irregular:
      {arisen: arise, arose: arise, ate: eat, beaten: beat, became: become, began: begin, begun: begin, bent: bend,
       blew: blow, blown: blow, bore: bear, borne: bear, bought: buy, bound: bind, broke: break, broken: break,
       brought: bring, built: build, burnt: burn, came: come, caught: catch, chose: choose, chosen: choose,
       dealt: deal, did: do, done: do, drank: drink, drawn: draw, drew: draw, driven: drive, drove: drive,
       drunk: drink, dug: dig, eaten: eat, fallen: fall, fed: feed, fell: fall, felt: feel, fled: flee, flew: fly,
       flown: fly, forbade: forbid, forbidden: forbid, forgot: forget, forgotten: forget, fought: fight, found: find,
       froze: freeze, frozen: freeze, gave: give, given: give, gone: go, got: get, gotten: get, grew: grow,
       ground: grind, grown: grow, had: have, heard: hear, held: hold, hid: hide, hidden: hide, hung: hang,
       kept: keep, knew: know, known: know, laid: lay, learnt: learn, led: lead, left: leave, lent: lend, lost: lose,
       made: make, meant: mean, met: meet, overcame: overcome, overridden: override, overrode: override,
       overwritten: overwrite, overwrote: overwrite, paid: pay, proven: prove, ran: run, rebuilt: rebuild,
       rewritten: rewrite, rewrote: rewrite, ridden: ride, risen: rise, rode: ride, rose: rise, said: say,
       sang: sing, sank: sink, sat: sit, saw: see, seen: see, sent: send, shaken: shake, shook: shake, shot: shoot,
       shown: show, shrank: shrink, shrunk: shrink, slept: sleep, slid: slide, sold: sell, sought: seek,
       sped: speed, spent: spend, spoke: speak, spoken: speak, spun: spin, stole: steal, stolen: steal,
       stood: stand, struck: strike, stuck: stick, sung: sing, sunk: sink, swam: swim, taken: take, taught: teach,
       thought: think, threw: throw, thrown: throw, told: tell, took: take, undergone: undergo,
       understood: understand, underwent: undergo, undone: undo, went: go, withdrawn: withdraw, withdrew: withdraw,
       woke: wake, woken: wake, won: win, wore: wear, worn: wear, wound: wind, written: write, wrote: write}
  - pos: adjective
    marks: <more>
    endings: {ier: y, er: e, (.)er: \1, (.)\1er: \1}
  - pos: adjective
    marks: <most>
    endings: {iest: y, est: e, (.)est: \1, (.)\1est: \1}
  - pos: adjective
    marks: <adverb>
    endings: {ily: y, ly: "", bly: ble, ically: ic}
