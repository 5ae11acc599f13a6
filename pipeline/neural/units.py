"""Tokens to SentencePiece units and back. A protected token of the source is one unit that stands for its place."""

from collections import Counter
from collections.abc import Iterable
from io import BytesIO
from pathlib import Path

import sentencepiece

from pipeline.text.lines import Tokens, stored_lines, write_lines
from pipeline.text.spans import span_kind

PAD, UNKNOWN, BEGIN, END = range(4)
FIRST_HOLDER, HOLDERS = 4, 24
UNITS_FILE, NAMES_FILE = "units.model", "names.txt"
_TOKENS_A_UNIT, _LEAST_UNITS, _MOST_UNITS = 300, 1000, 16_000
_SAMPLE = 1_000_000  # lines


def _is_name(token: str) -> bool:
    return token.isascii() and token != token.lower()


def train_units(folder: Path, sentences: Iterable[Tokens]) -> None:
    """One vocabulary for both languages, whose size grows with the text."""
    lines = [" ".join(token for token in tokens if span_kind(token) != "code") for tokens in sentences]
    size = min(max(sum(line.count(" ") + 1 for line in lines) // _TOKENS_A_UNIT, _LEAST_UNITS), _MOST_UNITS)
    write_lines(
        folder / NAMES_FILE, sorted(set(filter(_is_name, (word for line in lines for word in line.split(" ")))))
    )
    letters = Counter(letter for line in lines for letter in line)
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter([*lines[:: len(lines) // _SAMPLE + 1], "."]),
        model_writer=(model := BytesIO()),
        model_type="bpe",
        vocab_size=size + len(letters),
        hard_vocab_limit=False,
        byte_fallback=True,
        normalization_rule_name="identity",
        split_by_unicode_script=False,
        pad_id=PAD,
        unk_id=UNKNOWN,
        bos_id=BEGIN,
        eos_id=END,
        control_symbols=[f"<{number}>" for number in range(HOLDERS)],
        minloglevel=2,
    )
    (folder / UNITS_FILE).write_bytes(model.getvalue())


class Units:
    def __init__(self, folder: Path) -> None:
        self._pieces = sentencepiece.SentencePieceProcessor(model_proto=(folder / UNITS_FILE).read_bytes())
        self.size: int = self._pieces.vocab_size()
        self._names = frozenset(stored_lines(folder / NAMES_FILE))

    def protected(self, source: Tokens) -> Tokens:
        """A word with a capital that training never saw is most likely a name, and is copied too."""
        return [token for token in source if span_kind(token) or _is_name(token) and token not in self._names]

    def encode(self, tokens: Tokens, held: Tokens) -> list[int]:
        """`held` are the source's protected tokens. Equal ones take their places in order."""
        units, free = [], list[str | None](held[:HOLDERS])
        for token in tokens:
            if token in free:
                units.append(FIRST_HOLDER + free.index(token))
                free[free.index(token)] = None
            else:
                units += self._pieces.encode(token)
        return [*units, END]

    def decode(self, units: list[int], held: Tokens) -> Tokens:
        """Code that the model spelt itself is dropped, and so is a number that would repeat one of the source."""
        tokens, run = [], list[int]()
        for unit in [*units, END]:
            if unit >= FIRST_HOLDER + HOLDERS:
                run.append(unit)
                continue
            words = self._pieces.decode(run).replace("\ufffd", "").split() if run else []
            tokens += [word for word in words if span_kind(word) != "code" and word not in held]
            tokens, run = tokens + (held[unit - FIRST_HOLDER :][:1] if unit >= FIRST_HOLDER else []), []
        return tokens
