#!/usr/bin/python3
"""Times Taut on automata, machines and logical clocks, beside TChecker and SPIN from the PATH."""
import argparse
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import mean, median
from typing import Sequence

import promela
import uppaal_xml
from measuring import TAUT, Run, Word, cores, peak_kilobytes, run


def typical(command: Sequence[Word], repeats: int = 5) -> Run:
    """The run with the median time."""
    runs = [run(command) for _ in range(repeats)]
    middle = median(each.wall for each in runs)
    return min(runs, key=lambda each: abs(each.wall - middle))


def side_by_side(command: Sequence[Word]) -> float:
    """The mean time of one copy on each core."""
    with ThreadPoolExecutor(cores()) as pool:
        return mean(each.wall for each in pool.map(run, [command] * cores()))


def scaling(command: Sequence[Word], turns: int) -> tuple[float, str]:
    """The time on one thread, and the gain from all cores beside that of separate processes. The three take turns."""
    alone, shared = ([*command, "--threads", threads] for threads in (1, cores()))
    rounds = [(run(alone).wall, run(shared).wall, side_by_side(alone)) for _ in range(turns)]
    one, many, apart = (median(times) for times in zip(*rounds))
    return one, f"{cores()} cores gain {one / many:.2f}, and {cores() * one / apart:.2f} with separate processes"


def compare(ours: Sequence[Word], theirs: Sequence[Word], their_seconds: float, rounds: int) -> None:
    """Our command ends with its file. A short one is given it again and again too, so that threads start only once."""
    one, gain = scaling(ours, rounds)
    memory = peak_kilobytes([*ours, "--threads", 1]) / peak_kilobytes(theirs)
    print(f"  {one:.3f} s, peer {their_seconds:.3f} s: {their_seconds / one:.1f} times as fast, in {memory:.2f} of its",
          f"memory; {gain}")
    if one < 0.1:
        print(f"  with the file 10 times in one command, {scaling([*ours, *[ours[-1]] * 9], rounds)[1]}")


def automata(file: Path, labels: str, method: str, limit: float, folder: Path, rounds: int) -> None:
    """By zones, Taut reads the model as UPPAAL's XML."""
    ours: list[Word] = [TAUT, "check", "--method", method, *(["--never", labels] if labels else []), file]
    if method == "zones":
        (folder / "model.xml").write_text(uppaal_xml.translate(file.read_text(), labels.split(",") if labels else []))
        ours = [TAUT, "check", folder / "model.xml"]
    algorithms = ["covreach", "aLU-covreach"] if method == "zones" else ["concur19"]
    peers = [["tck-reach", "-a", algorithm, "-s", order, *(["-l", labels] if labels else []), str(file)]
             for algorithm in algorithms for order in ("bfs", "dfs")]
    finished = [(theirs, peer) for peer in peers if (theirs := run(peer, limit)).status == 0]
    if not finished:
        one, gain = scaling(ours, rounds)
        print(f"{file.name}: {one:.3f} s, and tck-reach gives no answer in {limit:g} s; {gain}")
        return
    theirs, peer = min(finished, key=lambda pair: pair[0].wall)
    if ("REACHABLE true" in theirs.output) != (run(ours).verdict == "fails"):
        sys.exit("tck-reach gives another answer")
    print(file.name, "beside", *peer[:5])
    compare(ours, peer, theirs.wall, rounds)


def cycles(file: Path, labels: str, method: str, limit: float, rounds: int) -> None:
    """Whether a cycle has all the labels at once. The peer also counts runs in bounded time, and none that end."""
    ours: list[Word] = [TAUT, "check", "--method", method, "--ltl", f"F G !({labels.replace(',', ' && ')})", file]
    peer: list[Word] = ["tck-liveness", "-a", "ndfs", "-l", labels, file]
    theirs = run(peer, limit)
    if theirs.status != 0:
        one, gain = scaling(ours, rounds)
        print(f"{file.name}: {one:.3f} s, and tck-liveness gives no answer in {limit:g} s; {gain}")
        return
    if ("CYCLE true" in theirs.output) != (run(ours).verdict == "fails"):
        sys.exit("tck-liveness gives another answer")
    print(file.name, "beside", *peer[:3])
    compare(ours, peer, theirs.wall, rounds)


