"""The network in int8, with scores that do not depend on the batch.

ONNX Runtime scales activations by the extremes of the whole batch. So each quantized layer is
given two more inputs that always hold those extremes, and each LSTM two more units that always
hold +1 and -1. The scale is then a constant.
"""

from __future__ import annotations

import copy
import logging
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import onnx
import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn
from torch.nn import functional

from ..models.neural.encoding import Batch
from ..models.neural.network import PairNetwork
from .onnx_graph import to_onnx

_SATURATED = 30.0
_QUANTIZED = ("onward", "backward", "narrow", "hidden")


def _pinned(inputs: Tensor, limit: float) -> Tensor:
    ones = torch.ones_like(inputs[..., :1])
    return torch.cat([inputs.clamp(-limit, limit), ones * limit, ones * -limit], dim=-1)


class _PinnedLinear(nn.Module):
    def __init__(self, layer: nn.Linear, limit: float) -> None:
        super().__init__()
        self.weight, self.bias, self.limit = (
            functional.pad(layer.weight.detach(), (0, 2)).T.contiguous(),
            layer.bias,
            limit,
        )

    def forward(self, inputs: Tensor) -> Tensor:
        return _pinned(inputs, self.limit) @ self.weight + self.bias


class _PinnedLSTM(nn.Module):
    def __init__(self, layer: nn.LSTM, limit: float) -> None:
        super().__init__()
        self.width, self.limit = layer.hidden_size, limit
        self.lstm = nn.LSTM(layer.input_size + 2, self.width + 2)
        weights = {}
        for name, old in layer.state_dict().items():
            by_gate = functional.pad(old.unflatten(0, (4, -1)), (0, 2) * old.dim())
            if name.startswith("bias_ih"):  # the gates are input, forget, cell and output
                by_gate[:, -2:], by_gate[2, -1] = _SATURATED, -_SATURATED
            weights[name] = by_gate.flatten(0, 1)
        self.lstm.load_state_dict(weights)
        self.start = functional.pad(torch.tensor([1.0, -1.0]), (self.width, 0))

    def forward(self, inputs: Tensor) -> tuple[Tensor]:
        start = torch.ones_like(inputs[:1, :, :1]) * self.start
        return (
            self.lstm(_pinned(inputs, self.limit), (start, start * _SATURATED))[0][
                ..., : self.width
            ],
        )


class _Precise(nn.Module):
    """Single precision rounds differently for one row than for many."""

    def __init__(self, layer: nn.Module) -> None:
        super().__init__()
        self.layer = layer.double()

    def forward(self, inputs: Tensor) -> Tensor:
        return self.layer(inputs.double()).float()


class _HalfEmbedding(nn.Module):
    def __init__(self, layer: nn.Embedding) -> None:
        super().__init__()
        self.table = nn.Parameter(layer.weight.half())

    def forward(self, ids: Tensor) -> Tensor:
        return functional.embedding(ids, self.table).float()


class _Probabilities(nn.Module):
    def __init__(self, network: PairNetwork, scales: Tensor, shifts: Tensor) -> None:
        super().__init__()
        self.network, self.scales, self.shifts = network, scales, shifts

    def forward(self, *batch: Tensor) -> Tensor:
        return (self.network(*batch) * self.scales + self.shifts).sigmoid()


def quantized_graph(
    trained: PairNetwork, sample: Batch, calibration: Sequence[tuple[float, float]]
) -> bytes:
    """`sample` shows how large each layer's inputs get. A hub encoder's layers stay in float.

    `calibration` is a scale and a shift for each label's logit.
    """
    network = copy.deepcopy(trained)
    layers = {
        name: layer
        for name, layer in network.named_modules()
        if name.endswith(_QUANTIZED) and "pretrained" not in name
    }
    limits: dict[Any, float] = {}
    hooks = [
        layer.register_forward_pre_hook(
            lambda own, inputs: limits.update({own: float(inputs[0].abs().max())})
        )
        for layer in layers.values()
    ]
    with torch.no_grad():
        network(*map(torch.from_numpy, sample))
    for hook, (name, layer) in zip(hooks, layers.items(), strict=True):
        hook.remove()
        pin: Any = _PinnedLSTM if isinstance(layer, nn.LSTM) else _PinnedLinear
        network.set_submodule(name, pin(layer, limits[layer]))
    for name in "output", "roles":
        network.set_submodule(name, _Precise(network.get_submodule(name)))
    network.set_submodule("encoder.embeddings", _HalfEmbedding(network.encoder.embeddings))

    graph = onnx.load_from_string(
        to_onnx(
            _Probabilities(network, *torch.tensor(calibration).T),
            sample._asdict(),
            dict.fromkeys(("ids", "spellings", "entities"), 2),
        )
    )
    nodes = [
        n.name
        for n in graph.graph.node
        if n.op_type == "LSTM" or n.name in ("/network/narrow/MatMul", "/network/hidden/MatMul")
    ]
    with tempfile.TemporaryDirectory() as folder:
        logging.disable(logging.WARNING)  # its advice to pre-process does not apply
        # Seven-bit weights cannot overflow on processors without VNNI.
        quantize_dynamic(
            graph,
            Path(folder, "int8.onnx"),
            ["LSTM", "MatMul"],
            per_channel=True,
            reduce_range=True,
            nodes_to_quantize=nodes,
        )
        logging.disable(logging.NOTSET)
        return Path(folder, "int8.onnx").read_bytes()
