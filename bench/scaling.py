#!/usr/bin/python3
"""Measures how Taut scales: with the size of a problem, and with cores. Times are the least of three runs."""
import argparse
import sys
import tempfile
from pathlib import Path
from statistics import median

from measuring import ROOT, TAUT, Run, Word, cores, generate, peak_kilobytes, run

LONG_INPUTS: list[tuple[str, list[Word]]] = [("chart", ["--size", 100_000, "--pieces", 2]),
                                             ("chart", ["--size", 100_000, "--pieces", 1]),
                                             ("protocol", ["--size", 10_000])]


def best(*arguments: Word) -> Run:
    runs = [run([TAUT, *arguments], keep_output=False) for _ in range(3)]
    if any(result.status not in (0, 1) for result in runs):
        sys.exit(f"no answer to {arguments}")
    return min(runs, key=lambda result: result.wall)


def tenfold(folder: Path, action: str, family: str, size: int, *options: Word) -> None:
    commands: list[list[Word]] = [[action, "--threads", 1, *generate(folder, family, "--size", count, *options)]
                                  for count in (size, 10 * size)]
    short, long = (best(*command).cpu for command in commands)
    small, large = (peak_kilobytes([TAUT, *command]) for command in commands)
    print(action, family, *options, f"--size {size} to {10 * size}:",
          f"{short:.2f} to {long:.2f} s ({long / short:.1f} times),",
          f"{small // 1024} to {large // 1024} MB ({large / small:.1f} times)")


def charts(folder: Path) -> None:
    tenfold(folder, "tighten", "chart", 10_000, "--pieces", 1)
    tenfold(folder, "tighten", "chart", 2_500, "--pieces", 2)
    tenfold(folder, "tighten", "chart", 1000, "--pieces", 1, "--instances", 200)
    tenfold(folder, "tighten", "chart", 1000, "--pieces", 2, "--instances", 200)
    million, = generate(folder, "chart", "--size", 500_000, "--pieces", 1)
    kilobytes = peak_kilobytes([TAUT, "tighten", "--threads", 1, million])
    print(f"a million events: {kilobytes * 1024 // 10 ** 6} bytes an event")


def networks(folder: Path) -> None:
    for family in ("roads", "hubs"):
        tenfold(folder, "tighten", family, 20_000)
    tenfold(folder, "tighten", "sparse", 2500)


def graphs(folder: Path) -> None:
    for action in ("check", "tighten"):
        tenfold(folder, action, "protocol", 1000)
        for name in ("polling.mpr", "relay.mpr"):
            print(f"{action} data/{name}: {best(action, '--threads', 1, ROOT / 'data' / name).wall:.3f} s")


def speed_up(action: str, problem: Path) -> float:
    """The two take turns, since a virtual machine's speed drifts."""
    def wall(*options: Word) -> float:
        return run([TAUT, action, *options, problem], keep_output=False).wall
    return median(wall("--threads", 1) / wall() for _ in range(5))


def threads(folder: Path) -> None:
    network, = generate(folder, "planted", "--size", 130, "--pieces", 4, "--constraints", 390)
    print(f"tighten a network of 130 points on {cores()} cores: {speed_up('tighten', network):.2f}")
    for family, options in LONG_INPUTS:
        print("tighten", family, *options, f": {speed_up('tighten', generate(folder, family, *options)[0]):.2f}")
    hard = generate(folder, "dtp", "--size", 56, "--constraints", 385, "--count", 14)
    failing = [problem for problem in hard if run([TAUT, "check", problem]).verdict == "fails"][:10]
    ratios = [speed_up("check", problem) for problem in failing]
    print(f"refute {len(ratios)} DTPs: median {median(ratios):.2f}, from {min(ratios):.2f} to {max(ratios):.2f}")


def projection(folder: Path) -> None:
    """Work / max(work / 64, path) is the most that 64 cores allow, and a greedy scheduler reaches the lower figure."""
    network: tuple[str, list[Word]] = ("planted", ["--size", 200, "--pieces", 4, "--constraints", 600])
    for family, options in [network, *LONG_INPUTS]:
        problem, = generate(folder, family, *options)
        counted = [run([TAUT, "tighten", "--json", "--threads", 1, problem]).report["statistics"] for _ in range(3)]
        work, path = (min(float(own[key]) for own in counted) for key in ("seconds", "critical_path_seconds"))
        print("tighten", family, *options, f": work {work:.2f} s, critical path {path:.3f} s, projected for 64 cores",
              f"{work / ((work - path) / 64 + path):.0f} to {min(64, work / path):.0f}")


def batch(folder: Path) -> None:
    for count in (2_000, 20_000, 100_000):
        suite = generate(folder, "chart", "--size", 10, "--pieces", 2, "--count", count)[0].parent
        first, again = (run([TAUT, "batch", suite, "--out", folder / f"{count}"]) for _ in range(2))
        if (first.status, again.status) != (0, 0):
            sys.exit("the batch did not hold")
        kilobytes = peak_kilobytes([TAUT, "batch", suite, "--out", folder / f"{count}-again"])
        print(f"{count} charts of 10 messages: {count / first.wall:.0f} a second, {kilobytes / 1024:.1f} MB in the",
              f"largest process; {again.wall:.1f} s to find that nothing is left")


def main() -> None:
    measures = {measure.__name__: measure for measure in (networks, charts, graphs, threads, projection, batch)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="+", choices=measures)
    for name in parser.parse_args().measures:
        with tempfile.TemporaryDirectory() as folder:
            measures[name](Path(folder))


if __name__ == "__main__":
    main()
