"""A trained network, or an ensemble, from tokens to tokens."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch

from pipeline.cores import thread_count
from pipeline.neural.combiner import Combiner
from pipeline.neural.guide import FOR_GRU, FOR_REVISER, Guide, Unguided
from pipeline.neural.network import Network, padded
from pipeline.neural.reviser import Reviser
from pipeline.neural.search import beam_search
from pipeline.neural.training import load_tensors, token_batches
from pipeline.neural.transformer import Transformer
from pipeline.neural.units import Units
from pipeline.text.lines import Tokens

WEIGHTS_FILE = "weights.npz"
_BATCH = {"cpu": 4000, "cuda": 40_000}  # units, times the beam


def new_network(shape: dict[str, Any], seed: int = 0) -> Network:
    """On a GPU if there is one."""
    torch.manual_seed(seed)
    torch.set_num_threads(thread_count())
    kind = Combiner if "inputs" in shape else Reviser if "outputs" in shape else Transformer
    return kind(**shape).to("cuda" if torch.cuda.is_available() else "cpu")


def _trained(member: Path) -> Network:
    weights, shape = load_tensors(member / WEIGHTS_FILE)
    network = new_network(shape).eval()
    network.load_state_dict(weights)
    return network


class Engine:
    def __init__(self, units: Path, members: Sequence[Path], beam: int, lent: Sequence[Path] = ()) -> None:
        """`lent` are Transformers over the same units. They read the first input."""
        self.units, self._beam = Units(units), beam
        self._networks, self._lent = list(map(_trained, members)), list(map(_trained, lent))
        self._guidance = FOR_REVISER if isinstance(self._networks[0], Reviser) else FOR_GRU

    def translate(self, sources: Sequence[Tokens], inputs: Sequence[Sequence[Tokens]], guides: int = 0) -> list[Tokens]:
        """`inputs` are by sentence, and the last `guides` of them guide the search.

        A source may have no more protected tokens than there are holders.
        """
        held, device = list(map(self.units.protected, sources)), next(self._networks[0].parameters()).device
        units = [[self.units.encode(tokens, own) for tokens in texts] for texts, own in zip(inputs, held, strict=True)]
        results: list[Tokens] = [[] for _ in sources]
        for batch in token_batches([max(map(len, own)) for own in units], _BATCH[device.type] // self._beam):
            given = [padded(rows, device) for rows in zip(*(units[index] for index in batch), strict=True)]
            holders = torch.tensor([len(held[index]) for index in batch], device=device)
            guide = Guide.of(self._guidance, given[-guides:], self._beam) if guides else Unguided()
            best = beam_search(self._networks, given, holders, self._beam, guide, self._lent)
            for index, found in zip(batch, best, strict=True):
                results[index] = self.units.decode(found, held[index]) if sources[index] else []
        return results
