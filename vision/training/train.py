#!/usr/bin/env python3
"""Trains the spotter on the simulator's lessons, and writes its weights. `scripts/train-spotter` runs this."""

import argparse
import copy
import math
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

SIDE, PITCH, MOST_PIECES = 128, 0.12, 12
LESSON = np.dtype([("setting", "<f4", 6), ("pieces", "<f4", (MOST_PIECES, 6)), ("levels", "u1", (SIDE, SIDE, 3))])
# A lesson is cut to this many pixels at a random place, so that it meets the cells differently each time.
CUT = 112
# Pixels to a cell of the answer, and the standard deviation in cells of the mound that marks a piece.
CELL, MOUND = 4, 0.75
# Nothing is asked about a piece this many pixels from the cut, or with less than this share in view.
MARGIN, LEAST_SHOWN = 7, 0.15
BATCH, HELD_OUT = 16, 320
# What each loss counts for. Finding a piece comes first, since its edges will measure it again.
SAY = {"presence": 2.5, "place": 0.8, "radius": 0.5, "height": 1.5, "form": 1.2, "doubt": 0.2}

# Brightness and two hues from the logarithms of the levels, and the contrast above which each is compressed.
COLOUR_FROM_LOGS = torch.tensor([[0.35, 0.5, 0.15], [1.0, -1.0, 0.0], [0.5, 0.5, -1.0]]).T
KNEES = torch.tensor([0.15, 0.1, 0.12])


