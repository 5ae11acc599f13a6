"""A trained network, or an ensemble, from tokens to tokens."""

from collections.abc import Sequence
from pathlib import Path

import torch

from pipeline.neural.guide import Guidance, Guide, Unguided
from pipeline.neural.network import padded
from pipeline.neural.search import beam_search
from pipeline.neural.stored import trained_network
from pipeline.neural.training import token_batches
from pipeline.neural.units import Units
from pipeline.text.lines import Tokens

_BATCH = {"cpu": 4000, "cuda": 40_000}  # units, times the beam


class Engine:
    def __init__(self, units: Path, members: Sequence[Path], beam: int, lent: Sequence[Path] = ()) -> None:
        """`lent` are Transformers over the same units. They read the first input."""
        self.units, self._beam = Units(units), beam
        self._networks, self._lent = list(map(trained_network, members)), list(map(trained_network, lent))

    def translate(
        self,
        sources: Sequence[Tokens],
        inputs: Sequence[Sequence[Tokens]],
        guidance: Guidance | None = None,
        guides: int = 0,
    ) -> list[Tokens]:
        """`inputs` are by sentence, and with `guidance` the last `guides` of them guide the search.

        A source may have no more protected tokens than there are holders.
        """
        held, device = list(map(self.units.protected, sources)), next(self._networks[0].parameters()).device
        units = [[self.units.encode(tokens, own) for tokens in texts] for texts, own in zip(inputs, held, strict=True)]
        results: list[Tokens] = [[] for _ in sources]
        for batch in token_batches([max(map(len, own)) for own in units], _BATCH[device.type] // self._beam):
            given = [padded(rows, device) for rows in zip(*(units[index] for index in batch), strict=True)]
            holders = torch.tensor([len(held[index]) for index in batch], device=device)
            guide = Guide.of(guidance, given[-guides:], self._beam) if guidance else Unguided()
            best = beam_search(self._networks, given, holders, self._beam, guide, self._lent)
            for index, found in zip(batch, best, strict=True):
                results[index] = self.units.decode(found, held[index]) if sources[index] else []
        return results
