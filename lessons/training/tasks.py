"""What each network is shown and asked. The Rust that draws a lesson and the Rust that asks the network must agree."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import torch
import torch.nn.functional as F
from networks import Regressor, UNet, layer
from torch import Tensor, nn

Losses = dict[str, Tensor]


@dataclass
class Task:
    network: Callable[[], nn.Module]
    # Facts, rows, columns and the shape of the labels.
    lesson: tuple[int, int, int, tuple[int, ...]]
    # From facts, levels and labels to the network's input and the truth, varied at random.
    pose: Callable[[Tensor, Tensor, Tensor], tuple[Tensor, list[Tensor]]]
    losses: Callable[..., Losses]
    batch: int

    def record(self) -> np.dtype:
        facts, rows, columns, labels = self.lesson
        return np.dtype([("facts", "<f4", (facts,)), ("levels", "u1", (rows, columns, 3)), ("labels", "u1", labels)])


def toss(share: float = 0.5) -> bool:
    return torch.rand(()).item() < share


def recoloured(levels: Tensor, swaps: float) -> Tensor:
    """Each lesson as three planes, in other light, and a share of them with their channels swapped."""
    count = len(levels)
    grey = torch.full((3, 3), 1 / 3)
    vividness = (0.25 * torch.randn(count, 1, 1)).exp() * (torch.rand(count, 1, 1) > 0.02)
    mix = (grey + vividness * (torch.eye(3) - grey)) * (0.1 * torch.randn(count, 1, 1) + 0.04 * torch.randn(count, 1, 3)).exp()
    mix = torch.where(torch.rand(count, 1, 1) < swaps, mix[:, :, torch.randperm(3)], mix)
    return (mix.mT @ levels.flatten(1, 2).mT).clamp_(0, 255).unflatten(2, levels.shape[1:3])


def planes(levels: Tensor, *more: Tensor) -> Tensor:
    return torch.cat([levels, *(plane.expand(levels[:, 0].shape)[:, None] for plane in more)], 1)


def surprise(logits: Tensor, truth: Tensor) -> Tensor:
    return F.binary_cross_entropy_with_logits(logits, truth, reduction="none")


def pose_finder(_: Tensor, levels: Tensor, field: Tensor) -> tuple[Tensor, list[Tensor]]:
    # The bars of a screenshot, which leave no field under them.
    for lesson in range(len(levels)):
        if toss(0.1):
            rows, columns = (int(torch.randint(side // 6, ())) for side in field.shape[1:])
            colour = torch.rand(()) * 255 if toss(0.7) else torch.rand(3) * 255
            levels[lesson, :2 * rows], field[lesson, :rows] = colour, 0
            levels[lesson, :, :2 * columns], field[lesson, :, :columns] = colour, 0
    flips = [1] * toss(0.2) + [2] * toss()
    levels, field = levels.flip(flips), field.flip(flips)
    if toss(0.3):
        levels, field = levels.transpose(1, 2), field.transpose(1, 2)
    return recoloured(levels, 0.25), [field]


def finder_losses(answers: Tensor, field: Tensor) -> Losses:
    near_edge = F.avg_pool2d(field[:, None], 7, 1, 3, count_include_pad=False)[:, 0]
    return {"field": (surprise(answers[:, 0], field) * (1 + 12 * near_edge * (1 - near_edge))).mean()}


def pose_tracer(facts: Tensor, levels: Tensor, crossings: Tensor) -> tuple[Tensor, list[Tensor]]:
    lean = facts[:, :1] * (0.1 * torch.randn(len(facts), 1)).exp() + 0.06 * torch.randn(len(facts), 1)
    lean = (lean + facts[:, 1:2] * torch.linspace(-0.5, 0.5, levels.shape[2]))[:, None]
    # How far inside the field the finder would have put each sample, which is now and then well off.
    across = facts[:, 2:3] + facts[:, 3:4] * torch.linspace(0, 1, levels.shape[2])
    astray = torch.randn(len(facts), 2) * torch.where(torch.rand(len(facts), 1) < 0.3, 0.07, 0.025)
    inside = (12 * torch.minimum(across - astray[:, :1], 1 + astray[:, 1:] - across)).tanh()[:, None]
    if toss():
        levels, lean, inside = levels.flip(2), -lean.flip(2), inside.flip(2)
        crossings = crossings.flip(3)[:, [1, 0, 2, 3]]
    if toss():
        levels, crossings = levels.flip(1), crossings.flip(2)
    return planes(recoloured(levels, 0.25), 2 * lean, inside), [crossings]


def tracer_losses(answers: Tensor, crossings: Tensor) -> Losses:
    missed = 40 * surprise(answers, crossings).mean((0, 2, 3))
    return {"rim": missed[0] + missed[1], "line": missed[2], "wall": 0.5 * missed[3]}


class Tracer(nn.Module):
    """Its finest level has a cell for two samples, and answers for each."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = UNet(layer(5, 16, (3, 6), (1, 2)), [16, 32, 48, 48], 0, 8, 0.0)

    def forward(self, strip: Tensor) -> Tensor:
        return self.layers(strip).reshape(-1, 4, 2, 32, strip.shape[3] // 2).permute(0, 1, 3, 4, 2).flatten(3) - 5


# Pixels to a cell of the proposer's answer, and the standard deviation in cells of the mound that marks a piece.
CELL, MOUND = 4, 0.7


def pose_proposer(facts: Tensor, levels: Tensor, covered: Tensor) -> tuple[Tensor, list[Tensor]]:
    side, pieces = levels.shape[1], facts[:, 3:].view(len(facts), -1, 4).clone()
    steps = torch.arange(side) + 0.5 - side / 2
    squash = (1 - facts[:, 1].square()).clamp(min=0.1).sqrt()
    across = (facts[:, :1] + 0.03 * torch.randn(len(facts), 1) + facts[:, 2:3] * steps)[:, None, :]
    down = (facts[:, 1:2] + 0.03 * torch.randn(len(facts), 1) + facts[:, 2:3] * steps)[:, :, None]
    if toss():
        levels, covered, across = levels.flip(2), covered.flip(2), -across.flip(2)
        pieces[..., 0] = side - pieces[..., 0]
    return planes(recoloured(levels, 0.08), 2 * across, 2 * down), [pieces, covered, squash]


def proposer_losses(answers: Tensor, pieces: Tensor, covered: Tensor, squash: Tensor) -> Losses:
    side = answers.shape[2]
    steps = torch.arange(side) + 0.5
    cells = torch.stack(torch.meshgrid(steps, steps, indexing="xy"), 2).view(1, -1, 1, 2)
    ways = pieces[:, None, :, :2] / CELL - cells
    # A large piece's middle is less sharply marked.
    breadth = MOUND * (pieces[:, None, :, 2] / 12).clamp(min=1).sqrt()
    apart, nearest = (ways.square().sum(3) / breadth**2 + 1e6 * (pieces[:, None, :, 2] == 0)).min(2)
    truth = pieces.gather(1, nearest[..., None].expand(-1, -1, 4))
    said, mound = answers.flatten(2).transpose(1, 2), (-apart / 2).exp() * (truth[..., 3] > 0.1)
    to_edge = CELL * side / 2 - (truth[..., :2] - CELL * side / 2).abs().amax(2)
    is_unclear = (to_edge < 0.5 * truth[..., 2] * squash[:, None]) | ((truth[..., 3] > 0.1) & (truth[..., 3] < 0.25)) | (truth[..., 2] > 45)
    is_asked = ~(is_unclear & (apart < 12))
    is_near = is_asked & (mound > 0.05)
    near, piece, share = said[is_near], truth[is_near], mound[is_near] / (3 * len(pieces) * 4)
    miss = CELL * (cells[:, :, 0].expand(len(pieces), -1, -1)[is_near] + near[:, 1:3]) - piece[:, :2]
    return {
        "presence": (surprise(said[..., 0], mound) * is_asked).sum() / (4 * len(pieces)),
        "place": 4 * share @ (miss.abs().sum(1) / piece[:, 2].clamp(min=5)),
        "radius": 4 * share @ (near[:, 3] - (piece[:, 2] / 8).log()).abs(),
        "covered": 6 * surprise(answers[:, 4], covered).mean(),
    }


class Proposer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = UNet(layer(5, 16, (4, 4), (2, 2)), [16, 32, 48, 64], 1, 5, 0.3)
        self.usual = nn.Buffer(torch.tensor([-4.0, 0, 0, 0, -2]).view(1, 5, 1, 1))

    def forward(self, chart: Tensor) -> Tensor:
        return self.layers(chart) + self.usual


def pose_measurer(facts: Tensor, levels: Tensor, _: Tensor) -> tuple[Tensor, list[Tensor]]:
    count = len(facts)
    _, lean, growth, squash, expected, doubt, is_piece, shown = facts[:, :8].unbind(1)
    corners = (4 + torch.randn(count, 2) * torch.where(torch.rand(count, 1) < 0.3, 2.0, 0.7)).round().clamp(0, 8).long()
    levels = torch.stack([lesson[top:top + 64, left:left + 64] for lesson, (left, top) in zip(levels, corners.tolist())])
    # The base's centre from where it is expected, and its radius, in pixels. Then its stretch, shear and height.
    truth = torch.cat([facts[:, 8:10] - corners - torch.tensor([32, 37]), facts[:, 10:11] - 18, 40 * facts[:, 11:13], facts[:, 13:].log()], 1)
    if toss():
        levels, truth = levels.flip(2), truth * torch.tensor([-1, 1, 1, 1, -1, 1])
    lean = lean + 0.01 * torch.randn(count) * (1 + 2 * doubt)
    known = [2 * lean + 1, 500 * growth - 0.8, 3 * squash - 2.4, expected.log() + 0.1 * torch.randn(count), doubt]
    return planes(recoloured(levels, 0.2), *(fact[:, None, None] for fact in known)), [truth, is_piece, shown, expected, doubt]


def measurer_losses(answers: Tensor, truth: Tensor, is_piece: Tensor, shown: Tensor, radius: Tensor, doubt: Tensor) -> Losses:
    is_measured = is_piece * (shown > 0.2)
    miss, spread = (answers[:, 1:7] - truth).abs(), answers[:, 7:13]
    # Clear cases count for more, or the hopeless ones would drown what is left to learn from them.
    pull = miss * (-0.5 * spread.detach()).exp() * (is_measured * radius.clamp(0.8, 2.2).sqrt())[:, None]
    return {
        "piece": 3 * (surprise(answers[:, 0], is_piece) * (1 - is_piece + is_measured)).mean(),
        "x": pull[:, 0].mean(),
        "y": pull[:, 1].mean(),
        "radius": 1.5 * pull[:, 2].mean(),
        "stretch": 0.3 * (pull[:, 3:5].sum(1) * (0.3 + doubt)).mean(),
        "height": 0.4 * pull[:, 5].mean(),
        "spread": 0.12 * ((spread + miss.detach() * (-spread).exp()).sum(1) * is_measured).mean(),
    }


def finder() -> nn.Module:
    return nn.Sequential(UNet(layer(3, 16, (4, 4), (2, 2)), [16, 32, 48, 64, 64], 1, 4, 0.0), nn.PixelShuffle(2))


TASKS = {
    "finder": Task(finder, (0, 160, 224, (80, 112)), pose_finder, finder_losses, 12),
    "tracer": Task(Tracer, (4, 32, 160, (4, 32, 160)), pose_tracer, tracer_losses, 24),
    "proposer": Task(Proposer, (3 + 4 * 24, 128, 128, (32, 32)), pose_proposer, proposer_losses, 16),
    "measurer": Task(lambda: Regressor(8, 13), (14, 72, 72, (0,)), pose_measurer, measurer_losses, 64),
}
