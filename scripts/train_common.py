"""What the two training scripts share: a network that learns, and their command line."""

import argparse
import os
from collections.abc import Callable
from pathlib import Path

import msgspec

from lanplay.engine.neural_net import WEIGHT_SCALE, NeuralNet, Weights

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # more threads would add up in another order

import numpy as np
from numpy.typing import NDArray

__all__ = ["Floats", "Learner", "main", "np"]
"""With numpy, which the scripts take from here so that it starts with one thread."""

Floats = NDArray[np.float32]
Outputs = NDArray[np.intp] | int

DECAY = 0.02


class Learner:
    """`lanplay.engine.neural_net.NeuralNet` in floating point, trained by Adam."""

    def __init__(self, features: int, units: int, outputs: int) -> None:
        self._luck = np.random.default_rng(1)
        self._rows = self._luck.normal(0, 0.1, (features + 1 + outputs, units)).astype(np.float32)
        self._inputs, self._biases = self._rows[:features], self._rows[features]
        self._outputs = self._rows[features + 1 :]
        self._outputs[:] = np.resize([0.3, -0.3], units)
        self._mean, self._square = np.zeros_like(self._rows), np.zeros_like(self._rows)
        self._steps = 0

    def batches(self, samples: int, size: int) -> list[NDArray[np.intp]]:
        """The numbers of so many samples, shuffled and cut up."""
        return np.array_split(self._luck.permutation(samples), samples // size + 1)

    def values(self, inputs: Floats, output: Outputs = 0) -> Floats:
        values: Floats = (self._units(inputs) * self._outputs[output]).sum(axis=-1)
        return values

    def correct(self, inputs: Floats, errors: Floats, rate: float, output: Outputs = 0) -> None:
        """One step against the errors, which are values less targets: one for each row."""
        units, shares = self._units(inputs), errors[:, None] / len(errors)
        blame = shares * self._outputs[output] * (units > 0)
        chosen = np.eye(len(self._outputs), dtype=np.float32)[np.broadcast_to(output, len(units))]
        slope = np.vstack([inputs.T @ blame, blame.sum(axis=0), chosen.T @ (shares * units)])
        self._steps += 1
        self._mean += 0.1 * (slope - self._mean)
        self._square += 0.001 * (slope**2 - self._square)
        size = np.sqrt(self._square / (1 - 0.999**self._steps)) + 1e-8
        self._rows -= rate * (self._mean / size + DECAY * self._rows)

    def weights(self) -> Weights:
        parts = self._inputs, self._biases, self._outputs
        return Weights(*(np.rint(part * WEIGHT_SCALE).astype(int).tolist() for part in parts))

    def network(self) -> NeuralNet:
        return NeuralNet(self.weights())

    def _units(self, inputs: Floats) -> Floats:
        units: Floats = np.maximum(inputs @ self._inputs + self._biases, 0)
        return units


def main(train: Callable[[float], list[Learner]], shipped: Path) -> None:
    parser = argparse.ArgumentParser(description="Trains an expert from nothing.")
    parser.add_argument("--out", type=Path, default=shipped, help="where to write the weights")
    parser.add_argument("--scale", type=float, default=1, help="play this share of the games")
    args = parser.parse_args()
    if not 0 < args.scale <= 100:
        parser.error("--scale must be above 0, and at most 100")
    if not args.out.parent.is_dir() or args.out.is_dir():
        parser.error("--out must name a file in a folder that exists")
    weights = msgspec.json.encode([learner.weights() for learner in train(args.scale)])
    args.out.write_bytes(weights.replace(b"],", b"],\n") + b"\n")
