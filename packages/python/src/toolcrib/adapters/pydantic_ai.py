"""For pydantic-ai: a capability that brings a session's tools, and makes toolcrib's search the agent's tool search."""

from __future__ import annotations

import base64
from collections.abc import Sequence
from typing import Any

from pydantic_ai import ApprovalRequired, BinaryContent, RunContext, ToolDefinition
from pydantic_ai.capabilities import AbstractCapability, CombinedCapability, ToolSearch, Toolset
from pydantic_ai.exceptions import ToolFailed
from pydantic_ai.toolsets import AbstractToolset, ToolsetTool
from pydantic_core import SchemaValidator, core_schema

from .._call import Approve, Run
from .._session import Session
from .._toolbox import SEARCH, Toolbox
from .._values import Tool
from .._verdict import Verdict

# The check validates the arguments.
_ANY_OBJECT = SchemaValidator(core_schema.dict_schema())


def capability(
    session: Session,
    run: Run | None = None,
    approve: Approve | None = None,
    *,
    provider: str = "",
    result_tokens: int | None = None,
) -> AbstractCapability[Any]:
    """Returns what to put in an agent's `capabilities`.

    Without approve, a call that needs a person ends the run with DeferredToolRequests, as pydantic-ai's own tools do.
    With provider, "anthropic" or "openai", the tools that only the other would refuse are offered too.
    """
    native = Toolbox(session, run, style="deferred", provider=provider, result_tokens=result_tokens)
    fixed = Toolbox(session, run, provider=provider, result_tokens=result_tokens)

    async def search(_: RunContext[Any], queries: Sequence[str], __: Sequence[ToolDefinition]) -> list[str]:
        replies = [await native.acall(SEARCH, {"query": query}) for query in queries]
        return list(dict.fromkeys(tool.name for reply in replies for tool in reply.tools))

    # This says what there is to find.
    about_queries = native.tools()[0].input_schema["properties"]["query"]["description"]
    searching = ToolSearch(strategy=search, max_results=100, parameter_description=about_queries)
    return CombinedCapability([searching, Toolset(_Toolset(native, fixed, approve))])


class _Toolset(AbstractToolset[Any]):
    def __init__(self, native: Toolbox, fixed: Toolbox, approve: Approve | None) -> None:
        self._native = native
        self._fixed = fixed
        self._approve = approve

    @property
    def id(self) -> str:
        return "toolcrib"

    def _toolbox(self, ctx: RunContext[Any]) -> Toolbox:
        """Where a provider cannot hold tools back, pydantic-ai would change the list at each search."""
        try:
            supported = getattr(ctx.model, "profile", {}).get("supported_native_tools", ())
        except NotImplementedError:  # A model that falls back on others has no one profile.
            return self._fixed
        return self._native if any(tool.kind == "tool_search" for tool in supported) else self._fixed

    async def get_tools(self, ctx: RunContext[Any]) -> dict[str, ToolsetTool[Any]]:
        toolbox = self._toolbox(ctx)
        # With deferred tools, the framework adds the search itself.
        offered = [tool for tool in await toolbox.atools() if toolbox is self._fixed or tool.name != SEARCH]
        return {tool.name: self._toolset_tool(tool, ctx) for tool in offered}

    def _toolset_tool(self, tool: Tool, ctx: RunContext[Any]) -> ToolsetTool[Any]:
        definition = ToolDefinition(
            name=tool.name,
            description=tool.description,
            parameters_json_schema=tool.input_schema,
            defer_loading=tool.deferred,
            strict=False,
            sequential=not tool.parallel,
        )
        return ToolsetTool(toolset=self, tool_def=definition, max_retries=ctx.max_retries, args_validator=_ANY_OBJECT)

    async def call_tool(
        self, name: str, tool_args: dict[str, Any], ctx: RunContext[Any], tool: ToolsetTool[Any]
    ) -> Any:
        async def ask_the_framework(verdict: Verdict) -> bool:
            if not ctx.tool_call_approved:
                raise ApprovalRequired(metadata={"reason": verdict.reason})
            return True

        reply = await self._toolbox(ctx).acall(name, tool_args, self._approve or ask_the_framework)
        if reply.is_error:
            raise ToolFailed(reply.text)
        if not reply.images:
            return reply.text
        images = [BinaryContent(base64.b64decode(image.data), media_type=image.mime_type) for image in reply.images]
        return [reply.text, *images] if reply.text else images
