"""Runs commands and measures them, and asks Taut for generated problems."""
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Sequence, Union

ROOT = Path(__file__).resolve().parent.parent
TAUT = os.environ.get("TAUT", str(ROOT / "build" / "taut"))

Word = Union[str, int, Path]

# The options of `taut generate` for each family, at a size that takes the peers seconds.
FAMILIES: dict[str, list[Word]] = {
    "dtp": ["--size", 50],
    "scattered": ["--size", 70, "--pieces", 5, "--constraints", 350],
    "job-shop": ["--size", 13],
    "planted": ["--size", 28, "--pieces", 4],
    "roads": ["--size", 40_000],
    "hubs": ["--size", 12_000],
    "sparse": ["--size", 2500],
    "roomy-shop": ["--size", 30],
    "full-shop": ["--size", 15],
    "project": ["--size", 50],
    "colouring": ["--size", 90],
    "diamonds": ["--size", 17],
    "rounds": ["--size", 1000],
    "chart": ["--size", 500, "--pieces", 2],
    "protocol": ["--size", 500],
    "tangle": ["--size", 5],
}


@dataclass
class Run:
    status: int
    output: str
    cpu: float
    wall: float

    @property
    def report(self) -> Any:
        return json.loads(self.output)

    @property
    def verdict(self) -> str:
        return {0: "holds", 1: "fails", 2: "refused"}.get(self.status, "unknown")


def run(command: Sequence[Word], limit: float = 600, keep_output: bool = True) -> Run:
    with tempfile.TemporaryFile() as output:
        started = time.monotonic()
        process = subprocess.Popen([str(word) for word in command], stdin=subprocess.DEVNULL, stdout=output)
        timer = threading.Timer(limit, process.kill)
        timer.start()
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.monotonic() - started
        timer.cancel()
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        text = output.read().decode() if keep_output else ""
        return Run(process.returncode, text, usage.ru_utime + usage.ru_stime, wall)


def peak_kilobytes(command: Sequence[Word], limit: float = 600) -> int:
    """Of its largest process. GNU time stands in between, since a child's peak starts at its parent's size."""
    with tempfile.NamedTemporaryFile("r") as figure:
        run(["time", "--quiet", "--format=%M", "--output", figure.name, "timeout", "-sKILL", "--foreground", str(limit),
             *command], limit + 1, keep_output=False)
        return int(figure.read())


def generate(folder: Path, family: str, *options: Word) -> list[Path]:
    """Writes problems into a new folder below this one."""
    out = Path(tempfile.mkdtemp(dir=folder))
    if run([TAUT, "generate", family, "--out", out, *options]).status != 0:
        sys.exit("taut generate failed")
    return sorted(path for path in out.rglob("*") if path.is_file())


def cores() -> int:
    return len(os.sched_getaffinity(0))
