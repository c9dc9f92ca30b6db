"""Puts a question to the solver, which works on a thread of its own, and waits in a way that Ctrl-C can end."""
from __future__ import annotations

import json
import os
import select
from dataclasses import dataclass
from threading import Event
from typing import Any

from . import _native
from ._options import Arguments

# A signal ends the wait at once. This is for an event, and for an interrupt that is no signal to this thread.
_LONGEST_WAIT_MS = 50

Json = dict[str, Any]


def wait_for(call: _native.Asking | _native.Dialogue, cancel: Event | None = None) -> None:
    ended = select.poll()
    ended.register(call, select.POLLIN)
    try:
        while not ended.poll(_LONGEST_WAIT_MS):
            if cancel is not None and cancel.is_set():
                call.cancel()
    except BaseException:
        # Nothing is to run on, or write a file, behind the caller's back. A second Ctrl-C ends this wait too.
        call.cancel()
        ended.poll()
        raise


def as_text(raw: bytes) -> str:
    return raw.decode(errors="replace")


@dataclass(frozen=True)
class Answer:
    json: Json
    text: str
    product: str


@dataclass(frozen=True)
class Question:
    """It has the text as it was at the time, so that a result can be drawn later."""

    name: str
    text: bytes
    command: str
    arguments: Arguments

    def ask(self, cancel: Event | None = None) -> Answer:
        call = _native.ask(os.fsencode(self.name), self.text, self.command, self.arguments)
        wait_for(call, cancel)
        document, text, product = map(as_text, call.take())
        return Answer(json.loads(document), text, product)
