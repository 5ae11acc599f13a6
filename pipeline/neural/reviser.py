"""A combiner that starts as a trained `nmt` network, and learns to revise each step by other systems' outputs.

The outputs pass through `nmt`'s own decoder. So the state before each of their units is like the state that a
hypothesis has where that unit would fit, and attention finds it from the first step of training.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from pipeline.neural.copying import Copying
from pipeline.neural.matches import Matches, stacked
from pipeline.neural.network import Network, State
from pipeline.neural.transformer import HEAD_WIDTH, Layer, Transformer, barring, barring_later
from pipeline.neural.units import BEGIN

_LENGTHS = 6  # of matches that are told apart
_SCALE = 3.0  # of their biases, as Adam alone would move them too slowly
# A state has the reviser's own parts, and then nmt's. Fixed are the outputs' units, states, keys and values; moving are
# the matches, and the writer's keys and values.
_MATCHES = len(Matches._fields)
_FIXED, _MOVING = 4, _MATCHES + 2


def _kinds(matches: Matches) -> Tensor:
    """Each length has four: as its place is spent or not, and as its unit is used up or not."""
    return matches.lengths.clamp(max=_LENGTHS - 1) + _LENGTHS * (matches.spent + 2 * (matches.left < 1))


class Reviser(Network):
    rate = 0.003

    def __init__(self, units: int, width: int, dropout: float, outputs: int) -> None:
        super().__init__()
        self.nmt = Transformer(units, width, dropout)
        self.system_embedding = nn.Parameter(torch.zeros(outputs, 1, width))
        self.reader, self.reader_norm = Layer(width, dropout, False).as_identity(), nn.LayerNorm(width)
        self.writer, self.writer_norm = Layer(width, dropout, True).as_identity(), nn.LayerNorm(width)
        self.pointer, self.gate = nn.Linear(width, width, bias=False), nn.Linear(width, 1)
        nn.init.eye_(self.pointer.weight)
        nn.init.constant_(self.gate.bias, -3)
        # By kind of match: a bias for each head of the writer, one for the pointer, and one for the gate.
        biases = (torch.arange(_LENGTHS) - torch.tensor([0, 2, 2, 4])[:, None]).flatten() / 2 / _SCALE
        self.match_embedding = nn.Embedding.from_pretrained(biases[:, None].repeat(1, width // HEAD_WIDTH + 2), False)

    def start(self, inputs: Sequence[Tensor], beam: int) -> State:
        source, units = self.nmt.start(inputs, beam), stacked(inputs[1:])
        with torch.no_grad():  # spares a backward pass over each output
            before = functional.pad(units[..., :-1], (1, 0), value=BEGIN).flatten(0, 1)
            parts = self.nmt.decode(source, before, 0)[0], self.nmt.embed(units.flatten(0, 1))
        values = torch.add(*(functional.layer_norm(part, part.shape[-1:]) for part in parts))
        values = (values.unflatten(0, units.shape[:2]) + self.system_embedding).flatten(1, 2)
        values = self.reader_norm(self.reader(values, barring(units.flatten(1)))[0])
        fixed = [units.flatten(1), values, *self.writer.memory(values), *source.fixed]
        return State(fixed, list(Matches.at_start(units, beam)))

    def _decode(self, state: State, units: Tensor, position: int) -> tuple[Copying, State]:
        places, read, *memory = state.fixed[:_FIXED]
        matches, past, kinds = Matches(*state.moving[:_MATCHES]), state.moving[_MATCHES:_MOVING], []
        for at, written in enumerate(units.T, position):
            matches = matches.after(written) if at else matches
            kinds.append(_kinds(matches))
        biases = _SCALE * self.match_embedding(torch.stack(kinds, 1).view(len(places), -1, places.shape[1]))
        barred = biases[..., :-1].movedim(-1, 1) + barring(places)  # [sentence, head, row, place]
        values, inner = self.nmt.decode(State(state.fixed[_FIXED:], state.moving[_MOVING:]), units, position)
        values, past = self.writer(values, barring_later(units, position), [*memory, barred[:, :-1]], past)
        values = values.view(len(places), -1, values.shape[-1])
        normed = self.writer_norm(values)
        weights = (self.pointer(normed) @ read.mT * read.shape[-1] ** -0.5 + barred[:, -1]).float().softmax(-1)
        odds = self.gate(normed)[..., 0].float() + (weights * biases[..., -1]).sum(2)
        return Copying(values, odds, weights, places), State(state.fixed, [*matches, *past, *inner.moving])

    def loss(self, inputs: Sequence[Tensor], target: Tensor, smoothing: float) -> Tensor:
        copying = self._decode(self.start(inputs, 1), target[:, :-1], 0)[0]
        return copying.loss(self.nmt.embedding.weight, target[:, 1:], smoothing)

    def step(self, state: State, units: Tensor, position: int) -> tuple[Tensor, State]:
        copying, state = self._decode(state, units[:, None], position)
        return copying.scores(self.nmt.embedding.weight), state
