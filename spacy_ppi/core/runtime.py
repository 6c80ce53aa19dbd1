"""ONNX Runtime, set up for many processes side by side."""

from __future__ import annotations

from typing import Any

from numpy.typing import NDArray


class Graph:
    """An ONNX graph with one output. It pickles, and starts its session at first use."""

    def __init__(self, definition: bytes) -> None:
        self.definition = definition
        self._session: Any = None

    def __reduce__(self) -> tuple[type[Graph], tuple[bytes]]:
        return Graph, (self.definition,)

    def __call__(self, **inputs: NDArray[Any]) -> NDArray[Any]:
        if self._session is None:
            import onnxruntime

            onnxruntime.disable_telemetry_events()
            options = onnxruntime.SessionOptions()
            # One thread: processes scale better than threads here, and survive a fork.
            options.intra_op_num_threads = options.inter_op_num_threads = 1
            options.enable_mem_pattern = False  # no two batches have the same shape
            self._session = onnxruntime.InferenceSession(
                self.definition, options, ["CPUExecutionProvider"]
            )
        output: NDArray[Any] = self._session.run(None, inputs)[0]
        return output
