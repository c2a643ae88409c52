"""From trained weights to one decoding step in int8 ONNX."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import torch
from onnx import ModelProto
from onnxruntime.quantization import QuantType, quantize_dynamic
from onnxscript.optimizer import fold_constants, optimize
from torch import Tensor, nn

from training.core.model import Network, State


class Step(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(
        self, tokens: Tensor, slots: Tensor, topic: Tensor, state: State
    ) -> tuple[Tensor, ...]:
        features, state = self.network(tokens[None], slots[None, None], topic[None], state)
        return self.network.logits(features.squeeze(0)).log_softmax(-1), *state


def export(network: Network, path: Path) -> None:
    graph = traced(network)
    with _quietly():
        # Seven-bit weights: on CPUs without VNNI, pairs of 8-bit products overflow 16 bits.
        quantize_dynamic(
            graph, path, per_channel=True, reduce_range=True, weight_type=QuantType.QInt8
        )


def traced(network: Network) -> ModelProto:
    """In float32. Each part of the state is an input of its own, which spares several copies."""
    batch, any_size = torch.export.Dim("batch"), torch.export.Dim.DYNAMIC
    state, ids = network.start(3), partial(torch.zeros, dtype=torch.long)
    parts = range(len(state))
    # The textbook network reads only the last token, however many it is shown.
    tokens = (
        {0: batch, 1: any_size} if network.size.plain and network.size.links > 1 else {0: batch}
    )
    with _quietly():
        program = torch.onnx.export(
            Step(network).eval(),
            (ids(3, network.size.links), ids(2), ids(2), state),
            input_names=["tokens", "slots", "topic", *(f"state{n}" for n in parts)],
            output_names=["log_probabilities", *(f"after{n}" for n in parts)],
            dynamic_shapes=(tokens, {0: any_size}, {0: any_size}, [{1: batch} for _ in parts]),
            verbose=False,
        )
        assert program is not None
        # Large weights are sliced and transposed ahead of time only on request, and the
        # quantizer passes over any that are not.
        optimize(program.model, input_size_limit=2**30, output_size_limit=2**30)
        fold_constants(program.model, should_fold=lambda node: node.op_type == "Transpose")
    proto = program.model_proto
    for node in proto.graph.node:
        node.ClearField("metadata_props")  # stack traces, with this machine's paths
    return proto


@contextmanager
def _quietly() -> Iterator[None]:
    """The exporter's remarks are not the operator's concern."""
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(logging.NOTSET)
