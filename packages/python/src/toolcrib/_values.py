"""What a session gives back."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

Effect = Literal["read", "write", "destructive", "undeclared"]

#: A call's arguments: a mapping, or the JSON text that the model wrote.
Arguments = Mapping[str, Any] | str | None


class Tool(NamedTuple):
    """A definition, as a model API takes it."""

    #: "server/name", or "" for one of toolcrib's own tools.
    id: str
    #: The name for the model, which every API accepts.
    name: str
    description: str
    input_schema: dict[str, Any]
    #: Whether the tool is safe to run at the same time as others.
    parallel: bool
    #: Whether the provider should hold the tool back until a search finds it.
    deferred: bool
    #: The tool's ``_meta``, which only ``Session.load`` gives. It is not for the model.
    meta: dict[str, Any] | None = None


class Match(NamedTuple):
    id: str
    name: str
    score: float
    summary: str
    parameters: str
    domain: str
    effect: Effect
    approval: Literal["required", "none"]
    tokens: int
    parallel: bool
    #: Whether the tool is active. A search loads the reads that fit the budget.
    loaded: bool


class Found(NamedTuple):
    #: The matches, best first.
    results: list[Match]
    #: Whether they are likely to do what was asked. With "none" there are no results.
    fit: Literal["good", "weak", "none"]
    #: The query's words that no tool mentions.
    unmatched: list[str]
    #: Those of several queries whose fit is not good.
    unmet: list[str]
    #: The domain that was asked for, if the caller has none of that name.
    unknown_domain: str = ""


def read_tool(tool: Mapping[str, Any]) -> Tool:
    return Tool(
        id=tool["id"],
        name=tool["name"],
        description=tool.get("description", ""),
        input_schema=tool["inputSchema"],
        parallel=tool["parallel"],
        deferred=tool["deferred"],
        meta=tool.get("meta"),
    )


def read_found(found: Mapping[str, Any]) -> Found:
    results = list(map(Match._make, found["results"]))
    return Found(results, found["fit"], found["unmatched"], found["unmet"], found.get("unknownDomain", ""))


def as_text(arguments: Arguments) -> str:
    if isinstance(arguments, str):
        return arguments
    return json.dumps(dict(arguments) if isinstance(arguments, Mapping) else arguments)
