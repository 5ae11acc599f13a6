"""Muon for the hidden matrices (Jordan et al. 2024), and Adam for the rest. Its state is plain named tensors."""

import torch
from torch import Tensor, nn

MOMENTUM, SQUARES, DECAY = 0.9, 0.98, 0.05
ADAM_SHARE = 0.7  # of the learning rate


def orthogonalised(matrices: Tensor) -> Tensor:
    """Singular values go to about 1, by Newton-Schulz steps. The last two axes are those of a matrix."""
    is_tall = matrices.shape[-2] > matrices.shape[-1]
    values = matrices.mT if is_tall else matrices
    values = values / (values.norm(dim=(-2, -1), keepdim=True) + 1e-7)
    for _ in range(4):
        gram = values @ values.mT
        values = torch.baddbmm(values, torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315), values, beta=3.4445)
    return values.mT if is_tall else values


class Optimiser:
    def __init__(self, network: nn.Module, precision: torch.dtype) -> None:
        self._parameters, self._precision = dict(network.named_parameters()), precision
        self._matrices: dict[torch.Size, list[str]] = {}
        for name, values in self._parameters.items():
            if values.dim() == 2 and len(values) > 1 and "embedding" not in name:
                self._matrices.setdefault(values.shape, []).append(name)
        self._others = [name for name in self._parameters if not any(name in own for own in self._matrices.values())]
        self.state = {f"mean/{name}": torch.zeros_like(values) for name, values in self._parameters.items()}
        self.state |= {f"square/{name}": torch.zeros_like(self._parameters[name]) for name in self._others}

    @torch.no_grad()
    def update(self, step: int, rate: float) -> None:
        """`step` counts from 1. The gradients are used up."""
        gradients = {name: values.grad for name, values in self._parameters.items() if values.grad is not None}
        means = {name: self.state[f"mean/{name}"].lerp_(gradient, 1 - MOMENTUM) for name, gradient in gradients.items()}
        for shape, names in self._matrices.items():
            ahead = torch.stack([gradients[name].lerp_(means[name], MOMENTUM).to(self._precision) for name in names])
            for name, change in zip(names, orthogonalised(ahead), strict=True):
                self._parameters[name].mul_(1 - rate * DECAY).add_(change, alpha=-rate * 0.2 * max(shape) ** 0.5)
        for name in self._others:
            squares = self.state[f"square/{name}"].lerp_(gradients[name].square_(), 1 - SQUARES)
            spread = (squares / (1 - SQUARES**step)).sqrt_().add_(1e-9)
            self._parameters[name].addcdiv_(means[name], spread, value=-ADAM_SHARE * rate / (1 - MOMENTUM**step))
        for values in self._parameters.values():
            values.grad = None
