"""Romanised Japanese names, whose `no` an English grammar takes for a negation."""

from collections.abc import Sequence

PLAIN_NAME = "Smith"


def with_plain_names(tokens: Sequence[str]) -> list[str]:
    """Each word of `TAIRA no Kiyomori` as an ordinary proper noun."""
    words = list(tokens)
    for at in range(1, len(tokens) - 1):
        if tokens[at] == "no" and tokens[at - 1][0].isupper() and tokens[at + 1][0].isupper():
            words[at - 1 : at + 2] = [PLAIN_NAME] * 3
    return words
