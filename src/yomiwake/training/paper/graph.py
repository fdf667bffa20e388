"""Writes ONNX graphs whose weights go straight to a file beside them, so that their size has no limit."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
from numpy.typing import DTypeLike, NDArray
from onnx import TensorProto, helper, numpy_helper

_OPSETS = [helper.make_opsetid("", 23), helper.make_opsetid("com.microsoft", 1)]
_IR_VERSION = 11
_ALIGNMENT = 4096
_BLOCK = 128


def element_type(dtype: DTypeLike) -> int:
    return helper.np_dtype_to_tensor_dtype(np.dtype(dtype))


class Graph:
    """Values are names. Wherever one is expected, a number, list or array stands for a small constant."""

    def __init__(self, weights: BinaryIO) -> None:
        self._file = weights
        self._graph = helper.make_graph([], "t5", [], [])

    def input(self, name: str, dtype: DTypeLike, *shape: int | str) -> str:
        self._graph.input.append(helper.make_tensor_value_info(name, element_type(dtype), shape))
        return name

    def output(self, name: str, dtype: DTypeLike) -> str:
        """Declare an output, which an ``op`` must then be told to write."""
        self._graph.output.append(helper.make_tensor_value_info(name, element_type(dtype), None))
        return name

    def op(self, kind: str, *inputs: Any, out: Sequence[str] = (), **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        out = out or [f"{kind}.{len(self._graph.node)}"]
        self._graph.node.append(helper.make_node(kind, names, out, **attributes))
        return out[0]

    def cast(self, value: str, dtype: DTypeLike) -> str:
        return self.op("Cast", value, to=element_type(dtype))

    def weight(self, array: NDArray[Any]) -> str:
        offset = self._file.seek(-self._file.tell() % _ALIGNMENT, 1)
        self._file.write(np.ascontiguousarray(array).data)
        tensor = TensorProto(name=f"weight.{offset}", dims=array.shape, data_type=element_type(array.dtype))
        tensor.data_location = TensorProto.EXTERNAL
        for key, value in {"location": Path(self._file.name).name, "offset": offset, "length": array.nbytes}.items():
            tensor.external_data.add(key=key, value=str(value))
        self._graph.initializer.append(tensor)
        return tensor.name

    def int8_product(self, value: str, weight: NDArray[np.float32]) -> str:
        """``value @ weight.T`` in 8 bits. Each block of a row has its own scale, so no row affects another."""
        outputs, inputs = weight.shape
        blocks = np.pad(weight, ((0, 0), (0, -inputs % _BLOCK))).reshape(outputs, -1, _BLOCK)
        scales = np.abs(blocks).max(-1).clip(min=1e-20) / np.float32(127)
        packed = (np.rint(blocks / scales[..., None]) + 128).astype(np.uint8)
        sizes: dict[str, Any] = {"K": inputs, "N": outputs, "bits": 8, "block_size": _BLOCK, "accuracy_level": 4}
        return self.op("MatMulNBits", value, self.weight(packed), self.weight(scales), domain="com.microsoft", **sizes)

    def save(self, path: Path) -> None:
        onnx.save(helper.make_model(self._graph, opset_imports=_OPSETS, ir_version=_IR_VERSION), path)

    def _constant(self, value: Any) -> str:
        name = f"constant.{len(self._graph.initializer)}"
        self._graph.initializer.append(numpy_helper.from_array(np.asarray(value), name))
        return name
