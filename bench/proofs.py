#!/usr/bin/python3
"""Measures what a proof costs to write and to check, as multiples of solving without one.

All times are CPU times of whole processes on one thread, and each is the least of a few runs. planted is tightened, and
the other families are decided, unless their name begins with `tighten-`.
"""
import argparse
import sys
import tempfile
from pathlib import Path
from statistics import median

from measuring import FAMILIES, TAUT, Word, generate, run
from peers import COMPARED


def least_time(command: list[Word], runs: int, statuses: tuple[int, ...]) -> float:
    results = [run(command, keep_output=False) for _ in range(runs)]
    if any(result.status not in statuses for result in results):
        sys.exit(f"{' '.join(map(str, command))} failed")
    return min(result.cpu for result in results)


def measure(problem: Path, action: str, runs: int) -> tuple[float, float, float, float]:
    proof = problem.with_suffix(".proof")
    solve: list[Word] = [TAUT, action, "--threads", 1, problem]
    plain = least_time(solve, runs, (0, 1))
    writing = least_time([*solve, "--proof", proof], runs, (0, 1))
    checking = least_time([f"{TAUT}-verify", problem, proof], runs, (0,))
    megabytes = proof.stat().st_size / 1e6
    proof.unlink()
    return plain, writing / plain, checking / plain, megabytes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("families", nargs="*", default=COMPARED)
    parser.add_argument("--count", type=int, default=5)
    parser.add_argument("--runs", type=int, default=2)
    options = parser.parse_args()
    print(f"{'median of':<16}{'solving, s':>12}{'with proof':>12}{'checking':>12}{'proof, MB':>12}   at worst")
    for name in options.families:
        family = name.removeprefix("tighten-")
        action = "tighten" if family == "planted" or family != name else "check"
        with tempfile.TemporaryDirectory() as folder:
            problems = generate(Path(folder), family, *FAMILIES[family], "--count", options.count)
            columns = list(zip(*(measure(problem, action, options.runs) for problem in problems)))
        print(f"{name:<16}" + "".join(f"{median(column):>12.3f}" for column in columns),
              f"  {max(columns[1]):.2f} and {max(columns[2]):.2f}", flush=True)


if __name__ == "__main__":
    main()
