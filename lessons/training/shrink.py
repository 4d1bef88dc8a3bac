"""Fits a network for a phone: a byte a weight to download, and only layers that a browser runs with SIMD."""

from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper

# Biases and the narrow first and last layers are few, and matter most.
FEWEST_WEIGHTS = 4000


def shrink(path: Path) -> None:
    """Gives each output its own scale. The program multiplies them out as it loads the network."""
    model = onnx.load(path)
    graph = model.graph
    for stored in list(graph.initializer):
        weights, name = numpy_helper.to_array(stored), stored.name
        if weights.size < FEWEST_WEIGHTS or weights.dtype != np.float32:
            continue
        largest = np.abs(weights).max(axis=tuple(range(1, weights.ndim)), keepdims=True)
        scale = (np.maximum(largest, 1e-12) / 127).astype(np.float32)
        graph.initializer.remove(stored)
        graph.initializer.append(numpy_helper.from_array(np.round(weights / scale).astype(np.int8), f"{name}.bytes"))
        graph.initializer.append(numpy_helper.from_array(scale, f"{name}.scale"))
        graph.node.insert(0, helper.make_node("Mul", [f"{name}.levels", f"{name}.scale"], [name]))
        graph.node.insert(0, helper.make_node("Cast", [f"{name}.bytes"], [f"{name}.levels"], to=onnx.TensorProto.FLOAT))
    for node in graph.node:
        if node.op_type == "Relu":
            node.op_type = "LeakyRelu"
            node.attribute.append(helper.make_attribute("alpha", 0.0))
    onnx.save(model, path)
