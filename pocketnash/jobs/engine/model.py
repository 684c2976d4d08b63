"""The network of `pycore.postflop.engine.forward` in torch, and its training."""

import math
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from pocketnash.jobs.engine.examples import MASS, TARGET, WEIGHT, Examples
from pycore.arrays import Longs
from pycore.postflop.engine.dense import BLOCK
from pycore.postflop.engine.features import FEATURES
from pycore.postflop.engine.forward import CONTEXT
from pycore.postflop.engine.groups import TEXTURES
from pycore.postflop.engine.network import output_scale

WIDTH, LARGE_WIDTH = 32, 256
BATCH = 256  # Solves.
RATE, BIAS_RATE, DECAY, MOMENTUM = 0.01, 0.003, 0.02, 0.9
_RESUMED = 0.6  # The share of those rates when training goes on from a checkpoint.
_ROBUST = 0.15  # Pots. Larger errors count linearly: hands outside a range have noisy values.
_RIDGE = 0.02  # Limits whitening, which would magnify the rounding of the stored weights.
_SCALING_MOMENTUM = 0.05

Stored = dict[str, NDArray[Any]]


class Batch(NamedTuple):
    chunks: list[Tensor]  # For each player.
    owners: list[Tensor]  # For each player, each chunk's solve.
    context: Tensor  # (solves, CONTEXT + TEXTURES)
    scales: Tensor  # (solves,)


class Model(nn.Module):
    """Its inputs are whitened by statistics of `sample` (rows, FEATURES). `export` folds that away."""

    def __init__(self, sample: Tensor) -> None:
        super().__init__()
        self.centre, spread = sample.mean(dim=0), sample.std(dim=0) + 1e-3
        variances, axes = torch.linalg.eigh(((sample - self.centre) / spread).T.cov())
        self.whitening = (axes / (variances + _RIDGE).sqrt()) @ axes.T / spread
        self.first = nn.ModuleList(nn.Linear(FEATURES, WIDTH) for _ in range(2))
        self.second = nn.ModuleList(nn.Linear(WIDTH, WIDTH, bias=False) for _ in range(2))
        self.scaling = nn.BatchNorm1d(
            2 * (WIDTH + FEATURES), eps=1e-3, momentum=_SCALING_MOMENTUM, affine=False
        )
        inputs = 2 * (WIDTH + FEATURES) + CONTEXT + TEXTURES
        widths = [(inputs, LARGE_WIDTH), (LARGE_WIDTH, LARGE_WIDTH), (LARGE_WIDTH, 2 * (3 * WIDTH + BLOCK))]
        self.large = nn.ModuleList(nn.Linear(*pair) for pair in widths)
        # The coefficients start small, or their sum over a layer would swamp the targets.
        self.gains = torch.tensor(([1.0] * WIDTH + [0.2] * (2 * WIDTH + BLOCK)) * 2)

    def forward(self, batch: Batch) -> list[Tensor]:
        """Each player's corrections (chunks, CHUNK), in pots."""
        solves, firsts, means = len(batch.scales), [], []
        for player, (chunks, owners) in enumerate(zip(batch.chunks, batch.owners, strict=True)):
            features, masses = chunks[:, :, :FEATURES].contiguous(), chunks[:, None, :, MASS].contiguous()
            firsts.append(nn.functional.linear(features, *self._first(player)).relu_())
            pooled = torch.cat([masses @ firsts[-1], masses @ features], dim=2)[:, 0]
            means.append(torch.zeros(solves, WIDTH + FEATURES).index_add(0, owners, pooled))
        hidden = torch.cat([self.scaling(torch.cat(means, dim=1)), batch.context], dim=1)
        given = self.large[2](self.large[1](self.large[0](hidden).relu()).relu()) * self.gains
        outputs = []
        for player, (first, owners) in enumerate(zip(firsts, batch.owners, strict=True)):
            own = given.chunk(2, dim=1)[player].index_select(0, owners)[:, None]
            biases, by_first, by_second, constant = own.split([WIDTH, WIDTH, WIDTH, BLOCK], dim=2)
            second = (self.second[player](first) + biases).relu_()
            total = (first * by_first).addcmul(second, by_second).sum(dim=2) + constant[:, :, 0]
            outputs.append(total * batch.scales[owners, None])
        return outputs

    def export(self) -> Stored:
        """The layers as `Network` reads them."""
        state, (scale, shift) = self.state_dict(), self._scaling()
        entry = (state["large.0.weight"] * scale).half().float()  # The bias then makes up for its rounding.
        layers = [
            *(self._first(player) for player in (0, 1)),
            *((state[f"second.{player}.weight"], torch.zeros(WIDTH)) for player in (0, 1)),
            (entry, state["large.0.bias"] - entry @ shift),
            (state["large.1.weight"], state["large.1.bias"]),
            (state["large.2.weight"] * self.gains[:, None], state["large.2.bias"] * self.gains),
        ]
        return {
            f"{name}{index}": values.detach().numpy().astype(np.float16)
            for index, layer in enumerate(layers)
            for name, values in zip(("weights", "biases"), layer, strict=True)
        }

    @torch.no_grad()
    def resume(self, stored: Stored, sample: Batch) -> None:
        """The reverse of `export`. The `sample` sets the scaling of the means over the ranges."""
        given = {name: torch.tensor(values).float() for name, values in stored.items()}
        state = self.state_dict()
        for player in (0, 1):
            first = given[f"weights{player}"]
            state[f"first.{player}.weight"][:] = first @ self.whitening.inverse()
            state[f"first.{player}.bias"][:] = given[f"biases{player}"] + first @ self.centre
            state[f"second.{player}.weight"][:] = given[f"weights{2 + player}"]
        self.scaling.momentum = 1
        self(sample)
        self.scaling.momentum = _SCALING_MOMENTUM
        scale, shift = self._scaling()
        state["large.0.weight"][:] = given["weights4"] / scale
        state["large.0.bias"][:] = given["biases4"] + given["weights4"] @ shift
        state["large.1.weight"][:], state["large.1.bias"][:] = given["weights5"], given["biases5"]
        state["large.2.weight"][:] = given["weights6"] / self.gains[:, None]
        state["large.2.bias"][:] = given["biases6"] / self.gains

    def _scaling(self) -> tuple[Tensor, Tensor]:
        """What the first large layer's inputs are multiplied by, after what is taken from them."""
        state, context = self.scaling.state_dict(), (0, CONTEXT + TEXTURES)
        scale = nn.functional.pad((state["running_var"] + self.scaling.eps).rsqrt(), context, value=1)
        return scale, nn.functional.pad(state["running_mean"], context)

    def _first(self, player: int) -> tuple[Tensor, Tensor]:
        weights = self.get_parameter(f"first.{player}.weight") @ self.whitening
        return weights, self.get_parameter(f"first.{player}.bias") - weights @ self.centre


