"""Turns a Universal Dependencies tree into Penn-style brackets.

A word grows by layers, from its base phrase out to its clause, and each dependent joins the layer that its relation
names. Penn tags, where the words have them, add what English needs: wh-phrases, infinitives and participles.
"""

from collections.abc import Sequence

from nltk import Tree

from pipeline.syntax.brackets import is_tag, tag_nodes
from pipeline.syntax.chinese_brackets import to_chinese_brackets
from pipeline.syntax.conllu import Word
from pipeline.syntax.growth import Growth

# Layers. Each auxiliary has one of its own above _VERB; conjuncts join half a step above the layer that they match.
_BASE, _MODIFIED, _CASE, _VERB, _CLAUSE, _MARKED, _OUTER = 0, 1, 2, 3, 100, 101, 102

_PHRASES = {"ADJ": "ADJP", "ADV": "ADVP", "ADP": "PP", "INTJ": "INTJ", "PART": "ADVP", "CCONJ": "CONJP"}
_PENN_TAGS = {"ADD": "NN", "GW": "NN", "NFP": ":"}  # for the tags that web treebanks add
_CLAUSAL = frozenset(["nsubj", "csubj", "expl", "cop", "aux", "mark"])
_BARE = frozenset(
    ["det", "amod", "compound", "nummod", "flat", "fixed", "goeswith", "case", "mark", "aux", "cop", "cc"]
)
_OF_CLAUSE = frozenset(["obl", "advcl", "advmod", "discourse", "vocative", "parataxis", "dislocated"])
_FINITE = frozenset(["VBZ", "VBD", "VBP", "MD"])
_WH_TAGS = frozenset(["WDT", "WP", "WP$", "WRB"])


def to_brackets(words: Sequence[Word], language: str = "en") -> Tree:
    return to_chinese_brackets(words) if language == "zh" else _Converter(words).tree()


def _is_one_word(tree: Tree) -> bool:
    return len(tree) == 1 and (is_tag(tree) or is_tag(tree[0]))


