#!/usr/bin/python3
"""Runs one family on Taut and on each SMT solver on the PATH, checks that the answers agree, and plots the times.

dtp, scattered and job-shop are decided, planted is tightened, and a folder stands for the .smt2 files in it.
"""
import argparse
import re
import shutil
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean

import peer_tightening
import plots
from measuring import FAMILIES, TAUT, Run, cores, generate, run

# Each with the options that make it answer on a pipe.
PEERS = {"yices-smt2": ["--incremental"], "z3": ["-in"], "cvc5": ["--incremental", "--lang=smt2"]}


def run_taut(problem: Path, family: str, threads: int, limit: float) -> Run:
    action = ["smt"] if problem.suffix == ".smt2" else ["tighten" if family == "planted" else "check", "--json"]
    return run([TAUT, *action, "--threads", threads, problem], limit)


def answer_in(output: str) -> str:
    found = re.search(r"^(sat|unsat)$", output, re.MULTILINE)
    return found[1] if found else ""


def run_peer(peer: str, problem: Path, family: str, ours: Run, limit: float) -> float:
    """Its CPU time, or the limit if it gives no answer."""
    if family == "planted":
        values, seconds = peer_tightening.tighten(problem.read_text(), [peer, *PEERS[peer]])
        if values != [peer_tightening.halves(item["tight"]) for item in ours.report["constraints"]]:
            sys.exit(f"{peer} finds other values in {problem.name}")
        return seconds
    expected = answer_in(ours.output)
    if problem.suffix != ".smt2":
        expected = {"holds": "sat", "fails": "unsat"}.get(ours.verdict, "")
        # The bounds are whole and closed, so integers give the same answer, and the peers are faster on them.
        text = run([TAUT, "export", problem]).output.replace("QF_RDL", "QF_IDL").replace(" Real)", " Int)")
        problem = problem.with_suffix(".smt2")
        problem.write_text(text)
    theirs = run([peer, problem], limit)
    if {expected, answer_in(theirs.output)} == {"sat", "unsat"}:
        sys.exit(f"{peer} gives another answer to {problem.name}")
    return theirs.cpu if answer_in(theirs.output) else limit


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("family", help="dtp, scattered, job-shop, planted, or a folder")
    parser.add_argument("--count", type=int, default=12)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--size", type=int, help="instead of the family's usual one")
    parser.add_argument("--limit", type=float, default=20, help="seconds for each run that decides")
    parser.add_argument("--peers", nargs="+", choices=PEERS, default=[peer for peer in PEERS if shutil.which(peer)])
    parser.add_argument("--plot", type=Path, help="default: FAMILY.png")
    options = parser.parse_args()
    family, limit = options.family, options.limit
    with tempfile.TemporaryDirectory() as folder:
        problems = sorted(Path(family).glob("*.smt2"))
        if family in ("dtp", "scattered", "job-shop", "planted"):
            recipe = ["--size", options.size] if options.size else FAMILIES[family]
            problems = generate(Path(folder), family, *recipe, "--seed", options.seed, "--count", options.count)
        if not problems:
            parser.error("that is no family, and no folder with .smt2 files")
        seconds: dict[str, list[float]] = {name: [] for name in ["taut", *options.peers]}
        walls = dict.fromkeys(sorted({cores(), *(2 ** power for power in range(cores().bit_length()))}), 0.0)
        for problem in problems:
            runs = {threads: run_taut(problem, family, threads, limit) for threads in walls}
            walls = {threads: wall + runs[threads].wall for threads, wall in walls.items()}
            answered = answer_in(runs[1].output) if problem.suffix == ".smt2" else runs[1].status in (0, 1)
            seconds["taut"].append(runs[1].cpu if answered else limit)
            for peer in options.peers:
                seconds[peer].append(run_peer(peer, problem, family, runs[1], limit))
            print(problem.name, *(f"{name} {times[-1]:.3f}" for name, times in seconds.items()), sep="  ", flush=True)
    for peer in options.peers:
        both = [(ours, theirs) for ours, theirs in zip(seconds["taut"], seconds[peer]) if limit not in (ours, theirs)]
        print(f"{peer}: no answer to {seconds[peer].count(limit)} (Taut: {seconds['taut'].count(limit)})")
        if both:
            print(f"  on the {len(both)} that both answer, its time over Taut's:",
                  f"{geometric_mean(theirs / ours for ours, theirs in both):.2f} in the geometric mean,",
                  f"{sum(theirs for _, theirs in both) / sum(ours for ours, _ in both):.2f} in total;",
                  f"faster on {sum(theirs < ours for ours, theirs in both)}")
    name = Path(family).name
    plots.draw(options.plot or Path(f"{name}.png"), name, seconds, limit,
               {threads: walls[1] / wall for threads, wall in walls.items()})


if __name__ == "__main__":
    main()
