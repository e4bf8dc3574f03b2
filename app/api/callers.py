"""Who is calling, as the gate found before any route ran."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated, Self

from fastapi import Depends, Request

from app.library.keys import Key, Kind


class Rights(IntEnum):
    """Each includes those before it."""

    NONE = 0
    PUBLISHABLE = 1
    READ = 2
    WRITE = 3


@dataclass(frozen=True)
class Caller:
    rights: Rights
    key_id: str | None = None
    match_ids: frozenset[str] | None = None
    """The only matches that the caller may learn anything of, or None for all."""

    @classmethod
    def holding(cls, key: Key) -> Self:
        chosen = frozenset(key.match_ids) if key.kind == Kind.PUBLISHABLE else None
        return cls(Rights[key.kind.upper()], key.id, chosen)


def caller_of(request: Request) -> Caller:
    caller: Caller = request.state.caller
    return caller


async def _caller(request: Request) -> Caller:
    return caller_of(request)


CallerDep = Annotated[Caller, Depends(_caller)]
