"""AdamW, with Muon as a choice for the hidden matrices; or the textbook's plain Adam."""

from typing import Any

import torch
from torch import Tensor, nn

from training.core.model import Network
from training.core.muon import Muon


class Optimizers:
    def __init__(self, network: Network, for_matrices: str, rate: float, decay: float) -> None:
        self.network, self.rate = network, rate
        named = dict(network.named_parameters())
        tables = [p for name, p in named.items() if "embedding" in name]
        undecayed = [p for name, p in named.items() if name == "slots"]
        undecayed += [p for p in named.values() if p.ndim == 1]
        others = {id(p) for p in (*tables, *undecayed)}
        matrices = [p for p in named.values() if id(p) not in others]
        decayed = [*tables, *([] if for_matrices == "muon" else matrices)]
        groups: list[dict[str, Any]] = [
            {"params": decayed},
            {"params": undecayed, "weight_decay": 0.0},
        ]
        betas, decay = ((0.9, 0.999), 0) if for_matrices == "adam" else ((0.9, 0.98), decay)
        self.parts: list[torch.optim.Optimizer] = [
            torch.optim.AdamW(groups, betas=betas, weight_decay=decay, fused=True)
        ]
        if for_matrices == "muon":
            self.parts.append(Muon(matrices, decay))

    def step(self, share_of_rate: float, clip: float) -> None:
        nn.utils.clip_grad_norm_(self.network.parameters(), clip)
        for part in self.parts:
            for group in part.param_groups:
                group["lr"] = self.rate * share_of_rate
            part.step()
            part.zero_grad()

    def tensors(self) -> dict[str, Tensor]:
        return {
            f"{number}:{parameter}:{name}": tensor
            for number, part in enumerate(self.parts)
            for parameter, state in part.state_dict()["state"].items()
            for name, tensor in state.items()
        }

    def restore(self, tensors: dict[str, Tensor]) -> None:
        saved = [part.state_dict() for part in self.parts]
        for key, tensor in tensors.items():
            number, parameter, name = key.split(":")
            saved[int(number)]["state"].setdefault(int(parameter), {})[name] = tensor
        for part, state in zip(self.parts, saved, strict=True):
            part.load_state_dict(state)
