"""Gives a network the weights of its ONNX file, so that training can go on from there."""

from collections.abc import Iterator
from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

# The length to which training brings the weights of one output. It sets how far a step turns them.
TRAINED_LENGTH = 2.0


def stored_layers(path: Path) -> Iterator[tuple[Tensor, Tensor]]:
    """The weights and biases in the order of their use, as they were before `shrink`."""
    graph = onnx.load(path).graph
    stored = {one.name: torch.tensor(numpy_helper.to_array(one)).float() for one in graph.initializer}
    for node in graph.node:
        if node.op_type in ("Conv", "Gemm"):
            _, name, bias = node.input
            yield stored[name] if name in stored else stored[f"{name}.bytes"] * stored[f"{name}.scale"], stored[bias]


def resume(network: nn.Module, path: Path, question: Tensor) -> None:
    """The file has each normalisation folded into the layer before it. `question` gives the means to unfold them by."""
    layers, folded = stored_layers(path), []

    def adopt(layer: nn.Module, given: tuple[Tensor]) -> None:
        if isinstance(layer, nn.Conv2d | nn.Linear):
            weight, bias = next(layers)
            if layer.bias is None:
                scale = weight.flatten(1).norm(dim=1).clamp(min=1e-6) / TRAINED_LENGTH
                weight = weight / scale.view(-1, 1, 1, 1)
                folded.append((scale, bias))
            else:
                layer.bias.copy_(bias)
            layer.weight.copy_(weight)
        elif isinstance(layer, nn.BatchNorm2d):
            (scale, bias), (variance, mean) = folded.pop(), torch.var_mean(given[0], (0, 2, 3))
            layer.running_mean, layer.running_var = mean, variance
            layer.weight.copy_(scale * (variance + layer.eps).sqrt())
            layer.bias.copy_(scale * mean + bias)

    hooks = [layer.register_forward_pre_hook(adopt) for layer in network.modules()]
    with torch.no_grad():
        network.eval()(question)
    for hook in hooks:
        hook.remove()
