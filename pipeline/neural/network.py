"""What training and search need of a network, and the parts that both networks have."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from pipeline.neural.units import PAD


class State(NamedTuple):
    fixed: list[Tensor]  # [sentence, ...]
    moving: list[Tensor]  # [sentence * beam, ...]


class Network(nn.Module, ABC):
    """Inputs are [sentence, position], padded, and one for each text that the network reads."""

    rate = 0.005  # of learning, at its peak

    @abstractmethod
    def loss(self, inputs: Sequence[Tensor], target: Tensor, smoothing: float) -> Tensor:
        """Summed over the target's units. It starts with BEGIN."""

    @abstractmethod
    def start(self, inputs: Sequence[Tensor], beam: int) -> State: ...

    @abstractmethod
    def step(self, state: State, units: Tensor, position: int) -> tuple[Tensor, State]:
        """Log probabilities [sentence * beam, unit] of what follows these units."""


class Dropout(nn.Module):
    """Draws a byte for each value. PyTorch's own draws eight, which takes a fifth of a CPU's training time."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self._dropped = round(256 * rate)

    def forward(self, values: Tensor) -> Tensor:
        if not self.training or not self._dropped:
            return values
        drawn = torch.empty(values.numel() // 8 + 1, dtype=torch.int64, device=values.device).random_(-(2**63), None)
        kept = drawn.view(torch.uint8)[: values.numel()].view(values.shape) >= self._dropped
        return values * kept.to(values.dtype).mul_(256 / (256 - self._dropped))


def padded(rows: Sequence[Sequence[int]], device: torch.device) -> Tensor:
    width = max(map(len, rows))
    return torch.tensor([[*row, *[PAD] * (width - len(row))] for row in rows], device=device)
