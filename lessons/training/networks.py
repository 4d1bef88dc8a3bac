"""The layers. Each network takes levels from 0 to 255 in its first three planes, and what geometry it needs after them."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

Pair = tuple[int, int]


def layer(inputs: int, outputs: int, size: Pair = (3, 3), stride: Pair = (1, 1)) -> nn.Module:
    padding = ((size[0] - 1) // 2, (size[1] - 1) // 2)
    convolve = nn.Conv2d(inputs, outputs, size, stride, padding, bias=False)
    return nn.Sequential(convolve, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Refine(nn.Module):
    def __init__(self, depth: int) -> None:
        super().__init__()
        self.layer = layer(depth, depth)

    def forward(self, planes: Tensor) -> Tensor:
        return planes + self.layer(planes)


def normalised(planes: Tensor, kept: float) -> Tensor:
    """Logarithms, so that light only shifts them, with a share of the picture's mean colour kept."""
    logs = (planes[:, :3] + 10).log()
    mean = logs.mean((2, 3), keepdim=True)
    return torch.cat([3 * (logs - (mean - kept * (mean - 4.8))), planes[:, 3:]], 1)


class UNet(nn.Module):
    """Goes down through `depths`, each half as fine as the last, and back up to the one numbered `finest`."""

    def __init__(self, stem: nn.Module, depths: list[int], finest: int, outputs: int, kept: float) -> None:
        super().__init__()
        self.finest, self.kept = finest, kept
        downs = [nn.Sequential(layer(fine, coarse, stride=(2, 2)), Refine(coarse)) for fine, coarse in zip(depths, depths[1:])]
        self.downs = nn.ModuleList([stem, *downs])
        self.bottom = Refine(depths[-1])
        rising = range(len(depths) - 2, finest - 1, -1)
        self.narrow = nn.ModuleList(layer(depths[level + 1], depths[level], (1, 1)) for level in rising)
        self.ups = nn.ModuleList(Refine(depths[level]) for level in rising)
        self.answer = nn.Conv2d(depths[finest], outputs, 1)
        nn.init.zeros_(self.answer.weight)

    def forward(self, planes: Tensor) -> Tensor:
        planes, levels = normalised(planes, self.kept), []
        for down in self.downs:
            planes = down(planes)
            levels.append(planes)
        planes = self.bottom(levels.pop())
        for narrow, up in zip(self.narrow, self.ups):
            planes = up(levels.pop() + F.interpolate(narrow(planes), scale_factor=2.0))
        return self.answer(planes)


class Regressor(nn.Module):
    """From a chart of 64 by 64 pixels to a few numbers."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        half = (2, 2)
        self.layers = nn.Sequential(
            layer(inputs, 16, (4, 4), half), Refine(16),
            layer(16, 32, stride=half), Refine(32), Refine(32),
            layer(32, 64, stride=half), Refine(64), Refine(64),
            layer(64, 80, stride=half), Refine(80), layer(80, 48, (1, 1)),
        )
        self.hidden = nn.Sequential(nn.Flatten(), nn.Linear(48 * 16, 160), nn.ReLU())
        self.answer = nn.Linear(160, outputs)
        nn.init.zeros_(self.answer.weight)

    def forward(self, planes: Tensor) -> Tensor:
        planes = self.layers(normalised(planes, 0.3))
        return self.answer(self.hidden(planes))
