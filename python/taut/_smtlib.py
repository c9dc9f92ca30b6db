"""Taut as an SMT-LIB solver."""
from __future__ import annotations

import warnings

from . import _native
from ._question import as_text, wait_for
from ._times import Time, spell_time


def smt(script: str | bytes, *, time_limit: Time | None = None, memory_limit: int | str | None = None,
        threads: int | None = None) -> list[str]:
    """The responses of `taut smt` to a script, such as "sat", "unknown" or "(error ...)".

    The limits apply to each `check-sat`. What the command puts on standard error, such as the cause of an "unknown",
    comes as a RuntimeWarning.
    """
    given = {"--time-limit": time_limit, "--memory-limit": memory_limit, "--threads": threads}
    call = _native.smt(script.encode() if isinstance(script, str) else script,
                       [(name, spell_time(value).encode()) for name, value in given.items() if value is not None])
    wait_for(call)
    responses, remarks = call.take()
    for remark in remarks:
        warnings.warn(as_text(remark).removeprefix("; "), RuntimeWarning, stacklevel=2)
    return list(map(as_text, responses))
