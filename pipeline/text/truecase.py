"""Gives the first word of a sentence the case that it has inside sentences."""

from collections import Counter
from collections.abc import Iterable

from pipeline.text.lines import Tokens
from pipeline.text.spans import span_kind

_SENTENCE_ENDS = frozenset(".!?:")


def first_words(tokens: Tokens) -> list[int]:
    """The positions of the words that start a sentence, whose capital says nothing."""
    positions = []
    at_start = True
    for position, token in enumerate(tokens):
        if token in _SENTENCE_ENDS:
            at_start = True
        elif at_start and (token[0].isalnum() or span_kind(token)):
            positions.append(position)
            at_start = False
    return positions


def learn_lowered(sentences: Iterable[Tokens]) -> list[str]:
    """The words that lose their capital at the start of a sentence: those that are mostly without it elsewhere."""
    counts: Counter[str] = Counter()
    for tokens in sentences:
        counts.update(tokens)
        counts.subtract(tokens[position] for position in first_words(tokens))
    return sorted(
        word
        for word, count in counts.items()
        if word[0].islower() and count > 0 and count >= counts[word[0].upper() + word[1:]] and not span_kind(word)
    )


def truecase(tokens: Tokens, lowered: frozenset[str]) -> Tokens:
    result = list(tokens)
    for position in first_words(tokens):
        word = tokens[position][0].lower() + tokens[position][1:]
        if word in lowered and not span_kind(tokens[position]):
            result[position] = word
    return result
