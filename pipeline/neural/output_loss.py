"""The output layer with its smoothed cross-entropy, a few rows at a time.

The scores of a whole batch would not fit a core's cache, and passing over them took a third of training.
"""

from typing import Any

import torch
from torch import Tensor

_ROWS = 128


class OutputLoss(torch.autograd.Function):
    @staticmethod
    def forward(
        context: Any, values: Tensor, weights: Tensor, wanted: Tensor, smoothing: float, added: Tensor
    ) -> Tensor:
        """Summed over the rows. `added` is the log of what each wanted unit's probability gains from elsewhere.

        The scores turn into their own gradient while they are at hand.
        """
        device = values.device.type
        precision = torch.get_autocast_dtype(device) if torch.is_autocast_enabled(device) else values.dtype
        values, matrix, size = values.to(precision), weights.to(precision), _ROWS if device == "cpu" else len(values)
        slopes, total = values.new_empty(len(values), len(weights)), weights.new_zeros(())
        scores = torch.mm(values, matrix.T, out=slopes)
        credit = torch.empty_like(added)  # the part of each probability that is the layer's own
        for own, units, more, part in zip(
            *(rows.split(size) for rows in (scores, wanted[:, None], added, credit)), strict=True
        ):
            logarithms = own.log_softmax(1, dtype=torch.float32)
            found = logarithms.gather(1, units)[:, 0]
            torch.sigmoid(found - more, out=part)
            total -= (found.logaddexp(more) + smoothing * part * (logarithms.mean(1) - found)).sum()
            shares = logarithms.exp_().sub_(smoothing / len(weights))
            own.copy_(shares.scatter_add_(1, units, torch.full_like(units, smoothing - 1, dtype=shares.dtype)))
        context.save_for_backward(values, matrix, slopes, credit)
        return total

    @staticmethod
    def backward(context: Any, scale: Tensor) -> tuple[Tensor, Tensor, None, None, Tensor]:
        values, matrix, slopes, credit = context.saved_tensors
        by_row = credit[:, None] * scale
        return (
            (slopes @ matrix) * by_row,
            (slopes.T @ (values * credit[:, None]).to(values.dtype)).float() * scale,
            None,
            None,
            (credit - 1) * scale,
        )
