"""Decides a generated shop in SMT-LIB with CP-SAT, on one thread. Prints the answer, and the solver's own seconds.

CP-SAT gets the model that its users would write: each machine is one constraint, and not a disjunction for each pair.
"""
import re
import sys
from pathlib import Path

from ortools.sat.python import cp_model

BOUND = re.compile(r"\(>= \(- t(\d+) t(\d+)\) (\(- )?(\d+)")


def main() -> None:
    model = cp_model.CpModel()
    lines = [[(int(later), int(earlier), -int(digits) if minus else int(digits))
              for later, earlier, minus, digits in BOUND.findall(line)]
             for line in Path(sys.argv[1]).read_text().splitlines()]
    bounds = [bound for line in lines for bound in line]
    horizon = 100 + max(abs(length) for _, _, length in bounds)
    times = [model.NewIntVar(0, horizon * (task > 0), f"t{task}") for task in range(1 + max(bounds)[0])]
    # A machine goes by its first task, which is the first to be named as the rival of each later one.
    machines: dict[int, int] = {}
    lengths: dict[int, int] = {}
    for line in lines:
        for later, earlier, length in line:
            if len(line) == 1:
                model.Add(times[later] - times[earlier] >= length)
            else:
                lengths[earlier] = length
                machines.setdefault(earlier, min(later, earlier))
    for machine in set(machines.values()):
        model.AddNoOverlap(model.NewFixedSizeIntervalVar(times[task], lengths[task], "")
                           for task in machines if machines[task] == machine)
    solver = cp_model.CpSolver()
    solver.parameters.num_search_workers = 1
    answers = {cp_model.OPTIMAL: "sat", cp_model.FEASIBLE: "sat", cp_model.INFEASIBLE: "unsat"}
    print(answers.get(solver.Solve(model), "unknown"), solver.WallTime(), sep="\n")


if __name__ == "__main__":
    main()
