"""For the OpenAI SDK's Responses API: a client-executed tool search, whose output carries the definitions."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

from .._call import Approve, Run
from .._result import Reply
from .._session import Session
from .._toolbox import SEARCH, Toolbox
from .._values import Tool

if TYPE_CHECKING:
    from openai.types.responses import (
        FunctionToolParam,
        Response,
        ResponseFunctionCallOutputItemListParam,
        ResponseFunctionToolCall,
        ResponseInputItemParam,
        ResponseToolSearchCall,
        ToolParam,
    )

    Call = ResponseFunctionToolCall | ResponseToolSearchCall


class OpenAITools:
    def __init__(
        self,
        session: Session,
        run: Run | None = None,
        approve: Approve | None = None,
        *,
        result_tokens: int | None = None,
    ) -> None:
        self._toolbox = Toolbox(session, run, approve, style="appended", provider="openai", result_tokens=result_tokens)

    def tools(self) -> list[ToolParam]:
        """The `tools` of each request. They stay the same for the whole conversation."""
        return [_param(tool) for tool in self._toolbox.tools()]

    async def atools(self) -> list[ToolParam]:
        return [_param(tool) for tool in await self._toolbox.atools()]

    def answer(self, response: Response) -> list[ResponseInputItemParam]:
        """Makes the calls in a response, in order, and returns the items to add after its output.

        With none, the model is done.
        """
        return [self.result(call) for call in _calls(response)]

    async def aanswer(self, response: Response) -> list[ResponseInputItemParam]:
        return [await self.aresult(call) for call in _calls(response)]

    def result(self, call: Call) -> ResponseInputItemParam:
        """Makes one call, for a program that also has tools of its own."""
        return _output(call, self._toolbox.call(*_request(call)))

    async def aresult(self, call: Call) -> ResponseInputItemParam:
        return _output(call, await self._toolbox.acall(*_request(call)))


def _calls(response: Response) -> list[Call]:
    return [
        item
        for item in response.output
        if item.type == "function_call" or (item.type == "tool_search_call" and item.execution == "client")
    ]


def _request(call: Call) -> tuple[str, str]:
    return (call.name, call.arguments) if call.type == "function_call" else (SEARCH, json.dumps(call.arguments))


def _output(call: Call, reply: Reply) -> ResponseInputItemParam:
    if call.type == "function_call":
        return {"type": "function_call_output", "call_id": call.call_id, "output": _content(reply)}
    # A tool that is not deferred is in the request's own list already.
    found: list[FunctionToolParam] = [
        {**_function(tool), "defer_loading": True} for tool in reply.tools if tool.deferred
    ]
    return {"type": "tool_search_output", "call_id": call.call_id, "execution": "client", "tools": found}


def _content(reply: Reply) -> str | ResponseFunctionCallOutputItemListParam:
    if not reply.images:
        return reply.text
    parts: ResponseFunctionCallOutputItemListParam = [{"type": "input_text", "text": reply.text}] if reply.text else []
    for image in reply.images:
        parts.append({"type": "input_image", "image_url": image.url})
    return parts


def _param(tool: Tool) -> ToolParam:
    if tool.name == SEARCH:
        return {
            "type": "tool_search",
            "execution": "client",
            "description": tool.description,
            "parameters": tool.input_schema,
        }
    return _function(tool)


def _function(tool: Tool) -> FunctionToolParam:
    # Left to itself the API tries strict mode, which has no optional parameters.
    return {
        "type": "function",
        "name": tool.name,
        "description": tool.description,
        "parameters": tool.input_schema,
        "strict": False,
    }
