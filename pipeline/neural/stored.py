"""A network from its shape, or from its folder. Training needs no more, so its cache key leaves out the search."""

from pathlib import Path
from typing import Any

import torch

from pipeline.cores import thread_count
from pipeline.neural.combiner import Combiner
from pipeline.neural.network import Network
from pipeline.neural.reviser import Reviser
from pipeline.neural.training import load_tensors
from pipeline.neural.transformer import Transformer

WEIGHTS_FILE = "weights.npz"


def new_network(shape: dict[str, Any], seed: int = 0) -> Network:
    """On a GPU if there is one."""
    torch.manual_seed(seed)
    torch.set_num_threads(thread_count())
    kind = Combiner if "inputs" in shape else Reviser if "outputs" in shape else Transformer
    return kind(**shape).to("cuda" if torch.cuda.is_available() else "cpu")


def trained_network(member: Path) -> Network:
    weights, shape = load_tensors(member / WEIGHTS_FILE)
    network = new_network(shape).eval()
    network.load_state_dict(weights)
    return network
