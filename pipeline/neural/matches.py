"""Where in other systems' outputs a hypothesis has got to."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from pipeline.neural.units import PAD


def stacked(outputs: Sequence[Tensor]) -> Tensor:
    """[sentence, output, position]"""
    return pad_sequence([own.T for own in outputs], padding_value=PAD).permute(2, 1, 0).contiguous()


class Matches(NamedTuple):
    """By hypothesis, output and position."""

    units: Tensor
    lengths: Tensor  # how many of the units before the position the hypothesis ends with; BEGIN counts
    spent: Tensor  # it has ended a match of the hypothesis before
    left: Tensor  # how much more often the output has this unit than the hypothesis has

    @classmethod
    def at_start(cls, units: Tensor, beam: int) -> Matches:
        lengths = torch.zeros_like(units).index_fill_(2, units.new_zeros(1), 1)
        left = (units[..., None] == units[:, :, None]).sum(3)
        return cls(*(part.repeat_interleave(beam, 0) for part in (units, lengths, units == PAD, left)))

    def after(self, written: Tensor) -> Matches:
        """Each hypothesis has gone on with one unit."""
        is_same = (self.units == written[:, None, None]).long()
        longer = (self.lengths + 1) * is_same
        longest, place = longer.masked_fill(self.spent, 0).max(2, keepdim=True)
        used = torch.zeros_like(self.spent).scatter_(2, place, longest > 1)
        return Matches(self.units, functional.pad(longer[..., :-1], (1, 0)), self.spent | used, self.left - is_same)