class _Converter(Growth):
    def is_verb(self, head: int) -> bool:
        return self.words[head].category in ("VERB", "AUX") and self.relations[head] not in _BARE

    def is_clause(self, head: int) -> bool:
        return self.is_verb(head) or bool(self.having(head, *_CLAUSAL))

    def auxiliaries(self, head: int) -> list[int]:
        """Nearest first. One that is fronted before the subject is not among them."""
        subject = max([position for position in self.having(head, "nsubj", "expl") if position < head], default=-1)
        found = self.having(head, "aux", "cop") + [to for to in self.having(head, "mark") if self.words[to].tag == "TO"]
        return sorted((position for position in found if position > subject), key=lambda position: abs(position - head))

    def project(self, head: int) -> Tree:
        word = self.words[head]
        tree = Tree(_PENN_TAGS.get(word.tag, word.tag), [str(head)])
        if not self.dependents[head] and self._stays_bare(head):
            return tree
        parts = {position: self.project(position) for position in self.dependents[head]}
        layers = {position: self._layer(head, position, part) for position, part in parts.items()}
        if self.is_verb(head):
            layers = {position: max(layer, _VERB) for position, layer in layers.items()}
        layers = self.outwards(head, layers)
        needed = {_VERB if self.is_verb(head) else _BASE} | ({_CLAUSE} if self._needs_clause(head) else set())
        for layer in sorted(needed | set(layers.values())):
            members = {position: parts[position] for position in parts if layers[position] == layer}
            label = self._label(head, layer, tree, members)
            tree = Tree(label, [part for _, part in sorted((members | {head: tree}).items())])
            tree[:] = [piece for part in tree for piece in ([part] if part.label() else part)]
            if layer % 1 and label in ("NP", "NML", "ADJP", "ADVP") and all(map(_is_one_word, tree[1:])):
                if all(map(is_tag, tree[0])):  # single words conjoin flat
                    tree[:] = tag_nodes(tree)
        return self._finished(head, tree)

    def _stays_bare(self, head: int) -> bool:
        word = self.words[head]
        if self.relations[head] == "advmod":
            modifies_word = not self.is_clause(word.head) or word.head == head + 1 and not self.is_verb(word.head)
            return word.tag != "WRB" and (word.category == "PART" or modifies_word)
        if word.relation == "compound:prt" or word.relation == "amod" and head > word.head:
            return False
        if word.relation in ("nmod:unmarked", "appos") and head == word.head + 1:  # Figure 3
            return True
        return self.relations[head] in _BARE or word.relation in ("punct", "nmod:poss", "nmod:desc")

    def _needs_clause(self, head: int) -> bool:
        if self.relations[head] == "conj" or self.words[head].relation == "acl" and not self.auxiliaries(head):
            return bool(self.having(head, "nsubj", "csubj", "expl")) or any(
                self.words[mark].tag != "TO" for mark in self.having(head, "mark")
            )
        return self.is_verb(head) or bool(self.having(head, "cop"))

    def _layer(self, head: int, position: int, part: Tree) -> float:
        relation, auxiliaries = self.relations[position], self.auxiliaries(head)
        if position in auxiliaries:
            return _VERB + self.is_verb(head) + auxiliaries.index(position)
        if relation == "conj":
            return self._conjunct_layer(head, part) + 0.5
        if relation == "mark" or self.is_clause(head) and position < head and part.label().startswith("WH"):
            return _MARKED
        if relation == "case":
            return _BASE if self.words[position].tag == "POS" else _CASE
        if relation in _CLAUSAL and (position < head or not self.is_verb(head)):
            return _CLAUSE
        if relation == "parataxis" and self.is_clause(head) and position > head and part.label() == "S":
            return _OUTER
        if self.is_verb(head) or self.is_clause(head) and relation in _OF_CLAUSE and not is_tag(part):
            if position > head:
                return _BASE if relation == "obl" and self.words[head].category == "ADJ" else _VERB
            before = [auxiliary for auxiliary in auxiliaries if auxiliary < position]
            return self._layer(head, before[0], part) if before else _CLAUSE
        if self.words[position].category == "PART" and auxiliaries and position < head:
            return _VERB
        follows_noun = self.words[head].category not in _PHRASES and position > head
        return _MODIFIED if follows_noun and not is_tag(part) and relation not in ("flat", "nummod") else _BASE

    def _conjunct_layer(self, head: int, part: Tree) -> int:
        if part.label() == "VP" and self.is_clause(head):
            first_tag = tag_nodes(part)[0].label()
            return _CLAUSE - 1 if first_tag in _FINITE or first_tag == "TO" else _VERB
        return {"S": _CLAUSE, "SQ": _CLAUSE, "SBAR": _MARKED, "PP": _CASE}.get(part.label(), _MODIFIED)

    def _label(self, head: int, layer: float, below: Tree, members: dict[int, Tree]) -> str:
        if layer == _BASE:
            if self.relations[head] in ("cc", "nummod", "amod", "compound"):
                particle = "PRT" if self.words[head].relation == "compound:prt" else "NML"
                return {"cc": "CONJP", "nummod": "QP", "amod": "ADJP"}.get(self.relations[head], particle)
            return _PHRASES.get(self.words[head].category, "NP")
        if layer == _CASE:
            return "PP"
        if layer == _MARKED:
            verb = [*self.auxiliaries(head)[::-1], head][0]
            return "PP" if self.words[verb].tag == "VBG" and below[0].label() == "VP" else "SBAR"
        if layer == _CLAUSE:
            return "SQ" if any(self.relations[position] in ("aux", "cop") for position in members) else "S"
        if layer == _OUTER:
            return "S"
        return "VP" if _VERB <= layer < _CLAUSE and (layer % 1 == 0 or self.is_verb(head)) else below.label()

    def _finished(self, head: int, tree: Tree) -> Tree:
        """Adds what the phrase's place in the sentence decides."""
        label, relation = tree.label(), self.words[head].relation
        if (
            self.relations[head] in ("case", "mark") and self.words[head].head >= 0
        ):  # because of, so that: the parent takes the words
            return Tree("", tag_nodes(tree))
        if label == "S" and (relation.endswith(":relcl") or relation == "ccomp"):
            return Tree("SBAR", [tree])
        if label == "SBAR" and tree[-1].label() == "SQ":
            tree.set_label("SBARQ")
        opening = tag_nodes(tree[-1] if label == "PP" else tree)[0]
        if label in ("NP", "PP", "ADVP", "ADJP") and opening.label() in _WH_TAGS and head < self.words[head].head:
            tree.set_label(f"WH{label}")
            if label == "PP" and tree[-1].label() == "NP":
                tree[-1].set_label("WHNP")
        return tree
