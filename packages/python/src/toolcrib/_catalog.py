"""Lint, price and build, for tools in memory or in files."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple

from ._child import child
from ._crib import Path, absolute, names

Severity = Literal["error", "warning", "note"]


class Edit(NamedTuple):
    """Text to put in place of a part of a file. Lines and columns count from 1, and the end is not included."""

    file: str
    line: int
    column: int
    end_line: int
    end_column: int
    text: str


class Fix(NamedTuple):
    tool: str
    message: str
    #: Whether it changes no call's validity and loosens no approval.
    safe: bool
    #: Empty if no edit is certain.
    edits: list[Edit]
    #: The lines to use where there are no edits, if any.
    paste: str


class Finding(NamedTuple):
    rule: str
    severity: Severity
    server: str
    tool: str
    message: str
    help: str
    #: A JSON Pointer into the tool.
    pointer: str
    #: The IDs of the other tools that the finding is about.
    related: list[str]
    #: Where it is, as in an Edit. With no file, as for tools in memory, these are empty and 0.
    file: str
    line: int
    column: int
    end_line: int
    end_column: int
    fixes: list[Fix]


class ToolCost(NamedTuple):
    server: str
    tool: str
    tokens: int


class _Report:
    def __init__(self, rendering: Mapping[str, Any]) -> None:
        #: All that the command gives with --format json.
        self.data: dict[str, Any] = rendering["data"]
        #: What the command prints.
        self.text: str = rendering["text"]
        #: Whether the command would exit 0.
        self.passed: bool = self.data["passed"]

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.text

    def assert_passed(self) -> None:
        """Raises an AssertionError with the whole report, which a test runner would shorten in a plain assert."""
        __tracebackhide__ = True
        if not self.passed:
            raise AssertionError("\n" + self.text)


class LintReport(_Report):
    """It is true if no finding is as severe as fail_on, and prints as the command does."""

    def __init__(self, rendering: Mapping[str, Any]) -> None:
        super().__init__(rendering)
        self.findings = [_read_finding(finding) for finding in self.data["findings"]]


class TokenReport(_Report):
    """It is true if no budget is exceeded, and prints as the command does."""

    def __init__(self, rendering: Mapping[str, Any]) -> None:
        super().__init__(rendering)
        self.model: str = self.data["model"]
        self.exact: bool = self.data["exact"]
        self.total: int = self.data["total"]
        self.tools = [ToolCost(tool["server"], tool["tool"], tool["tokens"]) for tool in self.data["tools"]]


class Built(NamedTuple):
    path: str
    digest: str
    tools: int
    warnings: list[str]


def _read_fix(fix: Mapping[str, Any]) -> Fix:
    edits = [Edit(*(edit[field] for field in Edit._fields)) for edit in fix["edits"] or []]
    return Fix(fix["tool"], fix["message"], fix["safe"], edits, fix.get("paste", ""))


def _read_finding(found: Mapping[str, Any]) -> Finding:
    fields = {field: found.get(field, "") for field in Finding._fields}
    related = [f"{other['server']}/{other['tool']}" for other in found["related"]]
    return Finding(**fields)._replace(related=related, fixes=[_read_fix(fix) for fix in found.get("fixes", [])])


def _params(tools: object, name: str | None, config: Path | None, **others: object) -> dict[str, object]:
    from ._sources import sources_of  # A program that only opens a bundle needs none of what it imports.

    return {"dir": os.getcwd(), "config": absolute(config), **sources_of(tools, name), **others}


def lint(
    tools: object,
    *,
    name: str | None = None,
    config: Path | None = None,
    targets: Iterable[str] | None = None,
    fail_on: Severity = "error",
) -> LintReport:
    """Lints an MCP server object, functions, a framework's tools, dicts, files, or any of those by server name.

    name is the server's, which starts each ID. Without config, the nearest toolcrib.yaml applies.
    """
    chosen = None if targets is None else names(targets)
    return child().ask("lint", _params(tools, name, config, targets=chosen, failOn=fail_on), LintReport).wait()


def tokens(
    tools: object,
    *,
    name: str | None = None,
    config: Path | None = None,
    model: str | None = None,
    max_tool: int | None = None,
    max_total: int | None = None,
    route: str | None = None,
    roles: Iterable[str] = (),
    scopes: Iterable[str] = (),
    tenant: str | None = None,
    user: str | None = None,
) -> TokenReport:
    """Prices what lint takes, or a bundle, and checks it against these limits and the config's.

    With a route, roles, scopes, tenant or user, it prices what that caller is given.
    """
    caller = {"route": route, "roles": names(roles), "scopes": names(scopes), "tenant": tenant, "user": user}
    chosen = caller if any(value not in (None, []) for value in caller.values()) else None
    params = _params(tools, name, config, model=model, maxTool=max_tool, maxTotal=max_total, caller=chosen)
    return child().ask("tokens", params, TokenReport).wait()


def build(
    tools: object,
    path: Path = "tools.crib",
    *,
    name: str | None = None,
    config: Path | None = None,
    catalog_version: str | None = None,
    slim: bool = False,
    embed: str | None = None,
) -> Built:
    """Writes a bundle of what lint takes, governed by the config. `embed` names a model for search by meaning."""
    params = _params(tools, name, config, output=absolute(path), catalogVersion=catalog_version, slim=slim, embed=embed)
    return child().ask("build", params, lambda built: Built(*(built[field] for field in Built._fields))).wait()