def fit(
    examples: Examples, epochs: int, report: Callable[[int, float], None], start: Stored | None = None
) -> Model:
    """Muon (Jordan and others, 2024) for the matrices and Adam for the biases. Reports each epoch's loss."""
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    rng = np.random.default_rng(0)
    rows = examples.chunks[rng.integers(len(examples.chunks), size=3000)].reshape(-1, WEIGHT + 1)
    model = Model(torch.from_numpy(rows[rows[:, WEIGHT] > 0, :FEATURES]).float())
    if start:
        model.resume(start, next(batches(examples, [rng.permutation(len(examples.ratios))[: 8 * BATCH]])))
    momenta = {matrix: torch.zeros_like(matrix) for matrix in model.parameters() if matrix.ndim == 2}
    adam = torch.optim.Adam([bias for bias in model.parameters() if bias.ndim == 1], betas=(0.9, 0.99))
    steps = max(len(examples.ratios) // BATCH, 1)
    for epoch in range(epochs):
        total = 0.0
        order = np.array_split(rng.permutation(len(examples.ratios)), steps)
        for step, batch in enumerate(batches(examples, order), start=epoch * steps):
            pace = min((step + 1) / 20, 1, 1.5 * (1 - step / (epochs * steps))) * (_RESUMED if start else 1)
            model.zero_grad()
            error = loss(model, batch)
            torch.autograd.backward(error)
            adam.param_groups[0]["lr"] = BIAS_RATE * pace
            adam.step()
            for matrix, momentum in momenta.items():
                _muon(matrix, momentum, RATE * pace)
            total += error.item()
        report(epoch + 1, total / steps)
    return model.eval()


def batches(examples: Examples, order: list[Longs]) -> Iterator[Batch]:
    starts = examples.counts.cumsum().reshape(-1, 2) - examples.counts
    every_chunk = torch.from_numpy(examples.chunks)
    for solves in order:
        chunks, owners = [], []
        for player in (0, 1):
            counts = examples.counts[solves, player]
            owner = np.repeat(np.arange(len(solves)), counts)
            picks = (starts[solves, player] - counts.cumsum() + counts)[owner] + np.arange(len(owner))
            chunks.append(every_chunk.index_select(0, torch.from_numpy(picks)).float())
            owners.append(torch.from_numpy(owner))
        scales = torch.tensor(output_scale(examples.ratios[solves])).float()
        yield Batch(chunks, owners, torch.from_numpy(examples.contexts[solves]), scales)


def loss(model: Model, batch: Batch) -> Tensor:
    total = torch.zeros(())
    for outputs, chunks in zip(model(batch), batch.chunks, strict=True):
        errors = nn.functional.huber_loss(outputs, chunks[:, :, TARGET], reduction="none", delta=_ROBUST)
        total = total + (errors * chunks[:, :, WEIGHT]).sum()
    return 1e4 * total / len(batch.scales)  # The mean square in percent of the pot, where errors are small.


@torch.no_grad()
def _muon(matrix: Tensor, momentum: Tensor, rate: float) -> None:
    """Steps along the momentum with all its singular values brought near 1. Torch's own needs bfloat16."""
    assert matrix.grad is not None
    momentum.lerp_(matrix.grad, 1 - MOMENTUM)
    step, tall = matrix.grad.lerp(momentum, MOMENTUM), len(matrix) > matrix.shape[1]
    step = (step.T if tall else step) / (step.norm() + 1e-12)
    for _ in range(4):
        square = step @ step.T
        step = step.addmm(square.addmm(square, square, beta=-4.775, alpha=2.0315), step, beta=3.4445)
    stretch = math.sqrt(max(1, len(matrix) / matrix.shape[1]))
    matrix.mul_(1 - rate * DECAY).sub_(step.T if tall else step, alpha=rate * stretch)
