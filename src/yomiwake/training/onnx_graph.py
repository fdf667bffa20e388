"""Writes ONNX graphs an operator at a time."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
from numpy.typing import DTypeLike, NDArray
from onnx import TensorProto, helper, numpy_helper

_PAGE_BYTES = 4096


def element_type(dtype: DTypeLike) -> int:
    return helper.np_dtype_to_tensor_dtype(np.dtype(dtype))


class Graph:
    """Values are names. Wherever one is expected, a number, list or array stands for a small constant."""

    def __init__(
        self, name: str, *, opsets: Mapping[str, int], ir_version: int, weights: BinaryIO | None = None
    ) -> None:
        """``opsets`` gives the version of each domain of operators, where ``""`` is ONNX's own.

        Weights go straight to the file ``weights``, beside the graph, which lifts ONNX's limit of 2 GB.
        Without one they stay in the graph.
        """
        self._file, self._ir_version = weights, ir_version
        self._opsets = [helper.make_opsetid(domain, version) for domain, version in opsets.items()]
        self._graph = helper.make_graph([], name, [], [])

    def input(self, name: str, dtype: DTypeLike, *shape: int | str) -> str:
        self._graph.input.append(helper.make_tensor_value_info(name, element_type(dtype), shape))
        return name

    def output(self, name: str, dtype: DTypeLike, *shape: int | str) -> str:
        """Declare an output, which an ``op`` must then be told to write. Its shape may be left out."""
        self._graph.output.append(helper.make_tensor_value_info(name, element_type(dtype), shape or None))
        return name

    def op(self, kind: str, *inputs: Any, out: Sequence[str] = (), **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        out = out or [f"{kind}.{len(self._graph.node)}"]
        self._graph.node.append(helper.make_node(kind, names, out, **attributes))
        return out[0]

    def cast(self, value: str, dtype: DTypeLike) -> str:
        return self.op("Cast", value, to=element_type(dtype))

    def weight(self, array: NDArray[Any], name: str | None = None) -> str:
        if self._file is None:
            return self._constant(array, name)
        offset = self._file.seek(-self._file.tell() % _PAGE_BYTES, 1)
        self._file.write(np.ascontiguousarray(array).data)
        tensor = TensorProto(name=name or f"weight.{offset}", dims=array.shape, data_type=element_type(array.dtype))
        tensor.data_location = TensorProto.EXTERNAL
        for key, value in {"location": Path(self._file.name).name, "offset": offset, "length": array.nbytes}.items():
            tensor.external_data.add(key=key, value=str(value))
        self._graph.initializer.append(tensor)
        return tensor.name

    def save(self, path: Path) -> None:
        onnx.save(helper.make_model(self._graph, opset_imports=self._opsets, ir_version=self._ir_version), path)

    def _constant(self, value: Any, name: str | None = None) -> str:
        name = name or f"constant.{len(self._graph.initializer)}"
        self._graph.initializer.append(numpy_helper.from_array(np.asarray(value), name))
        return name
