#!/usr/bin/python3
"""Compares two builds or two methods of Taut, and says whether the difference is more than noise.

  bench/versus.py 'build/taut tighten' 'build/taut tighten --method backtracking' --family planted --size 8
  bench/versus.py 'old/taut check --threads 1' 'build/taut check --threads 1' --family dtp

The two commands take turns. A problem's ratio is that of its median times. The interval comes from resampling both
the problems and their repeats.
"""
import argparse
import random
import shlex
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean, median, quantiles

from measuring import FAMILIES, Run, generate, run

Times = tuple[list[float], list[float]]


def outcome(result: Run) -> tuple[str, list[str]]:
    return result.verdict, [item["tight"] for item in result.report.get("constraints", [])]


def measure(commands: list[list[str]], problem: Path, repeats: int, limit: float) -> tuple[Times, bool]:
    """The wall times, and whether both gave an answer."""
    times: Times = ([], [])
    outcomes = []
    for turn in range(2 * repeats):
        side = (turn + turn // 2) % 2
        result = run([*commands[side], "--json", "--time-limit", str(limit), problem])
        if result.status not in (0, 1, 3):
            sys.exit(f"{shlex.join(commands[side])} ended with status {result.status} on {problem.name}")
        times[side].append(result.wall)
        outcomes.append(outcome(result))
    decided = [item for item in outcomes if item[0] != "unknown"]
    if any(item != decided[0] for item in decided):
        sys.exit(f"the answers to {problem.name} differ")
    return times, len(decided) == len(outcomes)


def resampled_ratio(samples: list[Times], chance: random.Random) -> float:
    def typical(times: list[float]) -> float:
        return median(chance.choices(times, k=len(times)))

    return geometric_mean(typical(a) / typical(b) for a, b in chance.choices(samples, k=len(samples)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("commands", nargs=2, type=shlex.split, metavar="COMMAND")
    problems_from = parser.add_mutually_exclusive_group(required=True)
    problems_from.add_argument("--family", choices=FAMILIES)
    problems_from.add_argument("--files", nargs="+", type=Path)
    parser.add_argument("--size", type=int, help="instead of the family's usual one")
    parser.add_argument("--count", type=int, default=10)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--limit", type=float, default=20, help="seconds for each run")
    options = parser.parse_args()
    samples = []
    with tempfile.TemporaryDirectory() as folder:
        recipe = ["--size", options.size] if options.size else FAMILIES.get(options.family, [])
        for problem in options.files or generate(Path(folder), options.family, *recipe, "--seed", options.seed,
                                                 "--count", options.count):
            times, decided = measure(options.commands, problem, options.repeats, options.limit)
            samples += [times] if decided else []
            spreads = [f"{median(side):9.4f} s ({min(side):.4f} to {max(side):.4f})" for side in times]
            print(f"{problem.name:24}", *spreads, "" if decided else "undecided, and left out", flush=True)
    if not samples:
        sys.exit("no problem was decided by both")
    chance = random.Random(1)
    low, *_, high = quantiles([resampled_ratio(samples, chance) for _ in range(2000)], n=40)
    finding = "the second is faster" if low > 1 else "the first is faster" if high < 1 else "that is within noise"
    ratio = geometric_mean(median(a) / median(b) for a, b in samples)
    print(f"first / second: {ratio:.2f}, 95% interval {low:.2f} to {high:.2f}: {finding}")


if __name__ == "__main__":
    main()
