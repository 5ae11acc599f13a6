"""Where a language, or one team's house style, puts spaces between tokens. Learnt from the target training text."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate, pairwise

from pipeline.text.lines import Tokens
from pipeline.text.spans import INNER_SPACE, span_kind

Exceptions = dict[str, bool]  # contexts in which the text goes against the more general ones

_CODE, _LATIN, _DIGIT, _OTHER = "＜code＞", "＜latin＞", "＜digit＞", "＜other＞"  # no token is in full width
_OPENING_QUOTES = {'"': "“", "'": "‘"}
_MIN_MARGIN = 2


def spaces_in(line: str, tokens: Tokens) -> list[bool]:
    """Whether a space stands between each two tokens of a normalised line."""
    spaces = set(accumulate(map(len, line.split(" "))))
    return [end in spaces for end in accumulate(len(token) - token.count(INNER_SPACE) for token in tokens[:-1])]


@lru_cache(maxsize=1 << 16)
def _shape(token: str) -> str:
    if span_kind(token) == "code":
        return _CODE
    if token[-1].isalnum() or span_kind(token):
        return _DIGIT if token[0].isdigit() else _LATIN if token[0] < "\u0250" and token[0] != "'" else _OTHER
    return token


def _with_opening_quotes(tokens: Tokens) -> Iterator[str]:
    """Straight quotes take turns to open and close. A lone apostrophe never opens."""
    left = {quote: tokens.count(quote) // 2 * 2 for quote in _OPENING_QUOTES}
    for token in tokens:
        if left.get(token):
            left[token] -= 1
            token = _OPENING_QUOTES[token] if left[token] % 2 else token
        yield token


def _contexts(left: str, right: str) -> list[str]:
    """From general to particular."""
    left_shape, right_shape = _shape(left), _shape(right)
    return [f"0 {left_shape} {right_shape}", f"1 {left} {right_shape}", f"2 {left_shape} {right}", f"3 {left} {right}"]


def _is_spaced(left: str, right: str, exceptions: Exceptions, spaced_language: bool) -> bool:
    shapes = {_shape(left), _shape(right)}
    if shapes <= {_CODE, _LATIN, _DIGIT}:  # they would become one word
        return True
    spaced = spaced_language or left in ",.:;" and right.isascii()
    spaced = spaced and left not in "([“‘¿¡" and right not in '.,;:!?)]”’"' and right[0] != "'"
    for context in _contexts(left, right):
        spaced = exceptions.get(context, spaced)
    return spaced


def learn_spacing(lines: Iterable[tuple[str, Tokens]], spaced_language: bool) -> Exceptions:
    """From normalised lines with their tokens."""
    seen: Counter[tuple[tuple[str, str], bool]] = Counter()
    for line, tokens in lines:
        seen.update(zip(pairwise(_with_opening_quotes(tokens)), spaces_in(line, tokens), strict=True))
    exceptions: Exceptions = {}
    cases = [(pair, _contexts(*pair), spaced, count) for (pair, spaced), count in seen.items()]
    wrong = [spaced != _is_spaced(*pair, {}, spaced_language) for pair, _, spaced, _ in cases]
    for level in range(4):
        gains: Counter[tuple[str, bool]] = Counter()  # of setting a context to a value
        for (_, contexts, spaced, count), is_wrong in zip(cases, wrong, strict=True):
            gains[contexts[level], spaced if is_wrong else not spaced] += count if is_wrong else -count
        exceptions |= {context: spaced for (context, spaced), gain in gains.items() if gain >= _MIN_MARGIN}
        wrong = [
            spaced != exceptions[contexts[level]] if contexts[level] in exceptions else is_wrong
            for (_, contexts, spaced, _), is_wrong in zip(cases, wrong, strict=True)
        ]
    return exceptions


def spaces_for(tokens: Tokens, exceptions: Exceptions, spaced_language: bool) -> list[bool]:
    return [_is_spaced(*pair, exceptions, spaced_language) for pair in pairwise(_with_opening_quotes(tokens))]
