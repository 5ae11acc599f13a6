"""How search ranks hypotheses: by their networks alone, or with the help of other systems."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from pipeline.neural.matches import Matches, stacked
from pipeline.neural.units import PAD

_LONGEST_CONTEXT = 3


class Guidance(NamedTuple):
    lent_share: float  # of the log probability
    ngram_reward: float  # for each unit before this one in the longest n-gram of an output that it ends
    unit_reward: float  # for a unit that an output has, as often as it has it
    length_reward: float  # for each unit of a translation, up to `length_ratio` times the outputs' mean length
    length_ratio: float


GUIDANCES = {
    "faint": Guidance(0.7, 0.1, 0.0, 0.7, 1.0),
    "light": Guidance(0.85, 0.3, 0.0, 1.0, 1.0),
    "firm": Guidance(0.6, 0.3, 0.6, 1.3, 1.12),
    "strong": Guidance(0.4, 0.8, 1.0, 1.0, 1.0),
}


class Unguided:
    """A translation's merit is its mean log probability."""

    def scores(self, own: Tensor, lent: Tensor | None) -> Tensor:
        return own

    def merits(self, totals: Tensor, length: int) -> Tensor:
        return totals / length

    def hopes(self, totals: Tensor, length: int) -> Tensor:
        return torch.full_like(totals, -torch.inf)

    def after(self, rows: Tensor, written: Tensor) -> Unguided:
        return self


class Guide(NamedTuple):
    """Rewards the outputs' n-grams (after Stahlberg et al. 2017), and their length. Each row is a hypothesis."""

    guidance: Guidance
    matches: Matches
    firsts: Tensor  # by output and position: the first position that has the same unit
    length: Tensor  # the outputs' mean

    @classmethod
    def of(cls, guidance: Guidance, outputs: Sequence[Tensor], beam: int) -> Guide:
        units = stacked(outputs)
        fixed = (units[..., None] == units[:, :, None]).max(3).indices, (units != PAD).sum(2).float().mean(1)
        return cls(guidance, Matches.at_start(units, beam), *(part.repeat_interleave(beam, 0) for part in fixed))

    def scores(self, own: Tensor, lent: Tensor | None) -> Tensor:
        """Overwrites `own`. A position pays once, or repeating a phrase would pay without end."""
        scores = own if lent is None else own.lerp_(lent, self.guidance.lent_share).log_softmax(1)
        units, lengths, spent, left = self.matches
        offers = self.guidance.ngram_reward * lengths.clamp(max=_LONGEST_CONTEXT).masked_fill_(spent, 0)
        offers += self.guidance.unit_reward * (left > 0)
        best = torch.zeros_like(offers).scatter_reduce_(2, self.firsts, offers, "amax")
        return scores.scatter_add_(1, units.flatten(1), best.flatten(1) / units.shape[1])

    def merits(self, totals: Tensor, length: int) -> Tensor:
        """`totals` are [sentence, candidate]."""
        longest = self.guidance.length_ratio * self.length.view(len(totals), -1)[:, :1]
        return totals + self.guidance.length_reward * longest.clamp(max=length)

    def hopes(self, totals: Tensor, length: int) -> Tensor:
        """Search goes on while one is above the best merit, as rewards can raise a score."""
        return self.merits(totals, length)

    def after(self, rows: Tensor, written: Tensor) -> Guide:
        """Hypothesis `rows[n]` has gone on with `written[n]`."""
        matches = Matches(*(part[rows] for part in self.matches))
        return Guide(self.guidance, matches.after(written), self.firsts[rows], self.length[rows])
