"""Batched beam search over one network or an ensemble. Each protected token of the source comes out exactly once."""

from collections.abc import Sequence
from math import log

import torch
from torch import Tensor

from pipeline.neural.guide import Guide, Unguided
from pipeline.neural.network import Network, State
from pipeline.neural.units import BEGIN, END, FIRST_HOLDER, HOLDERS, PAD

_HOLDERS = slice(FIRST_HOLDER, FIRST_HOLDER + HOLDERS)


def _allowed(scores: Tensor, owed: Tensor, room: Tensor, is_first: bool) -> Tensor:
    """`owed` says which holders each hypothesis has yet to write, and `room` how many more units it may."""
    scores[:, :END] = -torch.inf
    scores[:, _HOLDERS].masked_fill_(~owed, -torch.inf)
    scores[:, END].masked_fill_(owed.any(1) | is_first, -torch.inf)
    scores[:, _HOLDERS.stop :].masked_fill_((owed.sum(1) >= room)[:, None], -torch.inf)
    return scores


def _averaged(scores: list[Tensor]) -> Tensor:
    return torch.stack(scores).logsumexp(0) - log(len(scores)) if scores[1:] else scores[0]


@torch.inference_mode()
def beam_search(
    own: Sequence[Network],
    inputs: Sequence[Tensor],
    holders: Tensor,
    beam: int,
    guide: Guide | Unguided,
    lent: Sequence[Network] = (),
) -> list[list[int]]:
    """The best units of each sentence. One ends with its beam-th translation, unless the guide has hopes of a better.

    `lent` are the networks of another system, for the guide.
    """
    device, size, networks = holders.device, len(holders), [*own, *lent]
    states = [network.start(inputs, beam) for network in networks]
    longest = 2 * torch.stack([(text != PAD).sum(1) for text in inputs]).amax(0) + 10
    owed = (torch.arange(HOLDERS, device=device) < holders[:, None]).repeat_interleave(beam, 0)
    written, alive = torch.full((size * beam, 1), BEGIN, device=device), torch.arange(size, device=device)
    totals = torch.tensor([0.0] + [-torch.inf] * (beam - 1), device=device).repeat(size, 1)
    finished: list[list[tuple[float, list[int]]]] = [[] for _ in range(size)]
    counts, to_beat = torch.zeros_like(alive), totals.new_full((size,), -torch.inf)
    while len(alive):
        position = written.shape[1] - 1
        steps = [network.step(state, written[:, -1], position) for network, state in zip(networks, states, strict=True)]
        by_network = [scores for scores, _ in steps]
        scores = guide.scores(_averaged(by_network[: len(own)]), _averaged(by_network[len(own) :]) if lent else None)
        scores = _allowed(scores, owed, (longest[alive] - position).repeat_interleave(beam), not position)
        best, places = (totals[..., None] + scores.view(len(alive), beam, -1)).flatten(1).topk(2 * beam)
        rows = places // scores.shape[1] + beam * torch.arange(len(alive), device=device)[:, None]
        units = places % scores.shape[1]
        merits = guide.merits(best, position + 1).masked_fill(units != END, -torch.inf)[:, :beam]
        ended = merits.isfinite().nonzero(as_tuple=True)
        endings = alive[ended[0]], merits[ended], written[rows[ended], 1:]
        for sentence, merit, words in zip(*(part.tolist() for part in endings), strict=True):
            finished[sentence].append((merit, words))
        totals, ranks = best.masked_fill(units == END, -torch.inf).topk(beam)
        counts, to_beat = counts + merits.isfinite().sum(1), to_beat.maximum(merits.amax(1))
        has_room = (counts < beam) | (guide.hopes(totals, position + 1)[:, 0] > to_beat)
        goes_on = (has_room & totals[:, 0].isfinite()).nonzero()[:, 0]
        rows, units = (part.gather(1, ranks)[goes_on].flatten() for part in (rows, units))
        alive, totals, counts, to_beat = (part[goes_on] for part in (alive, totals, counts, to_beat))
        written = torch.cat([written[rows], units[:, None]], 1)
        owed = owed[rows] & (torch.arange(_HOLDERS.start, _HOLDERS.stop, device=device) != units[:, None])
        guide = guide.after(rows, units)
        states = [
            State(
                state.fixed if len(goes_on) == len(has_room) else [part[goes_on] for part in state.fixed],
                [part[rows] for part in state.moving],
            )
            for _, state in steps
        ]
    return [max(translations)[1] for translations in finished]
