"""English trees in the style of manuals, made from those of ordinary prose, which seldom leaves out a subject.

A derived tree has the shape of an instruction, a description or a heading, and some of its words are technical ones.
"""

from collections.abc import Sequence
from random import Random

from nltk import Tree

from pipeline.syntax.brackets import is_tag, tag_nodes
from pipeline.syntax.forest import ROOT
from pipeline.syntax.technical_words import CONSTANTS, NOUNS, VERBS, inflect, with_s

_LONGEST = 32  # tokens in a tree that is drawn on
_AUXILIARIES = frozenset("be is are was were been being am 's 're 'm has have had having 've do does did".split())
_FINITE = ("VBZ", "VBP", "VBD")


def derive_trees(trees: Sequence[Tree], seed: int, share: float = 0.6) -> list[Tree]:
    """A new tree for that share of the short ones."""
    random = Random(seed)
    derived = []
    for tree in trees:
        if len(tag_nodes(tree)) <= _LONGEST and random.random() < share:
            top = tree[0].copy(deep=True)
            top = _reshaped(top, random) if random.random() < 0.6 else top
            _reword(top, random)
            _restyle(top, random)
            derived.append(Tree(ROOT, [top]))
    return derived


def _labels(node: Tree) -> list[str]:
    return [] if is_tag(node) else [child.label() for child in node]


def _transitive_verb(node: Tree) -> Tree | None:
    """The tag node of a verb phrase's verb, if any verb of VERBS could stand there."""
    labels = _labels(node)
    if node.label() != "VP" or not labels or not labels[0].startswith("VB") or node[0][0].lower() in _AUXILIARIES:
        return None
    is_passive = labels[0] == "VBN" and not {"NP", "S", "VP", "ADJP", "PRT"} & set(labels)
    return node[0] if is_passive or labels[1:2] == ["NP"] and labels.count("NP") == 1 else None


def _reshaped(clause: Tree, random: Random) -> Tree:
    """The clause without its subject, or as it is if that would not be English."""
    labels = _labels(clause)
    if clause.label() != "S" or labels.count("NP") != 1 or labels.count("VP") != 1:
        return clause
    subject, verb = labels.index("NP"), labels.index("VP")
    before, predicate, after = clause[:subject], clause[verb], clause[verb + 1 :]
    conjuncts = [part for part in predicate if part.label() == "VP"] if "CC" in _labels(predicate) else [predicate]
    verbs = [node for part in conjuncts if (node := _transitive_verb(part)) and node.label() in _FINITE]
    if verbs and len(verbs) == len(conjuncts):
        tag = random.choice(["VB", "VB", "VB", "VBZ", "VBZ", "VBN" if before else "VBG"])
        for node in verbs:
            node.set_label(tag)
            node[0] = inflect("return" if random.random() < 0.15 else random.choice(VERBS), tag)
        return Tree("S", [predicate] if tag == "VBG" else [*before, predicate, *after])
    kinds = _labels(predicate)
    if kinds == ["MD", "VP"] and tag_nodes(predicate[1])[0][0] not in _AUXILIARIES:
        return Tree("S", [*before, predicate[1], *after])
    if kinds[0] in _FINITE and predicate[0][0] in ("is", "are", "was", "were") and len(kinds) == 2:
        return _without_be(clause[subject], predicate[1], after, random) or clause
    return Tree("S", [*before, predicate, *after]) if kinds[0] in ("VBZ", "MD") else clause


def _without_be(subject: Tree, complement: Tree, after: list[Tree], random: Random) -> Tree | None:
    if _labels(complement)[:1] == ["VBN"] and complement.label() == "VP":
        is_named = random.random() < 0.3 and _labels(subject) != ["PRP"]  # error raised when ...
        return Tree("NP", [subject, complement, *after]) if is_named else Tree("S", [complement, *after])
    if complement.label() == "NP":
        return Tree("NP", [*complement, *after])
    return Tree("FRAG", [complement, *after]) if complement.label() == "ADJP" else None


def _identifier(random: Random) -> Tree:
    noun, other, verb = random.choice(NOUNS), random.choice(NOUNS), inflect(random.choice(VERBS), "VB")
    code = [f"{verb}_{noun}()", f"{noun}.{verb}()", f"{noun}_{other}", f"--{noun}", f"{noun}.{other}".upper()]
    names = [noun.title() + other.title(), noun.title(), noun[:3].upper(), random.choice(CONSTANTS)]
    plain = [noun, noun[:3], noun[0] + other, verb + noun[:4]]
    return Tree("NN", [random.choice(code + names + plain)])


def _reword(node: Tree, random: Random) -> None:
    if is_tag(node):
        if node.label() in ("NN", "NNS") and random.random() < 0.5:
            noun = random.choice(NOUNS)
            node[0] = noun if node.label() == "NN" else with_s(noun)
        return
    if (verb := _transitive_verb(node)) and verb.label() != "VBD" and verb[0] != "return" and random.random() < 0.3:
        verb[0] = inflect(random.choice(VERBS), verb.label())
    for child in node:
        _reword(child, random)
    labels = _labels(node)
    if node.label() == "NP" and labels[-1] in ("NN", "NNP") and all(map(is_tag, node)):
        draw = random.random()
        if draw < 0.2:
            node[:] = [_identifier(random)]
        elif draw < 0.35 and labels[0] == "DT":  # the timeout argument; the argument timeout
            node.insert(len(node) - (draw < 0.3), _identifier(random))


def _restyle(top: Tree, random: Random) -> None:
    """Some sentences end in a colon, and some headings have capitals."""
    leaves = tag_nodes(top)
    if leaves[-1][0] == "." and random.random() < 0.15:
        leaves[-1].set_label(":")
        leaves[-1][0] = ":"
    elif leaves[-1].label().startswith("NN") and len(leaves) < 8 and random.random() < 0.5:
        for leaf in leaves[1:]:
            if leaf.label().startswith(("NN", "JJ")) and leaf[0].isalpha():
                leaf[0] = leaf[0][0].upper() + leaf[0][1:]
