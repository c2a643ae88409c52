"""A run folder's files. Each is replaced whole, so a kill at any moment loses none."""

import os
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

PLAN = "plan.json"
CORPUS = "corpus.npz"
INITIAL = "initial.npz"
STATE = "state.npz"
BEST = "best.npz"


def save_tensors(path: Path, tensors: Mapping[str, Tensor], note: str = "") -> None:
    arrays = {name: tensor.detach().cpu().numpy() for name, tensor in tensors.items()}
    partial = path.with_suffix(".partial")
    with partial.open("wb") as file:
        np.savez(file, allow_pickle=False, note=note, **arrays)
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)


def load_tensors(path: Path) -> dict[str, Tensor]:
    with np.load(path) as arrays:
        return {name: torch.from_numpy(arrays[name]) for name in arrays if name != "note"}


def load_note(path: Path) -> str:
    with np.load(path) as arrays:
        return str(arrays["note"])
