"""The parts of a result, with exact times. Each is read from the part of the JSON that docs/json.md describes."""
from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from ._question import Json
from ._times import Bound, TimeSet, read_bound, read_set

Figure = Bound | TimeSet | int | str

# The other figures are words, or stay text.
_FIGURES: dict[str, Callable[[str], Figure]] = {
    **dict.fromkeys(("at", "bound", "first", "last", "margin", "miss", "shown", "worst"), read_bound),
    **dict.fromkeys(("discarded", "values"), read_set),
    "loop": int,
}


@dataclass(frozen=True)
class Place:
    """Lines and columns count from 1. They are None for the whole problem."""

    line: int | None
    column: int | None
    text: str


class Moment(NamedTuple):
    event: str
    time: Fraction


@dataclass(frozen=True)
class Evidence:
    """Such as a schedule, a conflict or a requirement's worst case. What does not apply is empty or None."""

    property: str | None
    kind: str
    message: str
    places: tuple[Place, ...]
    path: str
    schedule: tuple[Moment, ...]
    trace: tuple[str, ...]
    steps: tuple[tuple[str, ...], ...]
    sum: str
    irreducible: bool | None
    worst: Bound | None
    margin: Bound | None
    figures: dict[str, Figure]


@dataclass(frozen=True)
class Constraint:
    """If the verdict is unknown, `tight` may still have values that no timing has."""

    name: str
    line: int | None
    column: int | None
    given: TimeSet
    tight: TimeSet


@dataclass(frozen=True)
class Pair:
    """The values of `later - earlier`, which may be negative."""

    later: str
    earlier: str
    tight: TimeSet


@dataclass(frozen=True)
class Extreme:
    """No timing passes `bound`. It equals `best`, the best value found, if the verdict is holds."""

    difference: str
    best: Bound | None
    is_attained: bool  # otherwise timings only come arbitrarily close to `best`
    bound: Bound


def read_place(json: Json) -> Place:
    return Place(json.get("line"), json.get("column"), json["text"])


def read_evidence(owner: str | None, json: Json) -> Evidence:
    figures = {name: _FIGURES.get(name, str)(value) for name, value in json.items()
               if isinstance(value, str) and name not in ("kind", "message", "path", "sum")}
    worst, margin = (read_bound(json[name]) if name in json else None for name in ("worst", "margin"))
    return Evidence(
        property=owner, kind=json["kind"], message=json["message"],
        places=tuple(map(read_place, json.get("places", ()))), path=json.get("path", ""),
        schedule=tuple(Moment(moment["name"], Fraction(moment["time"])) for moment in json.get("schedule", ())),
        trace=tuple(json.get("trace", ())), steps=tuple(map(tuple, json.get("steps", ()))), sum=json.get("sum", ""),
        irreducible=json.get("irreducible"), worst=worst, margin=margin, figures=figures)


def read_constraint(json: Json) -> Constraint:
    given, tight = read_set(json["given"]), read_set(json["tight"])
    return Constraint(json["name"], json.get("line"), json.get("column"), given, tight)


def read_pair(json: Json) -> Pair:
    return Pair(json["to"], json["from"], read_set(json["tight"]))


def read_extreme(json: Json) -> Extreme:
    best, bound = json.get("best"), read_bound(json["bound"]["value"])
    if best is None:
        return Extreme(json["of"], None, False, bound)
    return Extreme(json["of"], read_bound(best["value"]), best["closed"], bound)
