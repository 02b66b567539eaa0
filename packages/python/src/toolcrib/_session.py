"""One caller's conversation."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypedDict

from ._call import Approve, Call, trace_context
from ._child import Pending, Remote, nothing
from ._result import Result, read_result
from ._values import Arguments, Effect, Found, Tool, as_text, read_found, read_tool
from ._verdict import Verdict

if TYPE_CHECKING:
    from ._functions import Function


class State(TypedDict, total=False):
    """What a session has loaded, as plain JSON. It names no caller and grants nothing."""

    version: int
    loaded: list[str]
    first: int
    recent: list[str]
    suggested: list[str]
    conversation: str


class Status(NamedTuple):
    #: The IDs of the active tools.
    active: list[str]
    #: Their cost, which is never more than the budget.
    tokens: int
    budget: int
    state: State


class Session(Remote):
    """One caller's surface and active tools. Each method has an async twin whose name starts with "a"."""

    def __init__(self, crib: Remote, handle: int, functions: Mapping[str, Mapping[str, Function]]) -> None:
        super().__init__(crib._child, handle, crib)
        self._functions = functions

    def search(
        self, query: str | Sequence[str], *, limit: int = 0, domain: str = "", effect: Effect | None = None
    ) -> Found:
        """Finds tools for a need or for each of several, five unless it takes more, and loads the reads among them."""
        return self._search(query, limit, domain, effect).wait()

    async def asearch(
        self, query: str | Sequence[str], *, limit: int = 0, domain: str = "", effect: Effect | None = None
    ) -> Found:
        return await self._search(query, limit, domain, effect)

    def _search(self, query: str | Sequence[str], limit: int, domain: str, effect: Effect | None) -> Pending[Found]:
        if isinstance(query, str) and not (limit or domain or effect):
            return self._ask("search", read_found, query=query)
        first, *also = [query] if isinstance(query, str) else query or [""]
        return self._ask("search", read_found, query=first, also=also, limit=limit, domain=domain, effect=effect)

    def load(self, tool: str) -> Tool:
        """Makes a tool active, by its ID or name. That does not allow any call of it."""
        return self._ask("load", read_tool, tool=tool).wait()

    async def aload(self, tool: str) -> Tool:
        return await self._ask("load", read_tool, tool=tool)

    def call(self, tool: str, arguments: Arguments = None, *, approve: Approve | None = None) -> Result:
        """Checks a call and makes it, on one of the config's servers or with one of the program's functions.

        A refusal is a result with is_error. So is a call that needs a person, unless approve is there to ask one.
        """
        return read_result(Call(self, None, approve).make(tool, arguments)["result"])

    async def acall(self, tool: str, arguments: Arguments = None, *, approve: Approve | None = None) -> Result:
        return read_result((await Call(self, None, approve).amake(tool, arguments))["result"])

    def check(self, tool: str, arguments: Arguments = None) -> Verdict:
        """Decides a call that the program makes itself, by the tool's ID or name. If that cannot be done, it raises."""
        return self._check(tool, arguments).wait()

    async def acheck(self, tool: str, arguments: Arguments = None) -> Verdict:
        return await self._check(tool, arguments)

    def _check(self, tool: str, arguments: Arguments) -> Pending[Verdict]:
        text, trace = as_text(arguments), trace_context()
        return self._ask("check", lambda verdict: Verdict(self, verdict), tool=tool, arguments=text, trace=trace)

    def prompt(self) -> str:
        """Lists the caller's tools for a first prompt: an ID and one line for each."""
        return self._ask("prompt", str).wait()

    async def aprompt(self) -> str:
        return await self._ask("prompt", str)

    def status(self) -> Status:
        return self._ask("status", lambda status: Status(**status)).wait()

    async def astatus(self) -> Status:
        return await self._ask("status", lambda status: Status(**status))

    def save(self) -> State:
        """Returns what `Crib.session(state=...)` needs to go on with the conversation, in any process."""
        return self.status().state

    async def asave(self) -> State:
        return (await self.astatus()).state

    def report(self, succeeded: bool, *, tokens: int = 0) -> None:
        """Logs whether the task succeeded, and the tokens that the provider counted, for `toolcrib stats`."""
        self._ask("report", nothing, succeeded=succeeded, tokens=tokens).wait()

    async def areport(self, succeeded: bool, *, tokens: int = 0) -> None:
        await self._ask("report", nothing, succeeded=succeeded, tokens=tokens)

    def close(self) -> None:
        """Ends the session now. Otherwise it ends when it is collected."""
        if closing := self._close():
            closing.wait()

    def __enter__(self) -> Session:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
