#!/usr/bin/python3
"""Runs one family on Taut and on each peer that is installed, checks that the answers agree, and plots the times.

planted is tightened, and the other families are decided. A folder stands for the .smt2 files in it.
The peers are the SMT solvers on the PATH. For shops, CP-SAT joins them if $CP_SAT_PYTHON, or python3, has OR-Tools.
"""
import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean
from typing import Optional

import peer_tightening
import plots
from measuring import FAMILIES, TAUT, Word, cores, generate, peak_kilobytes, run

# Each with the options that make it answer on a pipe.
SOLVERS = {"yices-smt2": ["--incremental"], "z3": ["-in"], "cvc5": ["--incremental", "--lang=smt2"]}
PYTHON = os.environ.get("CP_SAT_PYTHON", "python3")
SHOPS = ("roomy-shop", "full-shop")
COMPARED = ("planted", "dtp", "scattered", "job-shop", *SHOPS, "project", "colouring", "diamonds", "rounds")


@dataclass
class Result:
    answers: list[str]  # none if it gave up
    seconds: float
    kilobytes: Optional[int] = None


def answers_in(output: str) -> list[str]:
    return re.findall(r"^(sat|unsat)$", output, re.MULTILINE)


def taut_on(problem: Path, family: str, threads: int) -> list[Word]:
    action = ["smt"] if problem.suffix == ".smt2" else ["tighten" if family == "planted" else "check", "--json"]
    return [TAUT, *action, "--threads", threads, problem]


def run_taut(problem: Path, family: str, limit: float) -> Result:
    command = taut_on(problem, family, 1)
    ours = run(command, limit)
    if problem.suffix == ".smt2":
        answers = answers_in(ours.output) if ours.status == 0 else []
    elif family == "planted" and ours.status == 0:
        answers = [str(peer_tightening.halves(item["tight"])) for item in ours.report["constraints"]]
    else:
        answers = {"holds": ["sat"], "fails": ["unsat"]}.get(ours.verdict, [])
    return Result(answers, ours.cpu, peak_kilobytes(command, limit) if answers else None)


def run_peer(peer: str, problem: Path, family: str, limit: float) -> Result:
    if peer == "cp-sat":
        output = run([PYTHON, Path(__file__).with_name("cp_sat.py"), problem], limit).output
        return Result(answers_in(output), float(output.split()[-1]) if output else limit)
    if family == "planted":
        values, seconds = peer_tightening.tighten(problem.read_text(), [peer, *SOLVERS[peer]])
        return Result([str(ranges) for ranges in values], seconds)
    if problem.suffix != ".smt2":
        # The bounds are whole and closed, so integers give the same answer, and the peers are faster on them.
        text = run([TAUT, "export", problem]).output.replace("QF_RDL", "QF_IDL").replace(" Real)", " Int)")
        problem = problem.with_suffix(".smt2")
        problem.write_text(text)
    is_incremental = peer != "z3" and problem.read_bytes().count(b"(check-sat") > 1
    command: list[Word] = [peer, *(SOLVERS[peer] if is_incremental else []), problem]
    theirs = run(command, limit)
    answers = answers_in(theirs.output) if theirs.status >= 0 else []
    return Result(answers, theirs.cpu, peak_kilobytes(command, limit) if answers else None)


def installed_peers(family: str) -> list[str]:
    probe = [PYTHON, "-c", "import ortools"]
    has_cp_sat = family in SHOPS and subprocess.run(probe, capture_output=True).returncode == 0
    return [peer for peer in SOLVERS if shutil.which(peer)] + ["cp-sat"] * has_cp_sat


def summarise(peer: str, ours: list[Result], theirs: list[Result]) -> None:
    print(f"{peer}: no answer to {sum(not its.answers for its in theirs)}",
          f"(Taut: {sum(not own.answers for own in ours)})")
    both = [(own, its) for own, its in zip(ours, theirs) if own.answers and its.answers]
    if both:
        print(f"  on the {len(both)} that both answer, its time over Taut's:",
              f"{geometric_mean(its.seconds / own.seconds for own, its in both):.2f} in the geometric mean,",
              f"{sum(its.seconds for _, its in both) / sum(own.seconds for own, _ in both):.2f} in total;",
              f"faster on {sum(its.seconds < own.seconds for own, its in both)}")
    if memories := [own.kilobytes / its.kilobytes for own, its in both if own.kilobytes and its.kilobytes]:
        print(f"  Taut's peak memory over its: {geometric_mean(memories):.2f}, and at most {max(memories):.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("family", help=", ".join(COMPARED) + ", or a folder")
    parser.add_argument("--count", type=int, default=12)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--size", type=int, help="instead of the family's usual one")
    parser.add_argument("--limit", type=float, default=20, help="seconds for each run that decides")
    parser.add_argument("--peers", nargs="+", choices=[*SOLVERS, "cp-sat"])
    parser.add_argument("--plot", type=Path, help="default: FAMILY.png")
    options = parser.parse_args()
    family, limit = options.family, options.limit
    peers = options.peers or installed_peers(family)
    if "cp-sat" in peers and family not in SHOPS:
        parser.error("cp-sat takes only " + " and ".join(SHOPS))
    with tempfile.TemporaryDirectory() as folder:
        problems = sorted(Path(family).glob("*.smt2"))
        if family in COMPARED:
            recipe = ["--size", options.size] if options.size else FAMILIES[family]
            problems = generate(Path(folder), family, *recipe, "--seed", options.seed, "--count", options.count)
        if not problems:
            parser.error("that is no family, and no folder with .smt2 files")
        results: dict[str, list[Result]] = {name: [] for name in ["taut", *peers]}
        walls = dict.fromkeys(sorted({cores(), *(2 ** power for power in range(cores().bit_length()))}), 0.0)
        for problem in problems:
            for threads in walls:
                walls[threads] += run(taut_on(problem, family, threads), limit).wall
            results["taut"].append(ours := run_taut(problem, family, limit))
            for peer in peers:
                results[peer].append(theirs := run_peer(peer, problem, family, limit))
                if ours.answers and theirs.answers and ours.answers != theirs.answers:
                    sys.exit(f"{peer} gives another answer to {problem.name}")
            print(problem.name, *(f"{name} {its[-1].seconds:.3f}" for name, its in results.items()), flush=True)
    for peer in peers:
        summarise(peer, results["taut"], results[peer])
    name = Path(family).name
    seconds = {solver: [one.seconds if one.answers else limit for one in its] for solver, its in results.items()}
    plots.draw(options.plot or Path(f"{name}.png"), name, seconds, limit,
               {threads: walls[1] / wall for threads, wall in walls.items()})


if __name__ == "__main__":
    main()
