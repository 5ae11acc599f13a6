"""The training loop of both networks. All chance follows from the seed and the step, so a resumed run is the same."""

import json
import random
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from pipeline.neural.network import Network, padded
from pipeline.neural.optimiser import Optimiser
from pipeline.neural.units import BEGIN
from pipeline.parallel import listeners

Example = Sequence[Sequence[int]]  # the units of each input, and then of the target

WARM_UP, SMOOTHING = 0.05, 0.1
PATIENCE, AVERAGED = 5, 3  # checkpoints
MOST_STEPS_APART = 300
_BATCH, _LEAST_BATCHES = 2000, 40  # target units; and batches that a small corpus is cut into


class Progress(NamedTuple):
    step: int
    losses: list[float]  # on dev, by checkpoint
    recent: list[dict[str, Tensor]]  # the last checkpoints
    best: dict[str, Tensor]


def token_batches(sizes: Sequence[int], most: int, chance: random.Random | None = None) -> list[list[int]]:
    """Indices of like size, with at most so many units once they are padded."""
    order, batches = list(range(len(sizes))), list[list[int]]()
    if chance:
        chance.shuffle(order)
    for index in sorted(order, key=sizes.__getitem__):
        if not batches or (len(batches[-1]) + 1) * sizes[index] > most:
            batches.append([])
        batches[-1].append(index)
    if chance:
        chance.shuffle(batches)
    return batches


def _loss(network: Network, examples: Sequence[Example], smoothing: float) -> Tensor:
    device, (*inputs, targets) = next(network.parameters()).device, zip(*examples, strict=True)
    return network.loss(
        [padded(own, device) for own in inputs], padded([[BEGIN, *own] for own in targets], device), smoothing
    )


@torch.no_grad()
def dev_loss(network: Network, examples: Sequence[Example]) -> float:
    """For each unit."""
    network.eval()
    batches = token_batches([max(map(len, example)) for example in examples], _BATCH)
    total = sum(_loss(network, [examples[index] for index in batch], 0.0).item() for batch in batches)
    return total / sum(len(example[-1]) for example in examples)


def save_tensors(path: Path, tensors: Mapping[str, Tensor], **notes: Any) -> None:
    arrays = {name: values.cpu().numpy() for name, values in tensors.items()}
    with path.with_suffix(".new").open("wb") as file:
        np.savez(file, allow_pickle=False, notes=np.array(json.dumps(notes)), **arrays)
    path.with_suffix(".new").replace(path)


def load_tensors(path: Path) -> tuple[dict[str, Tensor], dict[str, Any]]:
    with np.load(path) as stored:
        return {name: torch.from_numpy(stored[name]) for name in stored if name != "notes"}, json.loads(
            stored["notes"].item()
        )


def _save(path: Path, progress: Progress, optimiser: Optimiser) -> None:
    groups: dict[Any, Any] = {"optimiser": optimiser.state, "best": progress.best, **dict(enumerate(progress.recent))}
    tensors = {f"{group}:{name}": values for group, own in groups.items() for name, values in own.items()}
    save_tensors(path, tensors, step=progress.step, losses=progress.losses, recent=len(progress.recent))


def _resume(path: Path, network: Network, optimiser: Optimiser) -> Progress:
    if not path.exists():
        return Progress(0, [], [], {})
    tensors, notes = load_tensors(path)

    def group(wanted: object) -> dict[str, Tensor]:
        return {name.partition(":")[2]: values for name, values in tensors.items() if name.startswith(f"{wanted}:")}

    for name, values in group("optimiser").items():
        optimiser.state[name].copy_(values)
    recent = list(map(group, range(notes["recent"])))
    network.load_state_dict(recent[-1])
    return Progress(notes["step"], notes["losses"], recent, group("best"))


def _checkpoint(network: Network, dev: Sequence[Example], progress: Progress, step: int) -> Progress:
    """A checkpoint counts as the better of itself and the average of the last ones."""
    own = {name: values.detach().cpu().clone() for name, values in network.state_dict().items()}
    recent = [*progress.recent, own][-AVERAGED:]
    average, scored = {name: torch.stack([one[name] for one in recent]).mean(0) for name in own}, []
    for weights in average, own:
        network.load_state_dict(weights)
        scored.append((dev_loss(network, dev), weights))
    loss, weights = min(scored, key=lambda pair: pair[0])
    best = weights if loss < min(progress.losses, default=np.inf) else progress.best
    return Progress(step, [*progress.losses, loss], recent, best)


def _precision(device: torch.device) -> torch.dtype:
    """bfloat16 more than doubles the speed of products where the hardware has it, and ruins it elsewhere."""
    has_it = torch.cuda.is_bf16_supported() if device.type == "cuda" else torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if has_it else torch.float32


def fit(
    network: Network, train: Sequence[Example], dev: Sequence[Example], epochs: int, seed: int, path: Path
) -> list[float]:
    """Leaves the network at its best on dev, and returns the loss of each checkpoint. `path` holds the last one."""
    device, sizes = next(network.parameters()).device, [max(map(len, example)) for example in train]
    most, precision = min(_BATCH, sum(sizes) // _LEAST_BATCHES + 1), _precision(device)
    optimiser, per_epoch = Optimiser(network, precision), len(token_batches(sizes, most))
    progress, steps, batches = _resume(path, network, optimiser), epochs * per_epoch, list[list[int]]()
    for step in range(progress.step, steps):
        if progress.losses and len(progress.losses) - int(np.argmin(progress.losses)) > PATIENCE:
            break
        if not batches or not step % per_epoch:
            batches = token_batches(sizes, most, random.Random(f"{seed} {step // per_epoch}"))
        torch.manual_seed(seed << 32 | step)
        network.train()
        with torch.autocast(device.type, precision, enabled=precision != torch.float32):
            loss = _loss(network, [train[index] for index in batches[step % per_epoch]], SMOOTHING)
        (loss / most).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        share = min((step + 1) / (WARM_UP * steps), (steps - step) / (1 - WARM_UP) / steps)
        optimiser.update(step + 1, network.rate * share)
        for listener in listeners:
            listener(step, steps)
        if not (steps - step - 1) % min(per_epoch, MOST_STEPS_APART):
            progress = _checkpoint(network, dev, progress, step + 1)
            _save(path, progress, optimiser)
    network.load_state_dict(progress.best)
    return progress.losses
