"""A small Transformer (Vaswani et al. 2017) with its norms first, and one embedding for input and output."""

from collections.abc import Sequence
from typing import Any, Self

import torch
from torch import Tensor, nn
from torch.nn import functional

from pipeline.neural.network import Dropout, Network, State
from pipeline.neural.output_loss import OutputLoss
from pipeline.neural.units import PAD

HEAD_WIDTH, FEED_FORWARD = 64, 3
ENCODER_LAYERS, DECODER_LAYERS = 3, 2


def barring(units: Tensor) -> Tensor:
    """What is added to the scores [sentence, head, row, place] so that padding gets no attention."""
    return torch.where(units == PAD, -torch.inf, 0)[:, None, None]


def barring_later(units: Tensor, position: int) -> Tensor:
    """Likewise for later units. These start at `position`."""
    return torch.full((units.shape[1], position + units.shape[1]), -torch.inf, device=units.device).triu(position + 1)


class _Attention(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.query, self.key, self.value, self.out = (nn.Linear(width, width, bias=False) for _ in range(4))
        self._heads = max(width // HEAD_WIDTH, 1)

    def _split(self, values: Tensor) -> Tensor:
        return values.unflatten(-1, (self._heads, -1)).transpose(1, 2)  # [batch, head, position, width]

    def memory(self, values: Tensor) -> list[Tensor]:
        return [self._split(self.key(values)), self._split(self.value(values))]

    def forward(self, normed: Tensor, keys: Tensor, values: Tensor, barred: Tensor) -> Tensor:
        """The hypotheses of one sentence may share its keys, and then ask as its positions would."""
        queries = self._split(self.query(normed).view(len(keys), -1, normed.shape[-1]))
        scores = queries @ keys.transpose(2, 3) * queries.shape[-1] ** -0.5
        mixed = (scores + barred.to(scores.dtype)).softmax(-1) @ values
        return self.out(mixed.transpose(1, 2).reshape(normed.shape))


class Layer(nn.Module):
    def __init__(self, width: int, dropout: float, reads_source: bool) -> None:
        super().__init__()
        self.own, self.source, self.dropout = (
            _Attention(width),
            _Attention(width) if reads_source else None,
            Dropout(dropout),
        )
        widened = (
            nn.Linear(width, FEED_FORWARD * width, bias=False),
            nn.ReLU(),
            nn.Linear(FEED_FORWARD * width, width, bias=False),
        )
        self.feed_forward = nn.Sequential(nn.LayerNorm(width), *widened)

    def as_identity(self) -> Self:
        """So that it starts by changing nothing, and by attending to the states that are most like its own."""
        nn.init.zeros_(self.feed_forward.get_parameter("3.weight"))
        for attention in filter(None, [self.own, self.source]):
            nn.init.zeros_(attention.out.weight)
        for part in [self.source.query, self.source.key] if self.source else []:
            nn.init.eye_(part.weight)
        return self

    def memory(self, source: Tensor) -> list[Tensor]:
        return self.source.memory(source) if self.source else []

    def forward(
        self, values: Tensor, barred: Tensor, source: Sequence[Tensor] = (), past: Sequence[Tensor] = ()
    ) -> tuple[Tensor, list[Tensor]]:
        normed = self.own.norm(values)
        memory = self.own.memory(normed)
        memory = [torch.cat(parts, 2) for parts in zip(past, memory, strict=True)] if past else memory
        values = values + self.dropout(self.own(normed, *memory, barred))
        if self.source:
            values = values + self.dropout(self.source(self.source.norm(values), *source))
        return values + self.dropout(self.feed_forward(values)), memory


class Transformer(Network):
    def __init__(self, units: int, width: int, dropout: float) -> None:
        super().__init__()
        self.embedding, self.dropout = nn.Embedding(units, width), Dropout(dropout)
        nn.init.normal_(self.embedding.weight, std=width**-0.5)
        self.encoder = nn.ModuleList(Layer(width, dropout, False) for _ in range(ENCODER_LAYERS))
        self.decoder = nn.ModuleList(Layer(width, dropout, True) for _ in range(DECODER_LAYERS))
        self.encoder_norm, self.decoder_norm = nn.LayerNorm(width), nn.LayerNorm(width)

    def embed(self, units: Tensor, first: int = 0) -> Tensor:
        width = self.embedding.embedding_dim
        rates = 1000.0 ** -torch.linspace(0, 1, width // 2, device=units.device)
        angles = torch.arange(first, first + units.shape[1], device=units.device)[:, None] * rates
        return self.dropout(self.embedding(units) * width**0.5 + torch.cat([angles.sin(), angles.cos()], 1))

    def start(self, inputs: Sequence[Tensor], beam: int) -> State:
        values, barred = self.embed(inputs[0]), barring(inputs[0])
        for layer in self.encoder:
            values = layer(values, barred)[0]
        values = self.encoder_norm(values)
        layers: Any = self.decoder
        return State([barred, *(part for layer in layers for part in layer.memory(values))], [])

    def decode(self, state: State, units: Tensor, position: int) -> tuple[Tensor, State]:
        values, later, moving = self.embed(units, position), barring_later(units, position), []
        for number, layer in enumerate(self.decoder):
            source = *state.fixed[1 + 2 * number : 3 + 2 * number], state.fixed[0]
            values, memory = layer(values, later, source, state.moving[2 * number : 2 * number + 2])
            moving += memory
        return self.decoder_norm(values), State(state.fixed, moving)

    def loss(self, inputs: Sequence[Tensor], target: Tensor, smoothing: float) -> Tensor:
        values, is_real = self.decode(self.start(inputs, 1), target[:, :-1], 0)[0], target[:, 1:] != PAD
        wanted = target[:, 1:][is_real]
        nothing = torch.full_like(wanted, -torch.inf, dtype=torch.float32)
        return OutputLoss.apply(values[is_real], self.embedding.weight, wanted, smoothing, nothing)

    def step(self, state: State, units: Tensor, position: int) -> tuple[Tensor, State]:
        values, state = self.decode(state, units[:, None], position)
        return functional.linear(values[:, 0], self.embedding.weight).log_softmax(-1), state
