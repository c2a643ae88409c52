import pytest
import torch

from training.core.muon import Muon


@pytest.mark.parametrize("shape", [(16, 48), (48, 16)])
def test_muon_moves_a_matrix_as_torchs_does(shape):
    torch.manual_seed(0)
    start = torch.randn(shape)
    ours, theirs = (start.clone().requires_grad_() for _ in range(2))
    optimizers = (
        Muon([ours], 0.1),
        torch.optim.Muon([theirs], weight_decay=0.1, momentum=0.9, adjust_lr_fn="match_rms_adamw"),
    )
    for _ in range(4):
        ours.grad = torch.randn(shape)
        theirs.grad = ours.grad.clone()
        for optimizer in optimizers:
            optimizer.param_groups[0]["lr"] = 0.05
            optimizer.step()
    assert (ours - theirs).norm() < 0.05 * (theirs - start).norm()
