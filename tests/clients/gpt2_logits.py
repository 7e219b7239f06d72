"""Checks the logits of samples/gpt2.py against the same weights, unpacked and multiplied in NumPy."""

import sys

import gguf
import numpy as np
from gpt2 import Device, Gpt2, folder_of
from tokenizers import Tokenizer


class Reference(Gpt2):
    def prepare(self, weights, bias):
        return gguf.dequantize(gguf.quantize(np.ascontiguousarray(weights), self.format), self.format), bias

    def linear(self, name, x, activation=None):
        weights, bias = self.layers[name]
        y = x @ weights.T + bias
        return y * (1 + np.tanh((2 / np.pi) ** 0.5 * (y + 0.044715 * y**3))) / 2 if activation else y

    def product(self, a, b):
        return a @ b


folder = folder_of(sys.argv[1])
# Long enough to be unpacked, whereas each later token is decoded.
tokens = Tokenizer.from_file(str(folder / "tokenizer.json")).compile().encode("One, two, three, four, five. " * 8).ids
for format in ("q8_0", "q4_0"):
    models = [(kind(folder, format, Device("pyopencl")), {}) for kind in (Gpt2, Reference)]
    for step in (tokens[:-2], tokens[-2:-1], tokens[-1:]):
        got, expected = (model.logits(step, past) for model, past in models)
        error = abs(got - expected).max() / abs(expected).max()
        print(f"{format}, {len(step)} tokens: the logits differ by {error:.1e} of the largest")
        assert error < 1e-4 and got.argmax() == expected.argmax()
