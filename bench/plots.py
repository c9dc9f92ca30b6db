"""The plots of the measurements."""
from pathlib import Path

from matplotlib.figure import Figure


def draw(path: Path, title: str, seconds: dict[str, list[float]], limit: float, speed_ups: dict[int, float]) -> None:
    """Cactus, scatter and speed-up side by side. `seconds` has each solver's time on each problem, Taut's first."""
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
    save(figure, path)


def draw_sizes(path: Path, curves: dict[str, dict[int, float]]) -> None:
    figure = Figure(figsize=(9, 4.5), layout="constrained")
    axes = figure.subplots()
    for name, seconds in curves.items():
        axes.plot(list(seconds), list(seconds.values()), marker=".", label=name)
    axes.set(xlabel="points", ylabel="CPU seconds", xscale="log", yscale="log")
    figure.legend(loc="upper left", bbox_to_anchor=(0.08, 0.98))
    save(figure, path)


def save(figure: Figure, path: Path) -> None:
    figure.savefig(path, dpi=80, metadata={"Software": None} if path.suffix == ".png" else None)
