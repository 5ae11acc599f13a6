"""The multi-source network of Zhou et al. (2017): attention within each input, and then across the inputs.

Beyond the paper, it may copy a unit of any input in proportion to those two attentions.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from pipeline.neural.copying import Copying
from pipeline.neural.matches import stacked
from pipeline.neural.network import Dropout, Network, State
from pipeline.neural.units import PAD


class _Mixed(torch.autograd.Function):
    """weights @ states. In training each product has one row, for which PyTorch's own gradient is far slower."""

    @staticmethod
    def forward(context: Any, weights: Tensor, states: Tensor) -> Tensor:
        context.save_for_backward(weights, states)
        return weights @ states

    @staticmethod
    def backward(context: Any, slopes: Tensor) -> tuple[Tensor, Tensor]:
        weights, states = context.saved_tensors
        return slopes @ states.mT, weights.mT * slopes


class Combiner(Network):
    def __init__(self, units: int, width: int, dropout: float, inputs: int, copies: bool) -> None:
        super().__init__()
        self.embedding, self.dropout = nn.Embedding(units, width), Dropout(dropout)
        nn.init.normal_(self.embedding.weight, std=width**-0.5)
        self.encoders = nn.ModuleList(
            nn.GRU(width, width // 2, batch_first=True, bidirectional=True) for _ in range(inputs)
        )
        self.first_state = nn.Linear(width, width)
        self.key, self.query = (nn.Linear(width, width // 4) for _ in range(2))  # at full width they cost half the time
        self.match = nn.Linear(width // 4, 1, bias=False)
        self.first_step, self.second_step = nn.GRUCell(width, width), nn.GRUCell(width, width)
        self.output = nn.Sequential(nn.Linear(3 * width, width), nn.Tanh(), nn.LayerNorm(width))
        self.gate = nn.Linear(3 * width, 1) if copies else None

    def _embed(self, units: Tensor) -> Tensor:
        return self.dropout(self.embedding(units) * self.embedding.embedding_dim**0.5)

    def start(self, inputs: Sequence[Tensor], beam: int) -> State:
        units, encoded = stacked(inputs), []
        for own, encoder in zip(inputs, self.encoders, strict=True):
            packed = pack_padded_sequence(self._embed(own), (own != PAD).sum(1).cpu(), True, enforce_sorted=False)
            encoded.append(pad_packed_sequence(encoder(packed)[0], True, total_length=units.shape[2])[0])
        states = self.dropout(torch.stack(encoded, 1))  # [sentence, input, position, width]
        first = self.first_state(states.sum((1, 2)) / (units != PAD).sum((1, 2))[:, None]).tanh()
        keys = self.key(states)
        return State([units, states.to(keys.dtype), keys], [first.repeat_interleave(beam, 0)])

    def attend(self, fixed: Sequence[Tensor], guess: Tensor) -> tuple[Tensor, Tensor]:
        """The context [sentence * beam, width], and the weight [sentence, beam, input, position] of each unit in it."""
        units, states, keys = fixed
        guess = guess.view(len(units), -1, guess.shape[-1])
        scores = self.match((keys[:, None] + self.query(guess)[:, :, None, None]).tanh())[..., 0]
        within = scores.float().masked_fill((units == PAD)[:, None], -torch.inf).softmax(-1)
        contexts = _Mixed.apply(within.transpose(1, 2).to(states.dtype), states).transpose(1, 2)  # one for each input
        across = (contexts * guess[:, :, None]).sum(-1).float().softmax(-1)
        return (across[..., None] * contexts).sum(2).flatten(0, 1), across[..., None] * within

    def _advance(self, state: State, embedded: Tensor) -> tuple[Tensor, Tensor, State]:
        guess = self.first_step(embedded, state.moving[0])
        context, weights = self.attend(state.fixed, guess)
        hidden = self.second_step(context, guess)
        return torch.cat([hidden, context, embedded], -1), weights.flatten(2), State(state.fixed, [hidden])

    def _copying(self, units: Tensor, features: Tensor, weights: Tensor) -> Copying:
        features = features.view(*weights.shape[:2], -1)
        odds = self.gate(features) if self.gate else torch.full_like(features[..., :1], -torch.inf)
        return Copying(self.dropout(self.output(features)), odds[..., 0].float(), weights, units.flatten(1))

    def loss(self, inputs: Sequence[Tensor], target: Tensor, smoothing: float) -> Tensor:
        state, features, weights = self.start(inputs, 1), [], []
        for embedded in self._embed(target[:, :-1]).unbind(1):
            own, attention, state = self._advance(state, embedded)
            features.append(own)
            weights.append(attention)
        sentences, steps = (target[:, 1:] != PAD).nonzero(as_tuple=True)
        real = sentences[:, None], steps[:, None]  # each as a sentence of its own, so that padding costs nothing
        copying = self._copying(state.fixed[0][sentences], torch.stack(features, 1)[real], torch.cat(weights, 1)[real])
        return copying.loss(self.embedding.weight, target[:, 1:][real], smoothing)

    def step(self, state: State, units: Tensor, position: int) -> tuple[Tensor, State]:
        features, weights, state = self._advance(state, self._embed(units))
        return self._copying(state.fixed[0], features, weights).scores(self.embedding.weight), state
