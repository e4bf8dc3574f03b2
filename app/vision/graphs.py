"""Builds ONNX graphs from timm's weights, so that running a backbone needs no PyTorch.

Each graph takes RGB bytes (pictures, rows, columns, 3) and gives two feature maps: `middle`, at a
sixteenth of the size, which keeps the picture's layout, and `last`.
"""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

Weights = Mapping[str, NDArray[Any]]


class _Graph:
    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def op(self, kind: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = []
        for value in inputs:
            if not isinstance(value, str):
                name = f"constant{len(self.constants)}"
                self.constants.append(numpy_helper.from_array(value.astype(np.float32), name))
                value = name
            names.append(value)
        output = f"{kind}{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def normalised_input(self) -> str:
        mean, spread = 255 * np.array([[0.485, 0.456, 0.406], [0.229, 0.224, 0.225]])
        x = self.op("Cast", self.op("Transpose", "rgb", perm=[0, 3, 1, 2]), to=TensorProto.FLOAT)
        return self.op("Mul", self.op("Sub", x, mean[:, None, None]), 1 / spread[:, None, None])

    def conv(self, x: str, name: str, norm: str | None = None, stride: int = 1) -> str:
        """A convolution with its batch normalisation folded in."""
        w = self.weights
        kernel = w[f"{name}.weight"]
        if norm:
            scale = w[f"{norm}.weight"] / np.sqrt(w[f"{norm}.running_var"] + 1e-5)
            kernel = kernel * scale[:, None, None, None]
            bias = w[f"{norm}.bias"] - w[f"{norm}.running_mean"] * scale
        else:
            bias = w[f"{name}.bias"]
        group = len(kernel) if kernel.shape[1] == 1 else 1
        pads = [kernel.shape[2] // 2] * 4
        return self.op("Conv", x, kernel, bias, strides=[stride] * 2, pads=pads, group=group)

    def model(self, middle: str, last: str) -> onnx.ModelProto:
        maps = {"middle": middle, "last": last}
        self.nodes += [helper.make_node("Identity", [x], [name]) for name, x in maps.items()]
        rgb = helper.make_tensor_value_info("rgb", TensorProto.UINT8, ["n", "rows", "columns", 3])
        outputs = [helper.make_tensor_value_info(n, TensorProto.FLOAT, [None] * 4) for n in maps]
        graph = helper.make_graph(self.nodes, "backbone", [rgb], outputs, self.constants)
        return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)


def mobilenet_v3(weights: Weights) -> onnx.ModelProto:
    g = _Graph(weights)
    x = g.op("HardSwish", g.conv(g.normalised_input(), "conv_stem", "bn1", 2))
    y = g.op("Relu", g.conv(x, "blocks.0.0.conv_dw", "blocks.0.0.bn1"))
    x = g.op("Add", x, g.conv(y, "blocks.0.0.conv_pw", "blocks.0.0.bn2"))
    stages = []
    for stage, (blocks, stride) in enumerate([(2, 2), (3, 2), (4, 2), (2, 1), (3, 2)], 1):
        activation = "Relu" if stage < 3 else "HardSwish"
        for block in range(blocks):
            at = f"blocks.{stage}.{block}"
            y = g.op(activation, g.conv(x, f"{at}.conv_pw", f"{at}.bn1"))
            y = g.op(activation, g.conv(y, f"{at}.conv_dw", f"{at}.bn2", 1 if block else stride))
            if f"{at}.se.conv_reduce.weight" in weights:
                gate = g.op("Relu", g.conv(g.op("GlobalAveragePool", y), f"{at}.se.conv_reduce"))
                gate = g.op("HardSigmoid", g.conv(gate, f"{at}.se.conv_expand"), alpha=1 / 6)
                y = g.op("Mul", y, gate)
            y = g.conv(y, f"{at}.conv_pwl", f"{at}.bn3")
            x = g.op("Add", x, y) if block else y
        stages.append(x)
    return g.model(stages[3], g.op("HardSwish", g.conv(x, "blocks.6.0.conv", "blocks.6.0.bn1")))


def resnet_18(weights: Weights) -> onnx.ModelProto:
    g = _Graph(weights)
    x = g.op("Relu", g.conv(g.normalised_input(), "conv1", "bn1", 2))
    x = g.op("MaxPool", x, kernel_shape=[3, 3], strides=[2, 2], pads=[1] * 4)
    layers = []
    for layer in range(1, 5):
        for block in range(2):
            at, stride = f"layer{layer}.{block}", 2 if layer > 1 and not block else 1
            y = g.op("Relu", g.conv(x, f"{at}.conv1", f"{at}.bn1", stride))
            if stride == 2:
                x = g.conv(x, f"{at}.downsample.0", f"{at}.downsample.1", stride)
            x = g.op("Relu", g.op("Add", x, g.conv(y, f"{at}.conv2", f"{at}.bn2")))
        layers.append(x)
    return g.model(layers[2], x)


def vgg_16(weights: Weights) -> onnx.ModelProto:
    g = _Graph(weights)
    x = g.normalised_input()
    for block in ((0, 2), (5, 7), (10, 12, 14), (17, 19, 21), (24, 26, 28)):
        for layer in block:
            x = middle = g.op("Relu", g.conv(x, f"features.{layer}"))
        x = g.op("MaxPool", x, kernel_shape=[2, 2], strides=[2, 2])
    return g.model(middle, x)


BUILDERS: dict[str, Callable[[Weights], onnx.ModelProto]] = {
    "timm/mobilenetv3_large_100.ra_in1k": mobilenet_v3,
    "timm/resnet18.a1_in1k": resnet_18,
    "timm/vgg16.tv_in1k": vgg_16,
}
