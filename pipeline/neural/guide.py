"""Rewards search for the n-grams of other systems' outputs (after Stahlberg et al. 2017), and for their length."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from pipeline.neural.units import PAD

REWARDS = (0.0, 0.3, 0.6, 0.9)  # of a unit, by the longest n-gram of an output that it ends; a mean over the outputs
LENGTH_REWARD = 1.0  # for each unit up to the outputs' mean length


class Guide(NamedTuple):
    """By hypothesis, output and position."""

    units: Tensor
    matched: Tensor  # how many of the units before the position the hypothesis ends with; BEGIN counts
    spent: Tensor  # a position pays once, or repeating a phrase would pay without end

    @classmethod
    def of(cls, outputs: Sequence[Tensor], beam: int) -> Guide:
        units = pad_sequence([own.T for own in outputs], padding_value=PAD).permute(2, 1, 0)
        units = units.repeat_interleave(beam, 0)
        return cls(units, torch.zeros_like(units).index_fill_(2, units.new_zeros(1), 1), units == PAD)

    def rewarded(self, scores: Tensor) -> Tensor:
        lengths = self.matched.clamp(max=len(REWARDS) - 1)
        by_position = scores.new_tensor(REWARDS)[lengths].masked_fill(self.spent, 0) / self.units.shape[1]
        for units, rewards in zip(self.units.unbind(1), by_position.unbind(1), strict=True):
            scores = scores.scatter_reduce(1, units, scores.gather(1, units) + rewards, "amax")
        return scores

    def for_length(self, length: int) -> Tensor:
        return LENGTH_REWARD * (self.units != PAD).sum(2).float().mean(1).clamp(max=length)

    def after(self, rows: Tensor, written: Tensor) -> Guide:
        """Hypothesis `rows[n]` has gone on with `written[n]`."""
        units, matched, spent = (part[rows] for part in self)
        longer = (matched + 1) * (units == written[:, None, None])
        longest, place = longer.masked_fill(spent, 0).max(2, keepdim=True)
        paid = torch.zeros_like(spent).scatter_(2, place, longest > 1)
        return Guide(units, functional.pad(longer[..., :-1], (1, 0)), spent | paid)
