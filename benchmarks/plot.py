#!/usr/bin/env python3
"""Plots the CSV that twinblast_benchmark writes. It needs matplotlib."""

import argparse
import csv
import re
from pathlib import Path

import matplotlib.pyplot as plt
from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter, ScalarFormatter
from times import Case, read

COLOURS = {"CUDA": "#0072b2", "OpenCL": "#d55e00", "Peer": "#009e73", "CLBlast": "#777777"}
MARKERS = {"CUDA": "o", "OpenCL": "x", "Peer": "s", "CLBlast": "^"}
# The case and the library that give each math mode's rate, and its marker.
MODES = {
    "cuBLAS float": ("sgemm NN 8192", "Peer", "o"),
    "cuBLAS TF32": ("sgemm TN 4096 tf32", "Peer", "^"),
    "Twinblast": ("sgemm NN 8192", "CUDA", "o"),
    "Twinblast fast": ("sgemm NT 8192 fast", "CUDA", "D"),
    "Twinblast TF32": ("sgemm TN 4096 tf32", "CUDA", "^"),
}


def plot_ratios(all_cases: list[Case]) -> Figure:
    cases = [case for case in all_cases if case.peer()]
    if not cases:
        raise ValueError("no case has a time of cuBLAS or OpenBLAS")
    figure, axes = plt.subplots(figsize=(8, 1.2 + 0.2 * len(cases)), layout="constrained")
    for library in ("CUDA", "OpenCL", "CLBlast"):
        points = [(ratio, line) for line, case in enumerate(cases) if (ratio := case.ratio(library))]
        if points:
            axes.scatter(
                *zip(*points, strict=True),
                label=library,
                color=COLOURS[library],
                marker=MARKERS[library],
                s=22,
                zorder=3,
            )
    targets = [(case.target, line) for line, case in enumerate(cases) if case.target]
    if targets:
        axes.scatter(*zip(*targets, strict=True), label="Target", color="black", marker="|", s=90)
    axes.axvline(1, color=COLOURS["Peer"], label="Peer")
    axes.set(xscale="log", xlabel="Speed, as a multiple of the peer's", ylim=(len(cases), -1))
    axes.xaxis.set_major_formatter("{x:g}")
    axes.set_yticks(range(len(cases)), [case.text for case in cases], fontsize=8)
    axes.grid(alpha=0.3, which="both")
    axes.legend(loc="center right")
    return figure


def plot_rates(cases: list[Case]) -> Figure:
    """One panel for each type of square product."""
    curves: dict[str, dict[str, list[tuple[int, float]]]] = {}
    for case in cases:
        if square := re.fullmatch(r"(\wgemm) NN (\d+)", case.text):
            for library in COLOURS:
                if time := case.peer() if library == "Peer" else case.microseconds.get(library):
                    points = curves.setdefault(square[1], {}).setdefault(library, [])
                    points.append((int(square[2]), case.flops / time / 1e6))
    if not curves:
        raise ValueError('no case is a square product, such as "sgemm NN 1024"')
    figure, panels = plt.subplots(1, len(curves), figsize=(4 * len(curves), 3.6), layout="constrained", squeeze=False)
    for axes, (routine, by_name) in zip(panels[0], curves.items(), strict=True):
        for library, points in by_name.items():
            axes.plot(
                *zip(*sorted(points), strict=True), label=library, color=COLOURS[library], marker=MARKERS[library], ms=4
            )
        axes.set_xscale("log", base=2)
        axes.set(title=routine, xlabel="m = n = k", ylabel="TFLOP/s", ylim=(0, None))
        axes.xaxis.set_major_formatter(ScalarFormatter())
        axes.xaxis.set_minor_formatter(NullFormatter())
        axes.grid(alpha=0.3)
        axes.legend()
    return figure


def plot_errors(cases: list[Case], errors: Path) -> Figure:
    """`errors` is what programs/float_modes.py prints."""
    with errors.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    figure, panels = plt.subplots(1, 2, figsize=(9, 3.8), layout="constrained", sharey=True)
    for axes, data in zip(panels, ("normal", "positive"), strict=True):
        for row in rows:
            text, library, marker = MODES[row["product"]]
            case = next((case for case in cases if case.text == text), None)
            time = case and (case.peer() if library == "Peer" else case.microseconds.get(library))
            if not case or not time:
                raise ValueError(f"the case '{text}' has no time")
            axes.scatter(
                case.flops / time / 1e6,
                float(row[data]),
                label=row["product"],
                edgecolor=COLOURS[library],
                facecolor="none" if library == "Peer" else COLOURS[library],
                marker=marker,
                s=110 if library == "Peer" else 40,
                zorder=3,
            )
        axes.set(title=f"{data.capitalize()} numbers", xlabel="TFLOP/s", yscale="log", xlim=(0, None))
        axes.grid(alpha=0.3)
    panels[0].set_ylabel("Greatest error, relative to |A||B|")
    panels[1].legend(loc="lower right")
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "kind",
        choices=["ratios", "rates", "errors"],
        help="the ratio by case, rate against size, or error against rate",
    )
    parser.add_argument("csv", type=Path)
    parser.add_argument("picture", type=Path, help="its extension gives the format")
    parser.add_argument("--suite", help="take only its cases")
    arguments = parser.parse_args()
    try:
        cases = [case for case in read(arguments.csv) if not arguments.suite or case.is_in(arguments.suite)]
        if arguments.kind == "errors":
            figure = plot_errors(cases, arguments.csv.with_name("float_modes.csv"))
        else:
            figure = plot_ratios(cases) if arguments.kind == "ratios" else plot_rates(cases)
        figure.savefig(arguments.picture, dpi=100)
    except (OSError, ValueError) as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
