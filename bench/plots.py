"""The cactus, scatter and speed-up plots of one family, side by side."""
from pathlib import Path

from matplotlib.figure import Figure


def draw(path: Path, title: str, seconds: dict[str, list[float]], limit: float, speed_ups: dict[int, float]) -> None:
    """`seconds` has each solver's time on each problem, Taut's first."""
    figure = Figure(figsize=(12, 3.6), layout="constrained")
    figure.suptitle(title)
    cactus, scatter, threads = figure.subplots(1, 3)
    for colour, (name, times) in enumerate(seconds.items()):
        solved = sorted(time for time in times if time < limit)
        cactus.plot(range(1, len(solved) + 1), solved, marker=".", label=name, color=f"C{colour}")
        if colour > 0:
            scatter.scatter(seconds["taut"], times, s=14, color=f"C{colour}")
    cactus.set(xlabel="problems solved", ylabel="CPU seconds for each", yscale="log")
    cactus.locator_params(axis="x", integer=True)
    cactus.legend()
    every_time = [time for times in seconds.values() for time in times]
    ends = [min(every_time), max(every_time)]
    scatter.plot(ends, ends, color="grey", linewidth=0.7)
    scatter.set(xlabel="Taut, CPU seconds", ylabel="peer, CPU seconds", xscale="log", yscale="log")
    threads.plot(list(speed_ups), list(speed_ups), color="grey", linewidth=0.7)
    threads.plot(list(speed_ups), list(speed_ups.values()), marker="o")
    threads.set(xlabel="Taut's threads", ylabel="speed-up of the total wall time", xticks=list(speed_ups))
    figure.savefig(path, dpi=80, metadata={"Software": None} if path.suffix == ".png" else None)
