"""For LangChain and LangGraph, with any model: found tools are called through call_tool."""

from __future__ import annotations

from typing import Any

from langchain_core.tools import BaseTool, ToolException
from langgraph.types import interrupt

from .._call import Approve, Run
from .._result import Reply
from .._session import Session
from .._toolbox import Toolbox
from .._verdict import Verdict


def tools(
    session: Session, run: Run | None = None, approve: Approve | None = None, *, result_tokens: int | None = None
) -> list[BaseTool]:
    """Returns an agent's `tools`.

    Without approve, a call that needs a person interrupts the graph: resume it with True or False.
    """
    toolbox = Toolbox(session, run, approve or _interrupt, result_tokens=result_tokens)
    return [
        _CheckedTool(
            name=tool.name,
            description=tool.description,
            args_schema=tool.input_schema,
            handle_tool_error=True,
            toolbox=toolbox,
        )
        for tool in toolbox.tools()
    ]


def _interrupt(verdict: Verdict) -> bool:
    return interrupt({"tool": verdict.id, "reason": verdict.reason}) is True


class _CheckedTool(BaseTool):
    toolbox: Toolbox

    def _run(self, /, **arguments: Any) -> str | list[dict[str, str]]:
        return _content(self.toolbox.call(self.name, arguments))

    async def _arun(self, /, **arguments: Any) -> str | list[dict[str, str]]:
        return _content(await self.toolbox.acall(self.name, arguments))


def _content(reply: Reply) -> str | list[dict[str, str]]:
    if reply.is_error:
        raise ToolException(reply.text)
    if not reply.images:
        return reply.text
    images = [{"type": "image", "base64": image.data, "mime_type": image.mime_type} for image in reply.images]
    return [{"type": "text", "text": reply.text}, *images] if reply.text else images
