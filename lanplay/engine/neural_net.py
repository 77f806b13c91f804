"""A small neural network for judging positions, quick enough in plain Python."""

import struct
from collections.abc import Sequence
from operator import mul

import msgspec

WEIGHT_SCALE = 1000
"""Weights are whole numbers of thousandths."""
_FEATURE_SCALE = 256
_LANE_BITS = 32
_ZERO = 1 << _LANE_BITS - 1
"""Lanes count from their middle, so a unit has room for sums of 8,000 either way."""


class Weights(msgspec.Struct, frozen=True):
    """Each list has one weight for each hidden unit."""

    inputs: list[list[int]]
    biases: list[int]
    outputs: list[list[int]]


class NeuralNet:
    """One hidden layer of rectified units, and one or more outputs.

    A feature's weights to all the units are packed side by side in one long integer, so that one
    multiplication serves every unit. That is several times quicker than a loop over them.
    """

    def __init__(self, weights: Weights) -> None:
        self._inputs = [_pack(row) for row in weights.inputs]
        self._rest = _pack([bias * _FEATURE_SCALE + _ZERO for bias in weights.biases])
        self._outputs = weights.outputs
        self._lanes = struct.Struct(f"<{len(weights.biases)}I")

    def __call__(self, features: Sequence[float], output: int = 0) -> float:
        packed = self._rest
        for feature, weights in zip(features, self._inputs, strict=True):
            if feature:
                packed += int(feature * _FEATURE_SCALE) * weights
        lanes = self._lanes.unpack(packed.to_bytes(self._lanes.size, "little"))
        units = [lane - _ZERO if lane > _ZERO else 0 for lane in lanes]
        total: int = sum(map(mul, units, self._outputs[output]))
        return total / (_FEATURE_SCALE * WEIGHT_SCALE**2)


def read_networks(source: bytes) -> list[NeuralNet]:
    """From a JSON list of `Weights`."""
    return [NeuralNet(weights) for weights in msgspec.json.decode(source, type=list[Weights])]


def _pack(numbers: Sequence[int]) -> int:
    return sum(number << _LANE_BITS * lane for lane, number in enumerate(numbers))
