"""GPT-2 from transformers, with random weights: inference, and the two passes of a training step."""

import argparse
from typing import Any

import torch
from transformers import GPT2Config, GPT2LMHeadModel
from workload import report


def measure(dtype: str, tolerance: float, device: str, sequences: int, length: int) -> None:
    torch.manual_seed(0)
    with torch.device(device):
        model: Any = GPT2LMHeadModel(GPT2Config()).to(getattr(torch, dtype)).eval()
        tokens = torch.randint(model.config.vocab_size, (sequences, length))
    finish = torch.get_device_module(device).synchronize

    def train() -> Any:
        model.zero_grad()
        model(tokens, labels=tokens).loss.backward()
        return model.transformer.h[0].mlp.c_fc.weight.grad

    with torch.no_grad():
        report(f"GPT-2 in {dtype}, {sequences} x {length} tokens", lambda: model(tokens).logits, finish, tolerance)
        report(f"GPT-2 in {dtype}, one token", lambda: model(tokens[:1, :1]).logits, finish, tolerance)
    report(f"GPT-2 in {dtype}, training", train, finish, tolerance)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", default="cuda")
    parser.add_argument("--sequences", type=int, default=8)
    parser.add_argument("--length", type=int, default=1024)
    options = parser.parse_args()
    measure("float32", 1e-4, **vars(options))
    measure("bfloat16", 5e-2, **vars(options))
