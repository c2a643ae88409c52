"""Muon: momentum, with each matrix's update made nearly orthogonal.

torch's own always works in bfloat16, which is eight times slower on a CPU that emulates it.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from training.core.team import fast_bfloat16

MOMENTUM = 0.9
QUINTIC = (3.4445, -4.775, 2.0315)  # Keller Jordan's coefficients for Newton-Schulz iteration
ITERATIONS = 5


class Muon(torch.optim.Optimizer):
    def __init__(self, matrices: Sequence[Tensor], weight_decay: float) -> None:
        super().__init__(matrices, {"lr": 0.0, "weight_decay": weight_decay})

    def step(self, closure: Any = None) -> Any:
        (group,) = self.param_groups
        for matrix in group["params"]:
            if matrix.grad is None:
                continue
            if not (state := self.state[matrix]):
                state["momentum_buffer"] = torch.zeros_like(matrix)
            mean = state["momentum_buffer"].lerp_(matrix.grad, 1 - MOMENTUM)
            update = _orthogonal(matrix.grad.lerp(mean, MOMENTUM))
            size = 0.2 * max(matrix.shape) ** 0.5  # that of AdamW's updates, so one rate suits both
            matrix.data.mul_(1 - group["lr"] * group["weight_decay"])
            matrix.data.sub_(update, alpha=group["lr"] * size)


def _orthogonal(matrix: Tensor) -> Tensor:
    if len(matrix) > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = matrix / matrix.norm().clamp(min=1e-7)
    matrix = matrix.bfloat16() if fast_bfloat16(matrix.device) else matrix
    linear, cubic, quintic = QUINTIC
    for _ in range(ITERATIONS):
        gram = matrix @ matrix.T
        matrix = matrix.addmm(
            gram.addmm(gram, gram, beta=cubic, alpha=quintic), matrix, beta=linear
        )
    return matrix
