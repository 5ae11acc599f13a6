"""PyTorch is imported inside the tests, so that `make test` can collect this file without it."""

import random
from functools import partial
from itertools import product

import numpy as np
import pytest

pytestmark = pytest.mark.slow

FIRST_WORD = 28


def network(kind, seed=1, units=32):
    import torch

    from pipeline.neural.stored import new_network

    torch.manual_seed(seed)
    shape = {"units": units, "width": 64, "dropout": 0.1}
    more = {"nmt": {}, "reviser": {"outputs": 2}}.get(kind, {"inputs": 2, "copies": kind == "copying"})
    made = new_network(shape | more).cpu().eval()
    for values in made.parameters():  # a matrix of zeros would hide what comes before it
        if kind == "reviser" and not values.any():
            torch.nn.init.normal_(values, std=0.05)
    return made


def examples(kind, seed, count):
    """The target is the last input backwards."""
    chance = random.Random(seed)
    texts = range({"nmt": 1, "reviser": 3}.get(kind, 2))
    rows = [[chance.choices(range(FIRST_WORD, 32), k=chance.randint(1, 6)) for _ in texts] for _ in range(count)]
    return [[[*words, 3] for words in (*inputs, inputs[-1][::-1])] for inputs in rows]


def search(networks, rows, holders, beam, guidance=None, lent=()):
    import torch

    from pipeline.neural.guide import Guidance, Guide, Unguided
    from pipeline.neural.network import padded
    from pipeline.neural.search import beam_search

    inputs = [padded(own, "cpu") for own in zip(*(row[:-1] for row in rows), strict=True)]
    guide = Guide.of(Guidance(*guidance), inputs, beam) if guidance else Unguided()
    return beam_search(networks, inputs, torch.tensor(holders), beam, guide, lent)


KINDS = ["nmt", "paper", "copying", "reviser"]


def test_the_two_attentions_follow_the_papers_equations():
    import torch

    combiner = network("paper")
    state = combiner.start([torch.tensor([[28, 29, 3]]), torch.tensor([[30, 3]])], 1)
    guess = torch.randn(1, 64)
    context, weights = (own.detach().numpy() for own in combiner.attend(state.fixed, guess))
    own = {name: values.numpy() for name, values in combiner.state_dict().items()}
    s, alphas, contexts = guess[0].numpy(), [], []
    for states, length in zip(state.fixed[1][0].detach().numpy(), (3, 2), strict=True):
        given = own["query.weight"] @ s + own["query.bias"] + own["key.bias"]
        e = np.array([own["match.weight"][0] @ np.tanh(given + own["key.weight"] @ h) for h in states[:length]])
        alphas.append(np.exp(e) / np.exp(e).sum())
        contexts.append(alphas[-1] @ states[:length])
    beta = np.exp(np.array(contexts) @ s) / np.exp(np.array(contexts) @ s).sum()
    assert context[0] == pytest.approx(beta @ np.array(contexts), abs=1e-5)
    assert weights.ravel() == pytest.approx([*beta[0] * alphas[0], *beta[1] * alphas[1], 0], abs=1e-6)


@pytest.mark.parametrize("kind", KINDS)
def test_steps_give_the_probabilities_of_training(kind):
    import torch

    model, (*inputs, target) = network(kind), examples(kind, 3, 1)[0]
    given, total = [torch.tensor([own]) for own in inputs], 0
    state = model.start(given, 1)
    for position, (before, unit) in enumerate(zip([2, *target], target, strict=False)):
        scores, state = model.step(state, torch.tensor([before]), position)
        assert scores.exp().sum().item() == pytest.approx(1, abs=1e-5)
        total -= scores[0, unit].item()
    assert model.loss(given, torch.tensor([[2, *target]]), 0).item() == pytest.approx(total, abs=1e-3)


def test_an_untrained_reviser_that_copies_nothing_is_its_nmt():
    import torch

    from pipeline.neural.stored import new_network

    reviser, rows = (
        new_network({"units": 32, "width": 64, "dropout": 0.1, "outputs": 2}).cpu().eval(),
        examples("reviser", 5, 8),
    )
    torch.nn.init.constant_(reviser.gate.bias, -100)
    assert search([reviser], rows, [0] * 8, 3) == search([reviser.nmt], rows, [0] * 8, 3)


@pytest.mark.parametrize(("kind", "guided"), [*product(KINDS, [False]), ("copying", True), ("reviser", True)])
def test_padding_and_batches_change_nothing_and_each_holder_comes_once(kind, guided):
    ensemble, rows, holders = [network(kind), network(kind, 2)], examples(kind, 1, 12), [0, 1, 2, 5] * 3
    settings = 3, guided and (0.6, 0.3, 0.6, 1.3, 1.1), [network("nmt")] * guided
    together = search(ensemble, rows, holders, *settings)
    assert together == [
        search(ensemble, [row], [count], *settings)[0] for row, count in zip(rows, holders, strict=True)
    ]
    for units, count in zip(together, holders, strict=True):
        assert sorted(unit for unit in units if unit < FIRST_WORD) == list(range(4, 4 + count))


def test_a_guide_pays_once_for_each_ngram_of_each_output():
    import torch

    from pipeline.neural.guide import Guidance, Guide

    outputs = [torch.tensor([[28, 29, 30, 31, 3, 0]]), torch.tensor([[30, 29, 30, 3]])]
    guide, paid = Guide.of(Guidance(0, 0.3, 10, 2, 1.5), outputs, 1), []
    for unit in 28, 29, 30, 31, 29, 30, 3:
        paid.append(guide.scores(torch.zeros(1, 32), None)[0, unit].item())
        guide = guide.after(torch.tensor([0]), torch.tensor([unit]))
    for_ngrams, outputs_with_one_left = [0.3, 0.6, 0.9 + 0.3, 0.9, 0, 0, 0.6], [1, 2, 2, 1, 0, 1, 2]
    assert paid == pytest.approx((np.array(for_ngrams) + 10 * np.array(outputs_with_one_left)) / 2)
    assert [guide.merits(torch.zeros(1, 1), length).item() for length in (3, 9)] == [2 * 3, 2 * 1.5 * 4.5]


