#!/usr/bin/env python3
"""Compares what Taut reads in generated diagrams with what Mermaid, PlantUML and mscgen read in them.

Senders, receivers, rows, frames and the participant of each note must agree wherever the tool accepts a diagram, unless
Taut refuses it. Exits with 1 if one is misread, and with 2 if a tool is not installed.

A tool's reading of a file is a list of records, whose fields are parted by tabs:

    file                            begins the next file
    rejected
    party NAME LABEL
    arrow FROM FLAGS LABEL TO...    an empty name is the edge of the diagram
    note PARTY FLAGS TEXT           also for whatever else takes a row
    open KEYWORD, else, end

The flags are `&` for the row of the record above, `x` for lost, `=` for two heads, and a number of rows
to skip.
"""
import argparse
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Callable, Optional

import generate

HERE = Path(__file__).resolve().parent
Record = list[str]


def output_of(*command: object) -> str:
    return subprocess.run([str(word) for word in command], capture_output=True, text=True, check=True).stdout


def by_file(output: str) -> list[list[Record]]:
    files: list[list[Record]] = []
    for line in output.splitlines():
        if line == "file":
            files.append([])
        else:
            files[-1].append(line.split("\t"))
    return files


def read_by_mscgen(file: Path) -> list[Record]:
    run = subprocess.run(["mscgen", "-p", "-T", "svg", "-o", file.with_suffix(".svg"), file], capture_output=True,
                         text=True)
    if run.returncode != 0 or "Arc list" not in run.stdout:
        return [["rejected"]]
    entities, arcs = run.stdout.split("Row heights")[0].split("Entity list")[1].split("Arc list")
    records = []
    for name, attributes in re.findall(r"^0x\w+: (.*)\n((?:  .*\n)*)", entities, re.M):
        label = re.search(r"label = (.*)", attributes)
        records.append(["party", name, label[1] if label else name])
    names = [record[1] for record in records]
    flags = ""
    for sender, receiver, attributes in re.findall(r"^0x\w+: '(.*)' -> '(.*)'\n((?:  .*\n)*)", arcs, re.M):
        label = re.search(r"label = (.*)", attributes)
        if not label:  # stands between two arcs of a row
            flags = "&"
            continue
        if label[1].startswith("m") and "noarrows" not in attributes:
            skip = re.search(r"<unknown> = (\d+)", attributes)
            flags += "x" * ("lost" in label[1]) + "=" * ("biarrows" in attributes) + (skip[1] if skip else "")
            receivers = [name for name in names if name != sender] if receiver == "*" else [receiver]
            records.append(["arrow", sender, flags, label[1], *receivers])
        else:
            records.append(["note", sender if sender == receiver else "", flags, label[1]])
        flags = ""
    return records


@dataclass
class Frame:
    keyword: str
    operands: list[list[str]] = field(default_factory=lambda: [[]])

    def words(self) -> list[str]:
        inside = " | ".join(" ".join(operand) for operand in self.operands)
        is_parted = len(self.operands) > 1
        if self.keyword in ("alt", "opt"):
            return [f"{'alt' if is_parted else 'opt'}({inside})"]
        if self.keyword.startswith("par") and self.keyword != "partition":
            return [f"par({inside})"]
        if self.keyword in ("loop", "break"):
            return [f"{self.keyword}(alt({inside}))" if is_parted else f"{self.keyword}({inside})"]
        return [f"alt({inside})"] if is_parted or self.keyword == "critical" else self.operands[0]


class Outliner:
    """Writes a tool's reading as tests/support/outline.h writes Taut's."""

    def __init__(self, records: list[Record]) -> None:
        labels = {record[1]: record[2] for record in records if record[0] == "party"}
        uses = Counter(labels.values())
        self.shown = {name: f"{name} ({label})" if uses[label] > 1 and name != label else label
                      for name, label in labels.items()}
        self.frames = [Frame("group")]
        self.row: list[Record] = []
        self.under_way: list[tuple[int, str]] = []
        for record in records:
            if record[0] != "party":
                self.add(record)
        self.end_row()
        self.frames[-1].operands[-1] += [word for _, word in sorted(self.under_way, key=lambda pair: pair[0])]
        while len(self.frames) > 1:
            self.add(["end"])
        self.text = " ".join(self.frames[0].words())

    def add(self, record: Record) -> None:
        is_drawn = record[0] in ("arrow", "note")
        if not is_drawn or "&" not in record[2]:
            self.end_row()
        if is_drawn:
            self.row.append(record)
        elif record[0] == "open":
            self.frames.append(Frame(record[1].lower()))
        elif record[0] == "else":
            self.frames[-1].operands.append([])
        else:
            words = self.frames.pop().words()
            self.frames[-1].operands[-1] += words

    def end_row(self) -> None:
        early: list[str] = []
        late: list[str] = []
        has_arrow = False
        for kind, party, flags, text, *receivers in self.row:
            has_arrow |= kind == "arrow"
            if kind == "note":
                timers = re.findall(r"Start (T\d+)", text) if party else []
                (late if has_arrow else early).extend(f"{self.shown[party]}:start {timer}" for timer in timers)
                continue
            label = "".join(re.findall(r"^\w+", text))
            flights = [(party, receiver, "x" in flags) for receiver in receivers]
            flights += [(receiver, party, False) for receiver in receivers if "=" in flags]
            early += [f"{self.shown[sender]}!{label}" for sender, _, _ in flights if sender]
            receipts = [f"{self.shown[to]}?{label}" for _, to, is_lost in flights if to and not is_lost]
            if skip := flags.strip("&x="):
                self.under_way += [(int(skip), word) for word in receipts]
            else:
                late += receipts
        late += [word for rows, word in self.under_way if rows == 0]
        self.under_way = [(rows - 1, word) for rows, word in self.under_way if rows > 0]
        self.frames[-1].operands[-1] += early + late
        self.row = []