class Layer(nn.Module):
    def __init__(self, inputs: int, outputs: int, size: int = 3, stride: int = 1) -> None:
        super().__init__()
        self.convolve = nn.Conv2d(inputs, outputs, size, stride, size // 2, bias=False)
        self.normalise = nn.BatchNorm2d(outputs)

    def forward(self, planes: Tensor) -> Tensor:
        return F.relu(self.normalise(self.convolve(planes)), inplace=True)

    def folded(self) -> tuple[Tensor, Tensor]:
        norm = self.normalise
        gain = norm.weight / (norm.running_var + norm.eps).sqrt()
        return self.convolve.weight * gain[:, None, None, None], norm.bias - gain * norm.running_mean


class Spotter(nn.Module):
    """The same layers, in the same order, as `vision/src/spotter/network.rs`."""

    def __init__(self) -> None:
        super().__init__()
        shapes = [(5, 16, 3, 2), (16, 16), (16, 32, 3, 2), (32, 32), (32, 48, 3, 2), (48, 48), (48, 64, 3, 2), (64, 64),
                  (64, 64), (64, 48, 1), (48, 48), (48, 32, 1), (32, 32), (32, 48, 1)]
        self.layers = nn.ModuleList(Layer(*shape) for shape in shapes)
        self.answer = nn.Conv2d(48, 11, 1)
        nn.init.zeros_(self.answer.weight)
        self.answer.bias.data = torch.tensor([-4.0] + [0.0] * 10)

    def forward(self, chart: Tensor) -> Tensor:
        layers = iter(self.layers)

        def through(planes: Tensor) -> Tensor:
            return next(layers)(planes)

        def refined(planes: Tensor) -> Tensor:
            return planes + through(planes)

        fine = refined(through(through(through(chart))))
        middle = refined(through(fine))
        coarse = refined(refined(through(middle)))
        middle = refined(middle + F.interpolate(through(coarse), scale_factor=2))
        fine = refined(fine + F.interpolate(through(middle), scale_factor=2))
        return self.answer(through(fine))

    def to_bytes(self) -> bytes:
        """Each layer as floats (size, stride, inputs, outputs, unit, biases), then its weights as 16-bit units."""
        layers = [(*layer.folded(), layer.convolve.stride[0]) for layer in self.layers]
        parts = []
        for weight, bias, stride in [*layers, (self.answer.weight, self.answer.bias, 1)]:
            outputs, inputs, size, _ = weight.shape
            unit = weight.abs().max().item() / 32767
            parts.append(np.array([size, stride, inputs, outputs, unit, *bias.tolist()], "<f4").tobytes())
            parts.append((weight.permute(2, 3, 1, 0) / unit).round().detach().numpy().astype("<i2").tobytes())
        return b"".join(parts)


class Batch(NamedTuple):
    charts: Tensor
    # Column, row, radius, height, form and the share in view. A radius of 0 is no piece.
    pieces: Tensor


def batch_of(lessons: np.ndarray, dice: np.random.Generator) -> Batch:
    """The lessons as the spotter sees them: cut, perhaps mirrored, and in a somewhat different colour."""
    count, (left, top), is_mirrored = len(lessons), dice.integers(SIDE - CUT + 1, size=2), dice.random() < 0.5
    setting, pieces = torch.from_numpy(lessons["setting"].copy()), torch.from_numpy(lessons["pieces"].copy())
    levels = torch.from_numpy(lessons["levels"][:, top:top + CUT, left:left + CUT].astype("f4"))
    logs = (levels + 6).log() - (setting[:, None, None, :3].nan_to_num(128) + 6).log()

    turn = dice.normal(0, 0.15, count) + (dice.random(count) < 0.2) * dice.uniform(0, math.tau, count)
    vividness = dice.lognormal(0, 0.25, count) * (dice.random(count) > 0.02)
    recolour = np.zeros((count, 3, 3), "f4")
    recolour[:, 0, 0] = dice.lognormal(0, 0.12, count)
    recolour[:, 1, 1] = recolour[:, 2, 2] = vividness * np.cos(turn)
    recolour[:, 1, 2], recolour[:, 2, 1] = vividness * np.sin(turn), -vividness * np.sin(turn)
    drift = torch.from_numpy(dice.normal(0, [0.04, 0.015, 0.02], (count, 1, 3)).astype("f4"))
    colours = (logs.flatten(1, 2) @ (COLOUR_FROM_LOGS @ torch.from_numpy(recolour)) + drift).view(count, CUT, CUT, 3)
    colours = (colours.abs() / KNEES).log1p().copysign(colours)

    steps, (height, across, up) = PITCH * torch.arange(CUT), setting[:, 3:, None].unbind(1)
    across = ((across + PITCH * left + steps) / height)[:, None, :] * (-1 if is_mirrored else 1)
    up = ((up - PITCH * top - steps) / height).sinh()[:, :, None]
    level = (1 + across**2 + up**2).rsqrt()
    charts = torch.cat([colours, (2 * across * level)[..., None], (2 * up * level)[..., None]], 3)
    pieces[..., :2] -= torch.tensor([left, top])
    if is_mirrored:
        charts, pieces[..., 0] = charts.flip(2), CUT - 1 - pieces[..., 0]
    return Batch(charts.permute(0, 3, 1, 2), pieces)


def losses(answers: Tensor, pieces: Tensor) -> dict[str, Tensor]:
    """How far off each part of the answers is, for each piece."""
    steps = torch.arange(CUT // CELL, dtype=torch.float)
    cells = torch.stack(torch.meshgrid(steps, steps, indexing="xy"), 2).view(1, -1, 1, 2)
    apart = (pieces[:, None, :, :2] / CELL - cells).square().sum(3) + 1e6 * (pieces[:, None, :, 2] == 0)
    apart, nearest = apart.min(2)
    truth = pieces.gather(1, nearest[..., None].expand(-1, -1, 6))
    answers, mound = answers.flatten(2).transpose(1, 2), (-apart / (2 * MOUND**2)).exp()
    is_cut = ((truth[..., :2] - (CUT - 1) / 2).abs().amax(2) > CUT / 2 - MARGIN) | (truth[..., 5] < LEAST_SHOWN)
    is_asked = ~(is_cut & (apart < 9))
    count = (mound * is_asked).sum().clamp(min=1) / (math.tau * MOUND**2)
    surprise = F.binary_cross_entropy_with_logits(answers[..., 0], mound, reduction="none")
    unavoidable = F.binary_cross_entropy(mound, mound, reduction="none")

    is_near = is_asked & (mound > 0.03)
    said, truth, share = answers[is_near], truth[is_near], mound[is_near].sqrt()
    share = share / share.sum().clamp(min=1)
    miss = (CELL * (cells[:, :, 0].expand(len(pieces), -1, -1)[is_near] + said[:, 1:3]) - truth[:, :2]).abs()
    return {
        "presence": ((surprise - unavoidable) * is_asked).sum() / count,
        "place": share @ miss.sum(1),
        "radius": share @ ((said[:, 3] - truth[:, 2].log()).abs() * truth[:, 2].sqrt() / PITCH),
        "height": share @ (said[:, 4] - truth[:, 3].log()).abs(),
        "form": share @ F.cross_entropy(said[:, 5:9], truth[:, 4].long(), reduction="none"),
        "doubt": share @ (said[:, 9:] + miss.detach() * (-said[:, 9:]).exp()).sum(1),
    }


def orthogonal(matrix: Tensor) -> Tensor:
    """`matrix` with its singular values brought near 1, as in Jordan's Muon optimiser."""
    if matrix.shape[0] > matrix.shape[1]:
        return orthogonal(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        square = matrix @ matrix.T
        matrix = 3.4445 * matrix + (-4.775 * square + 2.0315 * square @ square) @ matrix
    return matrix


def train(lessons: np.ndarray, steps: int, weights: Path) -> None:
    torch.manual_seed(0)
    dice, spotter = np.random.default_rng(0), Spotter().to(memory_format=torch.channels_last)
    kernels = [layer.convolve.weight for layer in spotter.layers]
    momenta = [torch.zeros_like(kernel) for kernel in kernels]
    rest = torch.optim.Adam([one for one in spotter.parameters() if all(one is not kernel for kernel in kernels)])
    average, began = copy.deepcopy(spotter).eval(), time.monotonic()
    tests = [batch_of(lessons[first:first + BATCH], dice) for first in range(0, HELD_OUT, BATCH)]
    for step in range(1, steps + 1):
        pace = min(step / 100, 1, 0.01 + 1.5 * (1 - step / steps))
        batch = batch_of(lessons[dice.integers(HELD_OUT, len(lessons), size=BATCH)], dice)
        spotter.zero_grad()
        sum(SAY[name] * loss for name, loss in losses(spotter(batch.charts), batch.pieces).items()).backward()
        nn.utils.clip_grad_norm_(spotter.parameters(), 20)
        rest.param_groups[0]["lr"] = 0.003 * pace
        rest.step()
        with torch.no_grad():
            for kernel, momentum in zip(kernels, momenta):
                momentum.lerp_(kernel.grad, 0.05)
                way = orthogonal(kernel.grad.lerp(momentum, 0.95).flatten(1)).view(kernel.shape)
                kernel.mul_(1 - 1.5e-4 * pace).sub_(way, alpha=0.005 * pace)
            for mean, now in zip(average.state_dict().values(), spotter.state_dict().values()):
                if mean.is_floating_point():
                    mean.lerp_(now, max(0.02, 10 / (step + 9)))
            if step % 500 == 0 or step == steps:
                parts = [losses(average(test.charts), test.pieces) for test in tests]
                means = [f"{name} {sum(part[name] for part in parts) / len(parts):.3f}" for name in parts[0]]
                print(f"step {step}, {time.monotonic() - began:.0f} s:", *means, flush=True)
                weights.write_bytes(average.to_bytes())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", type=Path)
    parser.add_argument("weights", type=Path)
    parser.add_argument("--steps", type=int, default=15000)
    args = parser.parse_args()
    train(np.memmap(args.lessons, LESSON, "r"), args.steps, args.weights)


if __name__ == "__main__":
    main()
