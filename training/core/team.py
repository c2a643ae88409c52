"""The processes that torchrun starts for one run. Without torchrun, a team of one."""

import os
from collections.abc import Iterable

import torch
from torch import Tensor, distributed

from training.core.encoded import Integers


class Team:
    def __init__(self) -> None:
        self.rank = int(os.environ.get("RANK", "0"))
        self.size = int(os.environ.get("WORLD_SIZE", "1"))
        self.device = torch.accelerator.current_accelerator(True) or torch.device("cpu")
        if self.size > 1 and not distributed.is_initialized():
            if self.device.type != "cpu":
                torch.accelerator.set_device_index(int(os.environ["LOCAL_RANK"]))
            distributed.init_process_group(distributed.get_default_backend_for_device(self.device))

    def share(self, texts: Integers) -> Integers:
        return texts[self.rank % len(texts) :: self.size]

    def average(self, tensors: Iterable[Tensor | None]) -> None:
        """Replaces each tensor with its mean over the team."""
        if self.size > 1:
            present = [tensor.div_(self.size) for tensor in tensors if tensor is not None]
            for work in [distributed.all_reduce(tensor, async_op=True) for tensor in present]:
                work.wait()

    def mean(self, value: float) -> float:
        tensor = torch.tensor(value, device=self.device)
        self.average([tensor])
        return tensor.item()


def fast_bfloat16(device: torch.device) -> bool:
    """Emulated bfloat16 is slower than float32."""
    if device.type == "cpu":
        return bool(torch.cpu._is_avx512_bf16_supported())
    return device.type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)
