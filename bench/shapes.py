#!/usr/bin/python3
"""Measures ordinary shapes of protocols under one deadline at two sizes, and how often graphs give `unknown`."""
import argparse
import itertools
import random
import tempfile
from pathlib import Path
from typing import Iterable

from measuring import TAUT, Word, generate, peak_kilobytes, run


def diagram(folder: Path, frames: str, deadline: str, defaults: str = "[1,5]; default after [0,2]") -> Path:
    file = folder / "shape.mmd"
    file.write_text(f"sequenceDiagram\n%% taut: default delay {defaults}\nU->>C: open\n%% taut: label a\n{frames}\n"
                    f"C->>U: close\n%% taut: label z; {deadline}\n")
    return file


def choice(server: str, wait: int) -> str:
    return f"C->>{server}: get\nalt\n{server}->>C: fresh\nelse\n{server}->>C: stale\n%% taut: after [{wait}]\nend"


def waits(count: int) -> list[int]:
    return random.Random(1).choices(range(1, 300), k=count)


def alternatives(messages: int) -> str:
    return "\n".join(choice("S", wait) for wait in waits(messages // 3))


def fan_out(parts: int) -> str:
    return "par\n" + "\nand\n".join(choice(f"S{part}", wait) for part, wait in enumerate(waits(parts))) + "\nend"


def nested_loops(rounds: int) -> str:
    return f"loop 1..{rounds}\nloop 1..{rounds // 10}\nC->>S: get\nS->>C: got\nend\nC->>S: sync\nS->>C: synced\nend"


def retries(packets: int) -> str:
    return (f"loop {packets} times\nloop 0..5\nC-xS: put\n%% taut: start R at C [200]; timeout R at C\nend\n"
            "C->>S: put\nS->>C: stored\nend")


def growth(folder: Path) -> None:
    for shape, sizes in ((alternatives, (200, 2000)), (fan_out, (50, 500)), (nested_loops, (1000, 10 ** 6)),
                         (retries, (1000, 10 ** 6))):
        for action, deadline in (("check", "require time"), ("check", "time"), ("tighten", "time")):
            figures = []
            for size in sizes:
                file = diagram(folder, shape(size), f"{deadline} a to z [0,{10 ** 13}]")
                command: list[Word] = [TAUT, action, "--threads", 1, file]
                best = min((run(command, 60, keep_output=False) for _ in range(3)), key=lambda result: result.cpu)
                figures.append(f"{size}: {best.verdict}, {best.cpu:.3f} s, {peak_kilobytes(command, 60) // 1024} MB")
            print(f"{shape.__name__}, {action} with `{deadline}`;", "; ".join(figures), flush=True)


def count_unknown(name: str, files: Iterable[Path]) -> None:
    verdicts = [[run([TAUT, *question, "--threads", 1, file], keep_output=False).verdict
                 for question in (["check"], ["tighten"])] for file in files]
    checked, tightened = (column.count("unknown") for column in zip(*verdicts))
    print(f"{name}: of {len(verdicts)}, unknown are {checked} by check and {tightened} by tighten", flush=True)


def endless_retries(folder: Path) -> None:
    lost = ("C-xS: put\n%% taut: start R at C {}; timeout R at C",
            "C->>S: put\n%% taut: start R at C {}\nS-xC: stored\n%% taut: timeout R at C",
            "C->>S: put\nS->>C: busy\n%% taut: start R at C {}; timeout R at C")
    times = ("[20]; default after [0]", "[10,30]; default after [0]", "[10,30]; default after [0,5]")
    count_unknown("endless retries", (
        diagram(folder, f"loop\n{round.format(timer)}\nend\nC->>S: put\nS->>C: stored", deadline, defaults)
        for round, timer, defaults, deadline in itertools.product(
            lost, ("[500]", "[450,550]"), times, ("time a to z [0,3000]", "measure a to z"))))


def tangles(folder: Path) -> None:
    count_unknown("generate tangle", generate(folder, "tangle", "--count", 200))


def main() -> None:
    measures = {measure.__name__: measure for measure in (growth, endless_retries, tangles)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="+", choices=measures)
    for name in parser.parse_args().measures:
        with tempfile.TemporaryDirectory() as folder:
            measures[name](Path(folder))


if __name__ == "__main__":
    main()
