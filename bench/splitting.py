#!/usr/bin/python3
"""Measures what splitting costs: the work of all parts, and of the longest, beside that of one run on one thread."""
import argparse
import sys
import tempfile
from pathlib import Path
from statistics import median
from typing import Iterator

from measuring import TAUT, Run, Word, generate, run

# The family, its options, whether it is tightened, and the fewest conflicts that make one run count as hard.
SETS: dict[str, tuple[str, list[Word], bool, int]] = {
    "dtp": ("dtp", ["--size", 66, "--constraints", 462], False, 50_000),
    "scattered": ("scattered", ["--size", 90, "--pieces", 5, "--constraints", 450], False, 20_000),
    "colouring": ("colouring", ["--size", 130], False, 20_000),
    "tighten-job-shop": ("job-shop", ["--size", 11], True, 20_000),
    "tighten-planted": ("planted", ["--size", 130, "--pieces", 4, "--constraints", 390], True, 10_000),
}


def hard_problems(problems: list[Path], tightens: bool, least: int, limit: int) -> Iterator[tuple[Path, Run]]:
    """A search for a solution ends by luck, so only refutations and exact values are compared."""
    for problem in problems:
        one = run([TAUT, "tighten" if tightens else "check", "--json", "--threads", 1, "--time-limit", limit, problem])
        if one.verdict == ("holds" if tightens else "fails") and int(one.report["statistics"]["conflicts"]) >= least:
            yield problem, one


def measure(problem: Path, one: Run, tightens: bool, count: int) -> list[float]:
    parts = problem.with_suffix(".parts")
    split = run([TAUT, "split", problem, "--json", "--threads", 1, "--parts", count, "--out", parts,
                 *(["--tighten"] if tightens else [])])
    # A process for each part gives its own CPU time, which a busy machine changes less than the clock's.
    alone = [run([TAUT, "check", "--json", "--threads", 1, part]) for part in sorted(parts.iterdir())]
    if any(own.verdict not in (one.verdict, "fails") for own in alone):
        sys.exit(f"a part of {problem.name} has a verdict that does not fit the whole")
    conflicts = [int(own.report["statistics"]["conflicts"]) for own in alone]
    whole = int(one.report["statistics"]["conflicts"])
    return [one.cpu, split.cpu / one.cpu, (split.cpu + sum(own.cpu for own in alone)) / one.cpu,
            max(own.cpu for own in alone) / one.cpu,
            (int(split.report["statistics"]["conflicts"]) + sum(conflicts)) / whole, max(conflicts) / whole]


def show(name: str, figures: list[float]) -> None:
    print(f"{name:22}", *(f"{figure:10.3f}" for figure in figures), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="+", choices=SETS)
    parser.add_argument("--parts", type=int, default=64)
    parser.add_argument("--problems", type=int, default=10, help="of each set: the first seeds that are hard")
    parser.add_argument("--time-limit", type=int, default=15, help="a seed whose one run takes longer is left out")
    given = parser.parse_args()
    print(f"{'':22}{'CPU time':^44}{'conflicts':^22}")
    print(f"{'':22}", *(f"{title:>10}" for title in ("one run, s", "split", "total", "longest", "total", "longest")))
    for name in given.sets:
        family, options, tightens, least = SETS[name]
        with tempfile.TemporaryDirectory() as folder:
            problems = [generate(Path(folder), family, "--seed", seed, *options)[0] for seed in range(1, 101)]
            rows = []
            for problem, one in hard_problems(problems, tightens, least, given.time_limit):
                rows.append(measure(problem, one, tightens, given.parts))
                show(problem.name, rows[-1])
                if len(rows) == given.problems:
                    break
            if not rows:
                sys.exit(f"no problem of the set {name} is hard")
            show(f"median of {len(rows)}", [median(column) for column in zip(*rows)])


if __name__ == "__main__":
    main()
