"""The minimal network of a `planted` problem through an SMT solver, by the method that Taut itself uses.

The solver runs incrementally on a pipe and looks for a solution in a range that nothing has shown yet. The closure of
that solution's scenario shows a range of every constraint. All ends are whole, so values are counted in halves.
"""
import os
import re
import subprocess
from typing import IO, Sequence

import numpy

Ranges = list[tuple[int, int]]


def halves(text: str) -> Ranges:
    return [(2 * int(low), 2 * int(high)) for low, high in re.findall(r"\[(-?\d+),(-?\d+)\]", text)]


def without(ranges: Ranges, low: int, high: int) -> Ranges:
    parts = [part for a, b in ranges for part in ((a, min(b, low - 1)), (max(a, high + 1), b))]
    return [(a, b) for a, b in parts if a <= b]


def within(to: int, start: int, low: int, high: int) -> str:
    ends = [f"({sign} (- p{to} p{start}) {end if end >= 0 else f'(- {-end})'})"
            for sign, end in ((">=", low), ("<=", high))]
    return f"(and {' '.join(ends)})"


def read_values(answers: IO[str]) -> list[int]:
    text = answers.readline()
    while text.count("(") > text.count(")"):
        text += answers.readline()
    return [-int(digits) if minus else int(digits) for minus, digits in re.findall(r"p\d+ (\(- )?(\d+)", text)]


def tighten(text: str, command: Sequence[str]) -> tuple[list[Ranges], float]:
    """The values of each constraint, and the CPU time of the solver alone."""
    lines = [(int(to), int(start), halves(rest)) for to, start, rest in re.findall(r"p(\d+) - p(\d+) in (.*)", text)]
    names = [f"p{point}" for point in range(1 + max(to for to, _, _ in lines))]
    solver = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    assert solver.stdin and solver.stdout

    def say(*commands: str) -> None:
        print(*commands, sep="\n", file=solver.stdin, flush=True)

    say("(set-option :produce-models true) (set-logic QF_IDL)", *(f"(declare-fun {name} () Int)" for name in names))
    for to, start, ranges in lines:
        say(f"(assert {within(to, start, ranges[0][0], ranges[-1][1])})",
            *(f"(assert (not {within(to, start, a + 1, b - 1)}))" for (_, a), (b, _) in zip(ranges, ranges[1:])))
    possible = [ranges for _, _, ranges in lines]
    unseen = list(possible)
    for index, (to, start, _) in enumerate(lines):
        while unseen[index]:
            asked = unseen[index][0]
            say(f"(push 1) (assert {within(to, start, *asked)}) (check-sat)")
            if solver.stdout.readline().strip() == "unsat":
                say(f"(pop 1) (assert (not {within(to, start, *asked)}))")
                possible[index], unseen[index] = without(possible[index], *asked), unseen[index][1:]
                continue
            say(f"(get-value ({' '.join(names)})) (pop 1)")
            times = read_values(solver.stdout)
            distances = numpy.full((len(names), len(names)), 10 ** 9)
            for b, a, ranges in lines:
                low, high = next(piece for piece in ranges if times[b] - times[a] <= piece[1])
                distances[a, b], distances[b, a] = high, -low
            for via in range(len(names)):
                distances = numpy.minimum(distances, distances[:, [via]] + distances[[via], :])
            unseen = [without(left, -int(distances[b, a]), int(distances[a, b]))
                      for (b, a, _), left in zip(lines, unseen)]
    solver.stdin.close()
    usage = os.wait4(solver.pid, 0)[2]
    return possible, usage.ru_utime + usage.ru_stime
