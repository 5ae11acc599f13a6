"""The output layer with its smoothed cross-entropy, a few rows at a time.

The scores of a whole batch would not fit a core's cache, and passing over them took a third of training.
"""

from typing import Any

import torch
from torch import Tensor

_ROWS = 128


class OutputLoss(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, values: Tensor, weights: Tensor, wanted: Tensor, smoothing: float) -> Tensor:
        """Summed over the rows. The scores turn into their own gradient while they are at hand."""
        device = values.device.type
        precision = torch.get_autocast_dtype(device) if torch.is_autocast_enabled(device) else values.dtype
        values, matrix, size = values.to(precision), weights.to(precision), _ROWS if device == "cpu" else len(values)
        slopes, total = values.new_empty(len(values), len(weights)), weights.new_zeros(())
        scores = torch.mm(values, matrix.T, out=slopes)
        for own, units in zip(scores.split(size), wanted[:, None].split(size), strict=True):
            logarithms = own.log_softmax(1, dtype=torch.float32)
            total -= (1 - smoothing) * logarithms.gather(1, units).sum() + smoothing * logarithms.mean(1).sum()
            shares = logarithms.exp_().sub_(smoothing / len(weights))
            own.copy_(shares.scatter_add_(1, units, torch.full_like(units, smoothing - 1, dtype=shares.dtype)))
        context.save_for_backward(values, matrix, slopes)
        return total

    @staticmethod
    def backward(context: Any, scale: Tensor) -> tuple[Tensor, Tensor, None, None]:
        values, matrix, slopes = context.saved_tensors
        return (slopes @ matrix).float() * scale, (slopes.T @ values).float() * scale, None, None
