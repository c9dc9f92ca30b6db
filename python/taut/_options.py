"""From keyword arguments to the options of the command line, by the solver's own table."""
from __future__ import annotations

import os
from collections.abc import Iterable, Mapping

from . import _native
from ._times import Time, spell_time

COMMANDS = {command.name: command for command in _native.commands()}

Value = bool | Time | os.PathLike[str] | Iterable[Time] | Mapping[str, Time] | None
Arguments = list[tuple[str, bytes]]


def _keyword_of(option: _native.Option) -> str:
    return option.name.removeprefix("--").replace("-", "_")


def options_of(command: str) -> dict[str, _native.Option]:
    if command not in COMMANDS:
        raise ValueError(f"the command {command!r} is none of {', '.join(COMMANDS)}")
    return {_keyword_of(option): option for option in COMMANDS[command].options}


def describe_options(command: str) -> str:
    """The keyword arguments of a command, one on each line."""
    return "\n".join(f"{keyword}={option.value or True}: {option.help}"
                     for keyword, option in options_of(command).items())


def _spellings(option: _native.Option, value: Value) -> list[str]:
    """One for each time that the option would stand on a command line."""
    if value is None:
        return []
    if not option.value:
        if not isinstance(value, bool):
            raise TypeError(f"{value!r} is neither True nor False")
        return [""] if value else []
    if isinstance(value, os.PathLike):
        return [os.fspath(value)]
    if isinstance(value, Mapping):
        return [f"{name}={spell_time(time)}" for name, time in value.items()]
    if isinstance(value, (bytes, bytearray)):
        raise TypeError(f"{value!r} is no str")
    if isinstance(value, str) or not isinstance(value, Iterable):
        return [spell_time(value)]
    members = [spell_time(member) for member in value]
    return [",".join(members)] if option.value == "LIST" else members


def arguments_for(command: str, keywords: Mapping[str, Value]) -> Arguments:
    known = options_of(command)
    arguments = []
    for keyword, value in keywords.items():
        if keyword not in known:
            raise TypeError(f"{command} has no option {keyword!r}; it has {', '.join(known)}")
        try:
            arguments += [(known[keyword].name, os.fsencode(text)) for text in _spellings(known[keyword], value)]
        except (TypeError, ValueError) as error:
            raise (TypeError if isinstance(error, TypeError) else ValueError)(f"{keyword}: {error}") from None
    return arguments
