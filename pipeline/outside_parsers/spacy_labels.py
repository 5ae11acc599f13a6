"""Renames the relations of spaCy's English models (ClearNLP's) to those that to_brackets reads.

Prepositions and copulas head their phrases here, unlike in Universal Dependencies. They do in Penn brackets too, so
those arcs stay as they are.
"""

from collections.abc import Sequence

from pipeline.syntax.conllu import Word

_UNIVERSAL = {
    "ROOT": "root",
    "acomp": "xcomp",
    "agent": "obl",
    "attr": "obj",
    "auxpass": "aux:pass",
    "csubjpass": "csubj:pass",
    "dative": "iobj",
    "dobj": "obj",
    "intj": "discourse",
    "meta": "dep",
    "neg": "advmod",
    "nmod": "compound",
    "npadvmod": "obl:unmarked",
    "nsubjpass": "nsubj:pass",
    "oprd": "xcomp",
    "pcomp": "xcomp",
    "pobj": "obj",
    "poss": "nmod:poss",
    "preconj": "cc:preconj",
    "predet": "det:predet",
    "prep": "obl",
    "prt": "compound:prt",
    "quantmod": "advmod",
    "relcl": "acl:relcl",
}


def with_universal_labels(words: Sequence[Word]) -> list[Word]:
    """A tree whose root is not labelled ROOT, as spaCy labels it, comes back unchanged."""
    if not any(word.relation == "ROOT" for word in words):
        return list(words)
    prepositions = {word.head for word in words if word.relation in ("pobj", "pcomp")}
    renamed = []
    for position, word in enumerate(words):
        head, relation = word.head, _UNIVERSAL.get(word.relation, word.relation)
        if relation == "conj":  # spaCy chains conjuncts; here they all hang from the first
            while words[head].relation == "conj":
                head = words[head].head
        elif relation == "aux" and word.tag == "TO":
            relation = "mark"
        elif relation == "ccomp" and position < head:  # the first clause of "A; B"
            relation = "parataxis"
        is_preposition = position in prepositions or word.relation == "prep"  # also "including" and "due"
        renamed.append(Word(word.form, "ADP" if is_preposition else word.category, word.tag, head, relation))
    return renamed
