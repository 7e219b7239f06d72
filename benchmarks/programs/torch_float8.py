"""PyTorch's products of FP8: 16 tokens through 32 layers of 4096 x 4096, replayed from a graph."""

import torch
from workload import report

SIDE = 4096
TOKENS = 16
LAYERS = 32


def measure(scaling: str, of_x: torch.Tensor, of_weights: torch.Tensor) -> None:
    x = torch.randn(TOKENS, SIDE).to(torch.float8_e4m3fn)
    layers = [torch.randn(SIDE, SIDE).to(torch.float8_e4m3fn) for _ in range(LAYERS)]

    def multiply() -> list[torch.Tensor]:
        return [torch._scaled_mm(x, weights.T, of_x, of_weights, out_dtype=torch.bfloat16) for weights in layers]

    multiply()
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        results = multiply()

    def replay() -> torch.Tensor:
        graph.replay()
        return results[-1]

    report(f"FP8 layers, scaled by {scaling}", replay, torch.cuda.synchronize, 1e-2)


if __name__ == "__main__":
    torch.manual_seed(0)
    with torch.device("cuda"):
        measure("tensor", torch.rand(()), torch.rand(()))
        measure("rows", torch.rand(TOKENS, 1), torch.rand(1, SIDE))
        measure("blocks", torch.rand(SIDE // 128, TOKENS).T, torch.rand(SIDE // 128, SIDE // 128).T)
