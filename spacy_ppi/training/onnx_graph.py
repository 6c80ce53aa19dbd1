"""PyTorch modules as ONNX graphs."""

from __future__ import annotations

import io
import warnings
from collections.abc import Mapping
from typing import Any

import torch
from numpy.typing import NDArray


def to_onnx(
    module: torch.nn.Module,
    example: Mapping[str, NDArray[Any]],
    free: Mapping[str, int] | None = None,
) -> bytes:
    """The first axis of each input may vary, or as many leading axes as `free` gives for it."""
    axes = {
        name: {axis: f"{name}{axis}" for axis in range((free or {}).get(name, 1))}
        for name in example
    }
    stream: Any = io.BytesIO()
    with warnings.catch_warnings(), torch.no_grad():
        warnings.simplefilter(
            "ignore"
        )  # the tracing exporter keeps an LSTM whole, but warns of itself
        inputs = tuple(map(torch.from_numpy, example.values()))
        torch.onnx.export(
            module.eval(),
            inputs,
            stream,
            input_names=list(example),
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )
    return bytes(stream.getvalue())
