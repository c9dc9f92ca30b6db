"""Exact times and sets of them, to and from the spelling of files."""
from __future__ import annotations

import math
import re
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from fractions import Fraction
from numbers import Rational

# A Fraction cannot be endless, and a float has no place in an answer. This compares exactly with any Fraction.
INFINITY = Decimal("Infinity")

# A Fraction, INFINITY or -INFINITY.
Bound = Fraction | Decimal
Number = int | Fraction | Decimal | float
# Text is spelled as in files, such as "250ms".
Time = Number | timedelta | str


def exact(number: Number) -> Bound:
    """Refuses a float that is not the number which it prints as: 0.5 passes, but 0.1 is slightly more than 1/10."""
    if isinstance(number, bool) or not isinstance(number, (Rational, Decimal, float)):
        raise TypeError(f"{number!r} is no number")
    if isinstance(number, Rational):
        return Fraction(int(number.numerator), int(number.denominator))
    value = Decimal(number)
    if value.is_nan():
        raise ValueError("NaN is no time")
    if value.is_infinite():
        return value
    if isinstance(number, float) and value != Decimal(printed := repr(float(number))):
        raise ValueError(f"the float {printed} is not exact; write Fraction('{printed}')")
    return Fraction(value)


def read_bound(text: str) -> Bound:
    return Decimal(text) if text in ("inf", "-inf") else Fraction(text)


def spell_bound(bound: Bound) -> str:
    """As a decimal if there is one, and otherwise as a fraction."""
    if isinstance(bound, Decimal):
        return "inf" if bound > 0 else "-inf"
    # A denominator of twos and fives has fewer of either than it has bits.
    places = bound.denominator.bit_length()
    digits, rest = divmod(abs(bound.numerator) * 10**places, bound.denominator)
    if rest:
        return str(bound)
    whole, part = divmod(digits, 10**places)
    return f"{'-' if bound < 0 else ''}{whole}.{part:0{places}}".rstrip("0").rstrip(".")


def spell_time(time: Time) -> str:
    if isinstance(time, str):
        return time
    if isinstance(time, timedelta):
        return spell_bound(Fraction(time // timedelta(microseconds=1), 10**6)) + "s"
    return spell_bound(exact(time))


@dataclass(frozen=True, init=False)
class Interval:
    """The times from `low` to `high`. An endless side is never closed."""

    low: Bound
    high: Bound
    low_closed: bool
    high_closed: bool

    def __init__(self, low: Number, high: Number, *, low_closed: bool = True, high_closed: bool = True) -> None:
        for side, end, closed in ("low", exact(low), low_closed), ("high", exact(high), high_closed):
            object.__setattr__(self, side, end)
            object.__setattr__(self, f"{side}_closed", closed and isinstance(end, Fraction))
        if self.low > self.high or (self.low == self.high and self.low not in self):
            raise ValueError(f"the interval {self} is empty")

    def __contains__(self, time: Number) -> bool:
        value = exact(time)
        return ((self.low <= value if self.low_closed else self.low < value)
                and (value <= self.high if self.high_closed else value < self.high))

    def __str__(self) -> str:
        opening, closing = "[" if self.low_closed else "(", "]" if self.high_closed else ")"
        return f"{opening}{spell_bound(self.low)},{spell_bound(self.high)}{closing}"


@dataclass(frozen=True)
class TimeSet:
    """A set of times in an answer, as disjoint intervals in ascending order.

    With a `period`, the set repeats: from the start of `pattern` on it has only that pattern and its copies, each one
    period later. `intervals` then hides those gaps, but `in` knows of them.
    """

    intervals: tuple[Interval, ...]
    pattern: tuple[Interval, ...] = ()
    period: Fraction | None = None

    @property
    def low(self) -> Bound:
        """The greatest lower bound, which an open interval leaves out. Raises ValueError if the set is empty."""
        return min(interval.low for interval in self.intervals)

    @property
    def high(self) -> Bound:
        """The least upper bound, which an open interval leaves out. Raises ValueError if the set is empty."""
        return max(interval.high for interval in self.intervals)

    def __bool__(self) -> bool:
        return bool(self.intervals)

    def __contains__(self, time: Number) -> bool:
        value = exact(time)
        if not any(value in interval for interval in self.intervals):
            return False
        if self.period is None or value < self.pattern[0].low:
            return True
        return any(_is_in_a_copy(Fraction(value), piece, self.period) for piece in self.pattern)

    def __str__(self) -> str:
        text = "+".join(map(str, self.intervals)) or "{}"
        return text if self.period is None else f"{text} as {TimeSet(self.pattern)} every {spell_bound(self.period)}"

    def __repr__(self) -> str:
        return f"<TimeSet {self}>"


def _is_in_a_copy(time: Fraction, piece: Interval, period: Fraction) -> bool:
    # The last copy that starts by then reaches furthest. If it starts just then and is open, the one before may do.
    last = math.floor((time - Fraction(piece.low)) / period)
    return any(time - copy * period in piece for copy in (last, last - 1) if copy >= 0)


def _read_intervals(text: str) -> tuple[Interval, ...]:
    if text == "{}":
        return ()
    intervals = []
    for piece in text.split("+"):
        low, high = map(read_bound, piece[1:-1].split(","))
        intervals.append(Interval(low, high, low_closed=piece[0] == "[", high_closed=piece[-1] == "]"))
    return tuple(intervals)


def read_set(text: str) -> TimeSet:
    """Of a set as JSON has it."""
    if repeating := re.fullmatch("(.*) as (.*) every (.*)", text):
        return TimeSet(_read_intervals(repeating[1]), _read_intervals(repeating[2]), Fraction(repeating[3]))
    return TimeSet(_read_intervals(text))
