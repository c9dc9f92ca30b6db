#!/usr/bin/python3
"""Sweeps the size of problems across each size where a method changes, plots the times, and names the steepest step."""
import argparse
import sys
import tempfile
from pathlib import Path
from statistics import median
from typing import Callable

import plots
from measuring import TAUT, Word, generate, run

# Steps of a third, and both sides of each power of two.
SIZES = sorted({*(round(32 * 2 ** (step / 2.5)) for step in range(1, 21) if step % 5),
                *(2 ** power + side for power in range(6, 14) for side in (-1, 1))})


def padded_shop(folder: Path, points: int, seed: int) -> Path:
    """A hard shop of 101 points, on a ring of easy choices, so that all are one block."""
    shop, = generate(folder, "job-shop", "--size", 10, "--seed", seed)
    ring = ["start", *(f"r{point}" for point in range(points - 101)), "j0m0"]
    with shop.open("a") as file:
        file.writelines(f"{b} - {a} in [-2000,-1]+[1,2000]\n" for a, b in zip(ring, ring[1:]) if len(ring) > 2)
    return shop


def generated(family: str, points_each: int = 1, *options: Word) -> Callable[[Path, int, int], Path]:
    return lambda folder, points, seed: generate(folder, family, "--size", points // points_each, "--seed", seed,
                                                 *options)[0]


CURVES = {"decide a hard shop among easy points": ("check", padded_shop),
          "tighten roads": ("tighten", generated("roads")),
          "tighten hubs": ("tighten", generated("hubs")),
          "tighten a sparse network with unions": ("tighten", generated("sparse")),
          "tighten a chart with unions": ("tighten", generated("chart", 2, "--pieces", 2))}


def seconds_for(action: str, problem: Path) -> float:
    runs = [run([TAUT, action, "--threads", 1, problem], keep_output=False) for _ in range(2)]
    if runs[0].status not in (0, 1):
        sys.exit(f"no answer to {problem.name}")
    return min(result.cpu for result in runs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plot", type=Path, default=Path("sizes.png"))
    parser.add_argument("--seeds", type=int, default=3, help="each time is the median of so many problems")
    options = parser.parse_args()
    curves = {}
    for name, (action, make) in CURVES.items():
        sizes = [size for size in SIZES if size > 101 or make is not padded_shop]
        with tempfile.TemporaryDirectory() as folder:
            curves[name] = seconds = {size: median(seconds_for(action, make(Path(folder), size, seed + 1))
                                                   for seed in range(options.seeds)) for size in sizes}
        step, small, large = max((seconds[b] / seconds[a] * a / b, a, b) for a, b in zip(sizes, sizes[1:]))
        print(f"{name}: the time for each point grows by at most {step:.1f} times, from {small} to {large}", flush=True)
    plots.draw_sizes(options.plot, curves)


if __name__ == "__main__":
    main()