@dataclass
class Peer:
    suffix: str
    write: Callable[[int], str]
    read: Callable[[list[Path]], list[list[Record]]]
    lack: Optional[str]


def find_peers(options: argparse.Namespace) -> dict[str, Peer]:
    has_mermaid = shutil.which("node") and (options.node_modules / "@mermaid-js" / "diagram-sequence").is_dir()
    has_plantuml = shutil.which("javac") and options.plantuml.is_file()
    return {
        "mermaid": Peer(".mmd", lambda seed: generate.Mermaid(seed).diagram(),
                        lambda files: by_file(output_of("node", HERE / "mermaid.mjs", options.node_modules, *files)),
                        None if has_mermaid else "run `npm install mermaid@13`, and give --node-modules"),
        "plantuml": Peer(".puml", lambda seed: generate.PlantUml(seed).diagram(),
                         lambda files: by_file(output_of("java", "-Dfile.encoding=UTF-8", "-cp", options.plantuml,
                                                         HERE / "PlantUml.java", *files)),
                         None if has_plantuml else "install a JDK and PlantUML 1.2026, and give --plantuml"),
        "mscgen": Peer(".msc", lambda seed: generate.Mscgen(seed).diagram(),
                       lambda files: [read_by_mscgen(file) for file in files],
                       None if shutil.which("mscgen") else "install the package mscgen"),
    }


def compare(name: str, peer: Peer, options: argparse.Namespace, folder: Path) -> int:
    """Returns how many diagrams Taut misreads."""
    files = [folder / f"{seed}{peer.suffix}" for seed in range(options.seed, options.seed + options.count)]
    for file in files:
        file.write_text(peer.write(int(file.stem)), encoding="utf-8")
    tally: Counter[str] = Counter()
    causes: Counter[str] = Counter()
    outlines = output_of(options.outline, *files).splitlines()
    for file, records, ours in zip(files, peer.read(files), outlines, strict=True):
        if records == [["rejected"]]:
            continue
        if ours.startswith(("refused: ", "unknown: ")):
            tally["declined"] += 1
            causes[re.sub(r"^refused: \d+", "refused", ours)] += 1
        elif ours == (theirs := Outliner(records).text):
            tally["alike"] += 1
        else:
            tally["misread"] += 1
            print(f"{name}, seed {file.stem}:\n{file.read_text(encoding='utf-8')}Taut: {ours}\nPeer: {theirs}\n")
    print(f"{name} accepts {tally.total()} of {len(files)}: Taut reads {tally['alike']} alike, declines "
          f"{tally['declined']} and misreads {tally['misread']}")
    for cause, count in causes.most_common():
        print(f"  {count} {cause}")
    return tally["misread"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("tools", nargs="*", metavar="TOOL", help="mermaid, plantuml or mscgen; all by default")
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0, help="of the first diagram")
    parser.add_argument("--outline", type=Path, default=HERE.parent.parent / "build" / "tests" / "taut_outline")
    parser.add_argument("--node-modules", type=Path, default=Path("node_modules"))
    parser.add_argument("--plantuml", type=Path, default=Path("plantuml.jar"), metavar="JAR")
    options = parser.parse_args()
    peers = find_peers(options)
    if unknown := set(options.tools) - set(peers):
        parser.error(f"no such tool: {', '.join(sorted(unknown))}")
    if not options.outline.is_file():
        parser.error(f"{options.outline} is missing; build the target taut_outline")
    misread = missing = 0
    for name in options.tools or peers:
        if peers[name].lack:
            print(f"{name} is not installed, so nothing was compared: {peers[name].lack}")
            missing += 1
            continue
        with tempfile.TemporaryDirectory() as folder:
            misread += compare(name, peers[name], options, Path(folder))
    return 1 if misread else 2 if missing else 0


if __name__ == "__main__":
    sys.exit(main())
