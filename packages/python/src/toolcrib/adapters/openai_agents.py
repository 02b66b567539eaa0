"""For the OpenAI Agents SDK, whose runner takes no search from outside: found tools are called through call_tool."""

from __future__ import annotations

from typing import Any

from agents import FunctionTool, RunContextWrapper, ToolOutputImage, ToolOutputText
from agents import Tool as AgentTool
from agents.tool_context import ToolContext

from .._call import Approve, Run
from .._session import Session
from .._toolbox import Toolbox
from .._values import Tool


def tools(
    session: Session, run: Run | None = None, approve: Approve | None = None, *, result_tokens: int | None = None
) -> list[AgentTool]:
    """Returns an agent's `tools`.

    Without approve, a call that needs a person interrupts the run, as the SDK's own tools do.
    """
    toolbox = Toolbox(session, run, provider="openai", result_tokens=result_tokens)
    return [_function_tool(toolbox, tool, approve) for tool in toolbox.tools()]


def _function_tool(toolbox: Toolbox, tool: Tool, approve: Approve | None) -> FunctionTool:
    async def needs_approval(_: RunContextWrapper[Any], arguments: dict[str, Any], __: str) -> bool:
        return approve is None and await toolbox.would_ask(tool.name, arguments)

    async def invoke(context: ToolContext[Any], arguments: str) -> object:
        approved = context.is_tool_approved(tool.name, context.tool_call_id) is True
        reply = await toolbox.acall(tool.name, arguments, approve or (lambda _: approved))
        if not reply.images:
            return reply.text
        images = [ToolOutputImage(image_url=image.url) for image in reply.images]
        return [ToolOutputText(text=reply.text), *images] if reply.text else images

    return FunctionTool(
        tool.name, tool.description, tool.input_schema, invoke, strict_json_schema=False, needs_approval=needs_approval
    )