def test_a_strong_guide_or_a_lent_network_can_decide_the_search():
    rows, own, lent = examples("copying", 4, 8), [network("copying")], [network("nmt")]
    alone = search(lent, rows, [0] * 8, 3, (0, 0.3, 1, 2, 1))
    assert search(own, rows, [0] * 8, 3, (0, 0.3, 1, 2, 1), lent) != alone
    assert search(own, rows, [0] * 8, 3, (1, 0.3, 1, 2, 1), lent) == alone
    twice = [[row[0], *row[::2]] for row in rows]
    assert search(own, twice, [0] * 8, 20, (0, 100.0, 0, 1, 1)) == [row[0][:-1] for row in rows]


@pytest.mark.parametrize(("kind", "epochs"), [("nmt", 6), ("copying", 6), ("reviser", 8)])
def test_a_network_learns_and_resumed_training_equals_unbroken_training(tmp_path, monkeypatch, kind, epochs):
    from pipeline.neural import training

    train, dev, unbroken = examples(kind, 1, 600), examples(kind, 2, 30), network(kind)
    losses = training.fit(unbroken, train, dev, epochs, 1, tmp_path / "a.npz")
    found = search([unbroken], dev, [0] * 30, 4)
    assert sum(units == row[-1][:-1] for units, row in zip(found, dev, strict=True)) > 15 and len(losses) == epochs

    def kill(step, steps):
        if step == steps // 2 + 5:
            raise KeyboardInterrupt

    monkeypatch.setattr(training, "listeners", [kill])
    with pytest.raises(KeyboardInterrupt):
        training.fit(network(kind), train, dev, epochs, 1, tmp_path / "b.npz")
    monkeypatch.setattr(training, "listeners", [lambda step, steps: taken.append(step)])
    resumed, taken = network(kind, seed=9), []
    assert (
        training.fit(resumed, train, dev, epochs, 1, tmp_path / "b.npz") == losses and 2 * len(taken) == taken[-1] + 1
    )
    assert all((values == resumed.state_dict()[name]).all() for name, values in unbroken.state_dict().items())


@pytest.mark.parametrize("kind", KINDS)
def test_training_in_bfloat16_comes_near_that_in_float32(tmp_path, monkeypatch, kind):
    import torch

    from pipeline.neural import training

    train, dev, losses = examples(kind, 1, 40), examples(kind, 2, 30), []
    for precision in torch.float32, torch.bfloat16:
        monkeypatch.setattr(training, "_precision", lambda device, precision=precision: precision)
        losses += training.fit(network(kind), train, dev, 1, 1, tmp_path / f"{len(losses)}.npz")
    assert losses[1] == pytest.approx(losses[0], rel=0.1) and losses[1] < training.dev_loss(network(kind), dev)


def test_training_stops_when_dev_stops_improving(tmp_path):
    from pipeline.neural import training

    train, model = examples("nmt", 1, 40), network("nmt")
    dev = [[source, [7, 8, 9]] for source, _ in train]
    losses = training.fit(model, train, dev, 50, 1, tmp_path / "a.npz")
    assert len(losses) == np.argmin(losses) + 1 + training.PATIENCE and training.dev_loss(model, dev) == min(losses)


def test_units_carry_protected_tokens_and_any_letter(tmp_path):
    from pipeline.neural.units import Units, train_units

    train_units(tmp_path, [list(words) for words in product(["open", "file", "13"], repeat=3)])
    units, held = Units(tmp_path), ["f()", "13", "f()"]
    tokens = ["f()", "未知の", "13", "open", "f()", "2"]
    assert units.decode(units.encode(tokens, held), held) == tokens
    assert units.decode(units.encode(["made_up", "13", "13"], held), held) == ["13"]


@pytest.mark.parametrize("kind", KINDS)
def test_gradients_are_those_of_finite_differences(kind):
    import torch

    model, (*inputs, target) = network(kind), examples(kind, 3, 1)[0]
    loss = partial(model.loss, [torch.tensor([own]) for own in inputs], torch.tensor([[2, *target]]), 0)
    loss().backward()
    for name, values in model.named_parameters():
        if name.startswith("nmt."):  # a reviser leaves out the gradient of its reading the outputs
            continue
        kept, direction, sides = values.detach().clone(), torch.randn_like(values) / values.numel() ** 0.5, []
        for step in 0.01, -0.01, 0:
            values.data = kept + step * direction
            sides.append(loss().item())
        assert (values.grad * direction).sum().item() == pytest.approx(
            (sides[0] - sides[1]) / 0.02, abs=0.003, rel=0.05
        ), name


def test_the_output_loss_is_pytorchs_cross_entropy():
    import torch

    from pipeline.neural.output_loss import OutputLoss

    given, wanted = [torch.randn(size, 8, requires_grad=True) for size in (300, 20)], torch.randint(20, (300,))
    ours = OutputLoss.apply(*given, wanted, 0.1, torch.full((300,), -torch.inf))
    theirs = torch.nn.functional.cross_entropy(given[0] @ given[1].T, wanted, reduction="sum", label_smoothing=0.1)
    torch.testing.assert_close(
        (ours, torch.autograd.grad(ours / 2, given)), (theirs, torch.autograd.grad(theirs / 2, given))
    )
