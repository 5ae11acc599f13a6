"""The width and punctuation that the target training text uses."""

import string
from collections import Counter
from collections.abc import Sequence
from itertools import chain

from pipeline.text.lines import Tokens
from pipeline.text.spans import INNER_SPACE, span_kind
from pipeline.text.width import WIDE

Forms = dict[str, str]  # from a character of ours to the text's

_GROUPS = [string.digits, string.ascii_letters, *string.punctuation.replace("~", "")]


def learn_forms(lines: Sequence[str], sentences: Sequence[Tokens]) -> Forms:
    """From raw lines and their tokens."""
    typed, tokens = Counter("".join(lines)), Counter(chain.from_iterable(sentences))
    used: Counter[str] = Counter()
    for token, count in tokens.items():
        for character in token if _may_change(token) else "":
            used[character] += count
    forms: Forms = {}
    for group in _GROUPS:
        if 2 * sum(typed[wide] for wide in group.translate(WIDE)) > sum(used[character] for character in group):
            forms |= zip(group, group.translate(WIDE), strict=True)
    for ideographic, western in "、,", "。.":  # science in Japanese often writes ， and ．
        if tokens[western] > 100 * tokens[ideographic]:
            forms[ideographic] = forms.get(western, western)
    return forms


def _may_change(token: str) -> bool:
    return token.isalnum() or span_kind(token) != "code"


def written(token: str, forms: Forms) -> str:
    """Code stays as typed, and so do the signs in a number whose digits do."""
    if _may_change(token) and (span_kind(token) != "number" or "0" in forms):
        token = "".join(forms.get(character, character) for character in token)
    return token.replace(INNER_SPACE, " ")
