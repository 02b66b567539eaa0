"""Makes a call. The child checks it and calls the servers; asking a person and running a function happen here."""

from __future__ import annotations

import sys
from collections.abc import Awaitable, Callable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from ._child import Pending, ToolcribError
from ._result import ToolError, encode_value
from ._values import Arguments, as_text
from ._verdict import Verdict, checked_answer

if TYPE_CHECKING:
    from ._functions import Function
    from ._session import Session

#: Makes an allowed call, given the tool's ID and the arguments to send. It may be async where the caller is.
Run = Callable[[str, dict[str, Any]], object]
#: Shows a person the verdict's reason, and says whether they agree.
Approve = Callable[[Verdict], bool | Awaitable[bool]]


class _Step(NamedTuple):
    #: A question to ask or a call to make, or None once the call is over.
    verdict: Verdict | None
    data: Mapping[str, Any]


def trace_context() -> dict[str, str]:
    """Returns the current W3C trace context, if the program uses OpenTelemetry."""
    if "opentelemetry.trace" not in sys.modules:
        return {}
    from opentelemetry import propagate

    carrier: dict[str, str] = {}
    propagate.inject(carrier)
    return {key: carrier[key] for key in ("traceparent", "tracestate", "baggage") if key in carrier}


class Call:
    """One call. make and amake return the child's last step, which has the result."""

    def __init__(self, session: Session, run: Run | None, approve: Approve | None, toolbox: object = None) -> None:
        self._session = session
        self._run = run
        self._approve = approve
        self._toolbox = toolbox

    def make(self, tool: str, arguments: Arguments) -> Mapping[str, Any]:
        verdict, data = self._start(tool, arguments).wait()
        while verdict is not None and verdict.decision == "ask":
            assert self._approve
            verdict, data = self._resume(verdict, _not_awaitable(self._approve(verdict))).wait()
        if verdict is None:
            return data
        try:
            if self._run:
                value = _not_awaitable(self._run(verdict.id, verdict.arguments))
            else:
                value = self._function(verdict, data).call(verdict.arguments)
            completing = self._complete(verdict, value)
        except ToolError as error:
            completing = self._complete(verdict, error)
        except BaseException:
            verdict.finish("upstream_error")
            raise
        return completing.wait().data

    async def amake(self, tool: str, arguments: Arguments) -> Mapping[str, Any]:
        verdict, data = await self._start(tool, arguments)
        while verdict is not None and verdict.decision == "ask":
            assert self._approve
            verdict, data = await self._resume(verdict, await without_blocking(self._approve, verdict))
        if verdict is None:
            return data
        try:
            if self._run:
                value = await without_blocking(self._run, verdict.id, verdict.arguments)
            else:
                value = await self._function(verdict, data).acall(verdict.arguments)
            completing = self._complete(verdict, value)
        except ToolError as error:
            completing = self._complete(verdict, error)
        except BaseException as error:
            await verdict.afinish("upstream_error" if isinstance(error, Exception) else "cancelled")
            raise
        return (await completing).data

    def _read_step(self, step: Mapping[str, Any]) -> _Step:
        return _Step(Verdict(self._session, step["verdict"]) if "verdict" in step else None, step)

    def _start(self, tool: str, arguments: Arguments) -> Pending[_Step]:
        return self._session._ask(
            "call",
            self._read_step,
            tool=tool,
            arguments=as_text(arguments),
            trace=trace_context(),
            canAsk=self._approve is not None,
            hasRun=self._run is not None,
            toolbox=self._toolbox,
        )

    def _resume(self, asking: Verdict, approved: bool) -> Pending[_Step]:
        return asking._ask("resume", self._read_step, approved=checked_answer(approved))

    def _function(self, allowed: Verdict, step: Mapping[str, Any]) -> Function:
        return self._session._functions[step["server"]][allowed.id.partition("/")[2]]

    def _complete(self, allowed: Verdict, value: object) -> Pending[_Step]:
        text, is_result = encode_value(value)
        return allowed._ask("complete", self._read_step, value=text, isResult=is_result)


def _not_awaitable(result: Any) -> Any:
    if isinstance(result, Awaitable):
        getattr(result, "close", lambda: None)()
        raise ToolcribError("an async function needs the async twin of this method, such as acall")
    return result


async def without_blocking(function: Callable[..., Any], *arguments: object) -> Any:
    import asyncio
    import inspect

    if inspect.iscoroutinefunction(function):
        return await function(*arguments)
    result = await asyncio.to_thread(function, *arguments)
    return await result if isinstance(result, Awaitable) else result
