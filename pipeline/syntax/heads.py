"""Head rules for Penn labels, English after Collins (1999) and Chinese, compiled to tables and applied to arrays."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from pipeline.arrays import Array
from pipeline.kernel import kernel

PUNCTUATION = frozenset([",", ".", ":", "``", "''", "-LRB-", "-RRB-", "HYPH", "NFP", "PU"])

_VERB = "VBD|VBN|MD|VBZ|VB|VBG|VBP"
_NOUN = "NN|NNS|NNP|NNPS"
_NOUN_PHRASE = f"> POS|{_NOUN}|NX|NML|PRP < NP > $|ADJP > CD > JJ|JJR|JJS|RB|QP|DT"

# Steps in order of preference. '<' takes the leftmost match from there on and '>' the rightmost; 'A|B' is one step.
# With no match, the last direction picks among the children that are not punctuation.
_RULES = {
    "ADJP": "< NNS QP NN $ JJ VBN VBG ADJP JJR JJS ADVP NP DT FW RBR RBS SBAR RB",
    "ADVP": "> RB RBR RBS FW ADVP TO CD JJR JJ IN NP JJS NN",
    "CONJP": "> CC RB IN",
    "FRAG": "< VP S ADJP NP PP SBAR",
    "LST": "> LS :",
    "NAC": f"< {_NOUN} NP NAC EX $ CD QP PRP VBG JJ JJS JJR ADJP FW",
    "NML": f"> {_NOUN}|NML < NP > CD",
    "NP": _NOUN_PHRASE,
    "NX": _NOUN_PHRASE,
    "PP": "> IN TO VBG VBN RP FW < PP",
    "PRT": "> RP",
    "QP": "> $ NNS NN CD JJ RB DT QP JJR JJS",
    "RRC": "> VP NP ADVP ADJP PP",
    "S": "< TO VP S SBAR ADJP UCP NP",
    "SBAR": "< WHNP WHPP WHADVP WHADJP IN DT S SQ SINV SBAR FRAG",
    "SBARQ": "< SQ S SINV SBARQ FRAG",
    "SINV": "< VBZ VBD VBP VB MD VP S SINV ADJP NP",
    "SQ": "< VBZ VBD VBP VB MD VP SQ",
    "UCP": ">",
    "VP": f"< TO {_VERB} VP ADJP NN NNS NP",
    "WHADJP": "< WRB JJ ADJP",
    "WHADVP": "> WRB",
    "WHNP": f"> {_NOUN} < WDT WP WP$ WHADJP WHPP WHNP",
    "WHPP": "> IN TO FW",
}
# Of joined clauses or verb phrases the last is the head, as it is in Japanese.
_CHINESE_RULES = {
    "ADJP": "> JJ|ADJP",
    "ADVP": "> AD|CS|ADVP",
    "CP": "> DEC IP|CP",
    "DNP": "> DEG",
    "DP": "< DT DP",
    "DVP": "> DEV",
    "FRAG": "> IP|VP NP",
    "IP": "> VP|IP|CP",
    "LCP": "> LC LCP",
    "NP": "> NN|NR|NT|PN|NP QP|CD",
    "PP": "< P PP",
    "QP": "> CD|OD|QP CLP",
    "VCD": "> VV|VA",
    "VP": "< VV|VC|VE|VA|VCD|VRD|VSB|VNV|VPT|VCP > VP|IP",
}
_JAPANESE_RULES = {"S": "> VX", "VX": "< N V ADJ", "NP": "> NP|N", "PP": "> P NP", "SBAR": "> P", "PRN": "< S NP"}
# A set of labels is known by those that no English treebank has.
_OTHER_LANGUAGES = [({"IP", "VV", "PU", "NR", "AD"}, _CHINESE_RULES), ({"N", "VX"}, _JAPANESE_RULES)]


# What comes before those rules to find the main verb: past auxiliaries, and in the last of joined clauses.
_TO_MAIN_VERB = {"VP": "> VP", "S": "> VP|S", "SQ": "> VP", "SINV": "> VP", "SBAR": "> S", "CP": "> IP|CP"}


def head_table(labels: Sequence[str], main_verb: bool = False) -> Array:
    """By parent and child label: twice the step that takes the child, plus one if that step searches from the right."""
    return _head_table(tuple(labels), main_verb)


@lru_cache(maxsize=8)
def _head_table(labels: tuple[str, ...], main_verb: bool) -> Array:
    table = np.zeros((len(labels), len(labels)), np.int16)
    rules = next((own for signs, own in _OTHER_LANGUAGES if signs.intersection(labels)), _RULES)
    for parent, name in enumerate(labels):
        codes: dict[str, int] = {}
        from_right = False
        steps = (_TO_MAIN_VERB.get(name, "") if main_verb else "").split() + rules.get(name, "<").split()
        for step, text in enumerate(steps):
            if text in ("<", ">"):
                from_right = text == ">"
            else:
                codes = dict.fromkeys(text.split("|"), 2 * step + from_right) | codes
        table[parent] = [codes.get(child, 2 * (len(steps) + (child in PUNCTUATION)) + from_right) for child in labels]
    return table


@kernel
def find_heads(table: Array, label: Array, child_offsets: Array, children: Array, node_offsets: Array) -> Array:
    """For each node of a forest, the position of its head among its children; -1 for a tag."""
    head = np.full(len(label), -1, np.int16)
    for sentence in range(len(node_offsets) - 1):
        base = node_offsets[sentence]
        for node in range(base, node_offsets[sentence + 1]):
            best = 1 << 15
            for slot in range(child_offsets[node], child_offsets[node + 1]):
                code = table[label[node], label[base + children[slot]]]
                if code < best or (code == best and code % 2 == 1):
                    best = code
                    head[node] = slot - child_offsets[node]
    return head
