"""Taut, an exact timing verifier for protocol sequence charts.

>>> import taut
>>> network = taut.Problem().constrain("b", "a", "[1,2]").constrain("c", "b", "[0.5,1]").measure("c", "a")
>>> network.tighten().constraints[-1].tight.high
Fraction(3, 1)
"""
from . import _native
from ._evidence import Constraint, Evidence, Extreme, Moment, Pair, Place
from ._options import describe_options
from ._pictures import NoPicture, Picture
from ._problem import Problem, load, parse
from ._result import InputError, Result, Undecided, Verdict
from ._smtlib import smt
from ._times import INFINITY, Interval, TimeSet

__version__ = _native.version()
__all__ = ["INFINITY", "Constraint", "Evidence", "Extreme", "InputError", "Interval", "Moment", "NoPicture", "Pair",
           "Picture", "Place", "Problem", "Result", "TimeSet", "Undecided", "Verdict", "describe_options", "load",
           "parse", "smt"]
