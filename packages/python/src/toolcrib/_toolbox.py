"""A session's tools as a model uses them, and the calls that it makes."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal

from ._call import Approve, Call, Run
from ._child import Pending
from ._result import Reply, read_reply
from ._session import Session
from ._values import Arguments, Tool, as_text, read_tool

Style = Literal["plain", "fixed", "eager", "deferred", "appended"]

SEARCH = "search_tools"


class Toolbox:
    """Lazy loading for any model: send `tools()` with each request, and pass each tool call to `call`.

    Calls are made as by `session.call`, unless `run` is given to make them. The model gets at most `result_tokens` of
    a result at a time: by default the route's, or else 25,000.

    In the style "fixed" the list never changes, so prompt caches survive: found tools are called through call_tool.
    In the style "plain" they are added to the end of the list. "eager" lists every tool, for comparing. The other two
    are for the adapters.
    """

    def __init__(
        self,
        session: Session,
        run: Run | None = None,
        approve: Approve | None = None,
        *,
        style: Style = "fixed",
        provider: str = "",
        result_tokens: int | None = None,
    ) -> None:
        self.session = session
        self._run = run
        self._approve = approve
        self._options = {"style": style, "provider": provider, "resultTokens": result_tokens}
        self._listed: tuple[str, list[Tool]] = ("", [])

    def tools(self) -> list[Tool]:
        return self._tools().wait()

    async def atools(self) -> list[Tool]:
        return await self._tools()

    def _tools(self) -> Pending[list[Tool]]:
        tag, known = self._listed

        def read(listed: Mapping[str, Any]) -> list[Tool]:
            tools = known if listed["tag"] == tag else [read_tool(tool) for tool in listed["tools"]]
            self._listed = (listed["tag"], tools)
            return list(tools)

        return self.session._ask("tools", read, known=tag, toolbox=self._options)

    def call(self, name: str, arguments: Arguments, approve: Approve | None = None) -> Reply:
        """Answers a search or a load. Any other call is checked, and made if it is allowed."""
        return read_reply(self._call(approve).make(name, arguments))

    async def acall(self, name: str, arguments: Arguments, approve: Approve | None = None) -> Reply:
        return read_reply(await self._call(approve).amake(name, arguments))

    def _call(self, approve: Approve | None) -> Call:
        return Call(self.session, self._run, approve or self._approve, self._options)

    async def would_ask(self, name: str, arguments: Arguments) -> bool:
        """Says whether a call needs a person, for a framework that must know before it runs the tool."""
        return await self.session._ask("wouldAsk", bool, tool=name, arguments=as_text(arguments))