def machines(file: Path, capacity: int, rounds: int) -> None:
    """SPIN's time is that of its compiled search alone, breadth or depth first, whichever is faster."""
    ours: list[Word] = [TAUT, "explore", "--json", "--capacity", capacity, file]
    states = run(ours).report["counts"]["states"]
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "model.pml").write_text(promela.translate(file.read_text(), capacity))
        subprocess.run(["spin", "-a", "model.pml"], cwd=folder, check=True, capture_output=True)
        peers: list[list[Word]] = []
        for name, order in (("deep", "-UBFS"), ("wide", "-DBFS")):
            subprocess.run(["cc", "-O2", "-w", "-DSAFETY", "-DNOREDUCE", "-DNOFAIR", order, "-o", name, "pan.c"],
                           cwd=folder, check=True)
            peers.append([Path(folder) / name, "-E", "-n", f"-m{states}", f"-w{int(states).bit_length() + 1}"])
        theirs, peer = min(((typical(peer, 3), peer) for peer in peers), key=lambda pair: pair[0].wall)
        if re.findall(r"(\d+) states, stored", theirs.output) != [states]:
            sys.exit("SPIN counts other states")
        print(f"{file.name} at capacity {capacity}, {states} states")
        compare(ours, peer, theirs.wall, rounds)


def prefix() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for count in (10, 30, 100, 300):
            file = Path(folder) / "independent.tck"
            file.write_text("system:s\nevent:e\n" + "".join(
                f"process:P{i}\nclock:1:x{i}\nlocation:P{i}:rest{{initial:}}\nlocation:P{i}:try\n"
                f"location:P{i}:work{{invariant:x{i}<=5}}\nedge:P{i}:rest:try:e{{do:x{i}=0}}\n"
                f"edge:P{i}:try:rest:e{{provided:x{i}>2}}\nedge:P{i}:try:work:e{{provided:x{i}<=2:do:x{i}=0}}\n"
                f"edge:P{i}:work:rest:e{{provided:x{i}>=4}}\n" for i in range(count)))
            ours = typical([TAUT, "unfold", "--json", "--threads", 1, file])
            print(f"{count} independent automata: {ours.report['counts']['events']} events in {ours.wall:.3f} s")


def clocks(file: Path, steps: int) -> None:
    ours = typical([TAUT, "explore", "--json", "--threads", 1, "--steps", steps, file])
    print(f"{file.name} to {steps} steps: {ours.report['counts']['deadlocks']} deadlocks in {ours.wall:.3f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, nargs="?", help="a .tck, .fsm or .lc file; with none, sizes of prefixes")
    parser.add_argument("--never", default="", help="labels; without them the whole space is searched")
    parser.add_argument("--recurring", default="", help="labels, to ask in LTL whether a cycle has them all at once")
    parser.add_argument("--method", choices=["zones", "unfolding"], default="zones")
    parser.add_argument("--limit", type=float, default=30, help="seconds for each of TChecker's searches")
    parser.add_argument("--rounds", type=int, default=41, help="of runs on one thread, on all, and as processes")
    parser.add_argument("--capacity", type=int, default=6)
    parser.add_argument("--steps", type=int, default=100)
    options = parser.parse_args()
    if options.file is None:
        prefix()
    elif options.recurring:
        cycles(options.file, options.recurring, options.method, options.limit, options.rounds)
    elif options.file.suffix == ".tck":
        with tempfile.TemporaryDirectory() as folder:
            automata(options.file, options.never, options.method, options.limit, Path(folder), options.rounds)
    elif options.file.suffix == ".fsm":
        machines(options.file, options.capacity, options.rounds)
    else:
        clocks(options.file, options.steps)


if __name__ == "__main__":
    main()
