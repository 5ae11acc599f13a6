"""An output layer that may also copy a unit of the inputs."""

from typing import NamedTuple

from torch import Tensor
from torch.nn import functional

from pipeline.neural.output_loss import OutputLoss
from pipeline.neural.units import PAD


class Copying(NamedTuple):
    """Each row is a position of the target in training, and a hypothesis in search."""

    values: Tensor  # [sentence, row, width]
    odds: Tensor  # [sentence, row]: of copying, as a log
    weights: Tensor  # [sentence, row, place]; a row sums to 1
    units: Tensor  # [sentence, place]

    def loss(self, embedding: Tensor, wanted: Tensor, smoothing: float) -> Tensor:
        is_real = wanted != PAD
        attended = (self.weights * (self.units[:, None] == wanted[..., None])).sum(2)
        copied = (self.odds + (attended + 1e-20).log())[is_real]
        written = OutputLoss.apply(self.values[is_real], embedding, wanted[is_real], smoothing, copied)
        return written + functional.softplus(self.odds[is_real]).sum()

    def scores(self, embedding: Tensor) -> Tensor:
        """Log probabilities [sentence * row, unit]."""
        copies, places = self.odds.sigmoid()[..., None], self.units[:, None].expand_as(self.weights)
        shares = functional.linear(self.values, embedding).softmax(-1).mul_(1 - copies)
        return shares.scatter_add_(2, places, copies * self.weights).add_(1e-20).log_().flatten(0, 1)
