"""Turns a Chinese dependency tree, UD's or spaCy's, into brackets like those of the Penn Chinese Treebank.

As for English, a word grows by layers. Tags say more here than relations, which the two schemes name differently.
"""

from collections.abc import Sequence

from nltk import Tree

from pipeline.syntax.brackets import is_tag, tag_nodes
from pipeline.syntax.chinese_tags import with_chinese_tags
from pipeline.syntax.conllu import Word
from pipeline.syntax.growth import Growth

# Above _CORE, each auxiliary and each run of adverbials has a layer of its own.
_BASE, _MODIFIED, _LIST, _CORE, _VERBS, _CLAUSE, _CLAUSES = 0, 1, 2, 10, 200, 201, 202
_MARKERS = {"LC": (210, "LCP"), "P": (211, "PP"), "CS": (211, "CP"), "SP": (212, "CP")}
_MARKERS |= {"DEG": (213, "DNP"), "DEC": (213, "CP"), "DEV": (213, "DVP")}
_PHRASES = {"AD": "ADVP", "CS": "ADVP", "DT": "DP", "CD": "QP", "OD": "QP", "JJ": "ADJP"}
_VERB_TAGS = frozenset(["VV", "VA", "VC", "VE"])
_FUNCTION_TAGS = frozenset([*_MARKERS, "AS", "BA", "SB", "MSP", "ETC", "CC", "PU", "DER"])
_CAUSATIVES = frozenset(["使", "使得", "让", "令"])
_JOINING = frozenset(["conj", "parataxis", "dep", "advcl"])
_COMPOUNDING = frozenset(["compound", "nmod", "flat", "name", "appos", "case"])


def to_chinese_brackets(words: Sequence[Word]) -> Tree:
    return _Converter(with_chinese_tags(words)).tree()


class _Converter(Growth):
    def project(self, head: int) -> Tree:
        word = self.words[head]
        tree = Tree(word.tag, [str(head)])
        if not self.dependents[head] and self._stays_bare(head):
            return Tree("CLP", [tree]) if word.tag == "M" else tree
        parts = {position: self.project(position) for position in self.dependents[head]}
        layers = self.outwards(head, {position: self._layer(head, position, part) for position, part in parts.items()})
        for layer in sorted({_CORE if word.tag in _VERB_TAGS else _BASE, *layers.values()}):
            members: dict[float, Tree] = {position: parts[position] for position in parts if layers[position] == layer}
            tree = self._grown(head, layer, tree, members)
        is_predicate = self.relations[head] in _JOINING or self.relations[head] == "xcomp" and head < word.head
        return Tree("IP", [tree]) if tree.label() == "VP" and not is_predicate else tree

    def _stays_bare(self, head: int) -> bool:
        word = self.words[head]
        if word.head < 0:
            return False
        if word.tag in _FUNCTION_TAGS or self.relations[head] in ("aux", "cop", "mark", "clf"):
            return word.tag != "AD"
        if word.tag in _VERB_TAGS:
            return self.relations[head] in ("compound", "xcomp") and abs(word.head - head) == 1 or self._governs(head)
        return self.relations[head] in _COMPOUNDING and word.tag not in _PHRASES and not self._is_predicate(word.head)

    def _is_predicate(self, head: int) -> bool:
        return self.words[head].tag in _VERB_TAGS

    def _governs(self, position: int) -> bool:
        """Whether the word takes the verb phrase after it as its complement."""
        word = self.words[position]
        is_light = self.relations[position] in ("aux", "cop", "xcomp") and word.tag in _VERB_TAGS
        return position < word.head and not self.dependents[position] and (is_light or word.tag in ("BA", "SB", "MSP"))

    def _layer(self, head: int, position: int, part: Tree) -> float:
        relation, tag = self.relations[position], self.words[position].tag
        before = [other for other in self.dependents[head] if other < head]
        copula = min(self.having(head, "cop"), default=-1)
        if tag in _MARKERS and is_tag(part) and (position < head) == (tag in ("P", "CS")):
            return _MARKERS[tag][0]
        if position > head:
            if relation in _JOINING and part.label() in ("VP", "IP", "CP"):
                return _VERBS if part.label() == "VP" else _CLAUSES
            if self._is_predicate(head):
                return _CORE
            return _LIST if relation == "conj" or tag == "ETC" else _BASE if is_tag(part) or tag == "M" else _MODIFIED
        if relation in ("nsubj", "csubj") and not any(
            self.words[other].tag in ("BA", "SB") for other in before if other < position
        ):
            return _CLAUSE
        if not self._is_predicate(head) and position > copula:
            return _BASE if is_tag(part) else _MODIFIED
        if relation in _JOINING and part.label() in ("VP", "IP"):
            return _VERBS if part.label() == "VP" else _CLAUSES
        governors = sum(self._governs(other) for other in before if other > position)
        return _CORE + 2 * governors + 1 + self._governs(position)

    def _grown(self, head: int, layer: float, below: Tree, members: dict[float, Tree]) -> Tree:
        first = members[min(members)] if members else below
        marker = next((part for part in members.values() if part.label() in _MARKERS and layer > _CLAUSES), None)
        if below.label() == "VP" and (marker and marker.label() != "DEV" or layer == _CLAUSES):
            below = Tree("IP", [below])
        if first.label() in ("BA", "SB") and below.label() == "VP" and below[0].label() == "NP":
            below.set_label("IP")
            first.set_label("BA" if first.label() == "BA" else "LB")
        if self.words[head].form in _CAUSATIVES and layer == _CORE:  # the subject of their clause is their object
            for position, part in list(members.items()):
                if part.label() == "IP" and len(part) > 1 and part[0].label() == "NP":
                    members[position], members[position + 0.5] = part[0], Tree("IP", part[1:])
        if marker:
            label = _MARKERS[marker.label()][1]
            if marker.label() == "CS":
                marker[:] = [marker.copy()]
                marker.set_label("ADVP")
            elif marker.label() in ("DEC", "DEG"):
                label = "CP" if below.label() == "IP" else "DNP"
                marker.set_label("DEC" if label == "CP" else "DEG")
        elif layer >= _CORE:
            label = "VP" if layer < _CLAUSE else "IP"
        else:
            label = _PHRASES.get(self.words[head].tag, "NP")
        grown = Tree(label, [part for _, part in sorted((members | {head: below}).items())])
        return Tree(label, tag_nodes(grown)) if label == "QP" and len(grown) == 1 else grown
