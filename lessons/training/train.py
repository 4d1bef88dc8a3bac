"""Trains one network on its lessons, and writes it as ONNX. `scripts/train` runs this."""

import argparse
import time
from pathlib import Path

import numpy as np
import torch
from resume import resume
from shrink import shrink
from tasks import TASKS, Losses, Task
from torch import Tensor, nn

HELD_OUT = 768
# Where the processor multiplies short numbers itself, they nearly halve the time.
SHORT = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32


def orthogonal(matrix: Tensor) -> Tensor:
    """`matrix` with its singular values brought near 1, as in Jordan's Muon optimiser."""
    if matrix.shape[0] > matrix.shape[1]:
        return orthogonal(matrix.T).T
    matrix = (matrix / (matrix.norm() + 1e-7)).to(SHORT)
    for _ in range(5):
        square = matrix @ matrix.T
        matrix = 3.4445 * matrix + (-4.775 * square + 2.0315 * square @ square) @ matrix
    return matrix


def posed(task: Task, lessons: np.ndarray) -> tuple[Tensor, list[Tensor]]:
    facts, levels, labels = (torch.from_numpy(lessons[part].astype("f4")) for part in ("facts", "levels", "labels"))
    return task.pose(facts, levels, labels / 255)


def examine(task: Task, network: nn.Module, lessons: np.ndarray) -> Losses:
    question, truth = posed(task, lessons)
    with torch.autocast("cpu", enabled=network.training and torch.bfloat16 == SHORT):
        answers = network(question)
    return task.losses(answers.float(), *truth)


def export(task: Task, network: nn.Module, lessons: np.ndarray, path: Path) -> None:
    question = posed(task, lessons[:1])[0].contiguous()
    free = {"planes": {0: "count", 2: "rows", 3: "columns"}}
    torch.onnx.export(network, (question,), path, input_names=["planes"], output_names=["answers"], dynamic_axes=free, dynamo=False)
    shrink(path)


def train(task: Task, lessons: np.ndarray, steps: int, path: Path, earlier: Path | None) -> None:
    torch.manual_seed(0)
    # Numbers near zero gather as it learns, and some processors take a hundred times as long over them.
    torch.set_flush_denormal(True)
    dice, network, began = np.random.default_rng(0), task.network(), time.monotonic()
    if earlier:
        resume(network, earlier, posed(task, lessons[-4 * task.batch:])[0])
    network.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    kernels = [weight for name, weight in network.named_parameters() if weight.dim() > 1 and "answer" not in name]
    momenta = [torch.zeros_like(kernel) for kernel in kernels]
    rest = torch.optim.Adam([one for one in network.parameters() if all(one is not kernel for kernel in kernels)], fused=True)

    @torch.no_grad()
    def report(step: int) -> None:
        with torch.random.fork_rng():
            torch.manual_seed(0)
            parts = [examine(task, network.eval(), lessons[first:first + 32]) for first in range(0, HELD_OUT, 32)]
        means = [f"{name} {sum(part[name] for part in parts) / len(parts):.3f}" for name in parts[0]]
        print(f"step {step}, {time.monotonic() - began:.0f} s:", *means, flush=True)

    report(0)
    for step in range(1, steps + 1):
        pace = min(step / 100, 1, 0.005 + 1.3 * (1 - step / steps)) * (0.6 if earlier else 1)
        network.zero_grad()
        losses = examine(task, network.train(), lessons[dice.integers(HELD_OUT, len(lessons), size=task.batch)])
        torch.stack(list(losses.values())).sum().backward()
        nn.utils.clip_grad_norm_(network.parameters(), 20, error_if_nonfinite=True)
        rest.param_groups[0]["lr"] = 0.003 * pace
        rest.step()
        with torch.no_grad():
            for kernel, momentum in zip(kernels, momenta):
                assert kernel.grad is not None
                momentum.lerp_(kernel.grad, 0.05)
                way = orthogonal(kernel.grad.lerp(momentum, 0.95).flatten(1)).view(kernel.shape)
                kernel.mul_(1 - 2e-4 * pace).sub_(way, alpha=0.008 * pace)
        if step % 1000 == 0 or step == steps:
            report(step)
    export(task, network.eval(), lessons, path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=TASKS)
    parser.add_argument("lessons", type=Path)
    parser.add_argument("steps", type=int)
    parser.add_argument("onnx", type=Path)
    parser.add_argument("--after", type=Path, help="the ONNX file to go on from")
    args = parser.parse_args()
    task = TASKS[args.network]
    train(task, np.memmap(args.lessons, task.record(), "r"), args.steps, args.onnx, args.after)


if __name__ == "__main__":
    main()
