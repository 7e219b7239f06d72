"""Continues a text with GPT-2. Its linear layers are quantised, and every product runs on Twinblast.

pip install gguf huggingface_hub pyopencl safetensors 'tokenizers>=1'
python samples/gpt2.py "The meaning of life is"
"""

import argparse
import importlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, TypeAlias

import gguf
import numpy as np
from huggingface_hub import snapshot_download
from safetensors.numpy import load_file
from tokenizers import Tokenizer

import twinblast

Array: TypeAlias = Any


class Device:
    """Moves NumPy's arrays to an OpenCL device or, with CuPy, to a CUDA one. Their method `get` is the way back."""

    def __init__(self, library: Literal["pyopencl", "cupy"]) -> None:
        self.put: Any
        if library == "cupy":
            self.put = importlib.import_module("cupy").asarray
            return
        opencl, arrays = importlib.import_module("pyopencl"), importlib.import_module("pyopencl.array")
        devices = [device for platform in opencl.get_platforms() for device in platform.get_devices()]
        self.context = opencl.Context([max(devices, key=lambda one: one.type & opencl.device_type.GPU)])
        queue = opencl.CommandQueue(self.context)
        self.put = lambda array: arrays.to_device(queue, np.ascontiguousarray(array))


def folder_of(model: str) -> Path:
    """Downloads the model, unless it names a folder."""
    files = ["config.json", "model.safetensors", "tokenizer.json"]
    return Path(model if Path(model).is_dir() else snapshot_download(model, allow_patterns=files))


class Gpt2:
    def __init__(self, folder: Path, format: str, device: Device) -> None:
        self.config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
        stored = load_file(folder / "model.safetensors")
        self.tensors = {name.removeprefix("transformer."): tensor.astype(np.float32) for name, tensor in stored.items()}
        self.format = gguf.GGMLQuantizationType[format.upper()]
        self.device = device
        # The checkpoint has the layers' weights as inputs x outputs. The last layer's are the embeddings.
        self.layers = {
            name.removesuffix(".weight"): self.prepare(tensor.T, self.tensors[name.replace("weight", "bias")])
            for name, tensor in self.tensors.items()
            if ".c_" in name and name.endswith(".weight")
        }
        self.layers["head"] = self.prepare(self.tensors["wte.weight"], np.zeros(1, np.float32))

    def prepare(self, weights: Array, bias: Array) -> tuple[Any, Any]:
        blocks = self.device.put(gguf.quantize(np.ascontiguousarray(weights), self.format))
        return twinblast.Quantized(blocks, self.format.name, weights.shape), self.device.put(bias)

    def linear(self, name: str, x: Array, activation: Literal["gelu_tanh"] | None = None) -> Array:
        weights, bias = self.layers[name]
        return twinblast.matmul(self.device.put(x), weights.T, bias=bias, activation=activation).get()

    def product(self, a: Array, b: Array) -> Array:
        return twinblast.matmul(self.device.put(a), self.device.put(b)).get()

    def normalised(self, name: str, x: Array) -> Array:
        x = (x - x.mean(-1, keepdims=True)) / np.sqrt(x.var(-1, keepdims=True) + self.config["layer_norm_epsilon"])
        return x * self.tensors[f"{name}.weight"] + self.tensors[f"{name}.bias"]

    def attention(self, name: str, x: Array, past: dict[str, Array]) -> Array:
        heads = self.linear(f"{name}.c_attn", x).reshape(len(x), 3, self.config["n_head"], -1).transpose(1, 2, 0, 3)
        keys, values = past[name] = np.concatenate([past.get(name, heads[1:, :, :0]), heads[1:]], axis=2)
        scores = self.product(heads[0], keys.swapaxes(1, 2)) / keys.shape[2] ** 0.5
        scores[:, ~np.tri(scores.shape[1], scores.shape[2], keys.shape[1] - len(x), dtype=bool)] = -np.inf
        shares = np.exp(scores - scores.max(-1, keepdims=True))
        mixed = self.product(shares / shares.sum(-1, keepdims=True), values)
        return self.linear(f"{name}.c_proj", mixed.swapaxes(0, 1).reshape(x.shape))

    def logits(self, tokens: list[int], past: dict[str, Array]) -> Array:
        """Of the token after these, which follow those whose keys and values are in `past`."""
        start = past["h.0.attn"].shape[2] if past else 0
        x = self.tensors["wte.weight"][tokens] + self.tensors["wpe.weight"][start : start + len(tokens)]
        for block in (f"h.{number}" for number in range(self.config["n_layer"])):
            x = x + self.attention(f"{block}.attn", self.normalised(f"{block}.ln_1", x), past)
            hidden = self.linear(f"{block}.mlp.c_fc", self.normalised(f"{block}.ln_2", x), "gelu_tanh")
            x = x + self.linear(f"{block}.mlp.c_proj", hidden)
        return self.linear("head", self.normalised("ln_f", x[-1]))

    def generate(self, tokens: list[int], count: int) -> Iterator[int]:
        """Takes the likeliest token each time."""
        past: dict[str, Array] = {}
        for _ in range(count):
            tokens = [int(self.logits(tokens, past).argmax())]
            yield tokens[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("prompt")
    parser.add_argument("--model", default="openai-community/gpt2", help="a name on the model hub, or a folder")
    parser.add_argument("--format", default="q8_0", choices=["q8_0", "q4_0", "mxfp4"])
    parser.add_argument("--library", default="pyopencl", choices=["pyopencl", "cupy"])
    parser.add_argument("--tokens", type=int, default=30, help="how many to add")
    options = parser.parse_args()

    folder = folder_of(options.model)
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
    tokens = tokenizer.encode(options.prompt).ids
    model = Gpt2(folder, options.format, Device(options.library))
    if not 0 < len(tokens) <= model.config["n_positions"] - options.tokens:
        parser.error(f"the prompt must not be empty, and with --tokens may have {model.config['n_positions']} tokens")
    print(tokenizer.decode([*tokens, *model.generate(tokens, options.tokens)]))


if __name__ == "__main__":
    main()
