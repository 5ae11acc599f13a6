import random

import numpy as np
import pytest

from pipeline import shards
from pipeline.shards import cut_text, in_order
from pipeline.text.pieces import Text


def text_of(lines):
    by_line = [[piece.split() for piece in line.split(".")] for line in lines]
    return Text([piece for pieces in by_line for piece in pieces], list(map(len, by_line)), lines)


def random_lines(chance, size):
    return ["".join(chance.choices("ab .", k=chance.randrange(7))) for _ in range(size)]


@pytest.mark.parametrize("seed", range(20))
def test_every_line_and_piece_comes_back_to_its_place(seed, monkeypatch):
    monkeypatch.setattr(shards, "_BLOCK", 7)
    chance = random.Random(seed)
    text, done = (text_of(random_lines(chance, chance.randrange(60))) for _ in range(2))
    members, places = cut_text(text, chance.randint(1, 9), done if seed % 2 else None)
    parts = [*map(text.take, members), done]

    def joined(field, own):
        columns = [getattr(part, field) for part in parts]
        return in_order(columns, own, lambda items, at: [items[one] for one in at], lambda lists: sum(lists, []))

    assert joined("lines", places.of_lines) == text.lines
    assert joined("pieces", places.of_pieces) == text.pieces
    worked_on = sorted(text.lines[line] for shard in members for line in shard)
    assert worked_on == sorted(set(text.lines) - set(done.lines if seed % 2 else []))


def test_a_lines_shard_does_not_depend_on_its_position_or_on_other_lines():
    lines = [f"line {number}" for number in range(400)]
    before = cut_text(text_of(lines), 4, None)[1].of_lines[:, 0]
    after = cut_text(text_of(["a new one", *reversed(lines)]), 4, None)[1].of_lines[:, 0]
    assert after[:0:-1].tolist() == before.tolist()
    assert np.bincount(before).min() > 70
