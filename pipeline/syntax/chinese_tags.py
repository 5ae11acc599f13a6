"""Chinese dependency trees with the tags of the Penn Chinese Treebank, which spaCy's have already and UD's lack."""

from collections.abc import Sequence

from pipeline.syntax.conllu import Word

_RENAMED = {
    "NNP": "NR",
    "NNB": "M",
    "FW": "NN",
    "SFN": "NN",
    "SFV": "VV",
    "SFA": "NN",
    "PFA": "JJ",
    "PFN": "NN",
    "PRP": "PN",
    "PRD": "PN",
    "WP": "PN",
    "MD": "VV",
    "RB": "AD",
    "UH": "SP",
    "IJ": "NN",
    "URL": "NN",
    "X": "NN",
}
_CONDITIONS = frozenset("如果 若 虽然 即使 除非 只要 无论 一旦 尽管 只有 即便 不管 不论 假如 要是 哪怕".split())
_PARTICLES = frozenset("来 以 所 以便 去".split())


def _tag(word: Word, position: int) -> str:
    follows, is_marker = position > word.head, word.relation.startswith(("case", "mark"))
    if word.category == "PUNCT":
        return "PU"
    if word.form in _CONDITIONS:
        return "CS"
    if word.tag in ("DEC", "DEG"):
        return "DEC" if word.relation.startswith("mark") else "DEG"
    if word.tag == "BB":
        return "BA" if word.form in ("把", "将") else "SB"
    if word.relation.startswith("mark") and not follows and word.form in _PARTICLES:
        return "MSP"
    if word.tag == "IN" or word.relation == "case:loc":
        return "LC" if follows else "P"
    if is_marker and word.tag in ("VV", "VC") and not follows:
        return "P"
    if word.tag == "JJ" and word.relation not in ("amod", "compound", "nmod", "advmod"):
        return "VA"
    if word.tag == "VV" and word.relation in ("compound", "compound:nn") and not follows:
        return "NN"
    return "VE" if word.form in ("有", "没有") and word.tag == "VV" else _RENAMED.get(word.tag, word.tag)


def with_chinese_tags(words: Sequence[Word]) -> list[Word]:
    """把 and 被 are moved from their noun to its verb."""
    tagged = [word._replace(tag=_tag(word, position)) for position, word in enumerate(words)]
    for position, word in enumerate(tagged):
        if word.tag in ("BA", "SB") and word.relation == "case" and tagged[word.head].head >= 0:
            tagged[position] = word._replace(head=tagged[word.head].head, relation="aux")
    return tagged
