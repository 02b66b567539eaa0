"""For the Anthropic SDK: every tool is sent deferred, and a search answers with tool references."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, cast

from .._call import Approve, Run
from .._result import Image, Reply
from .._session import Session
from .._toolbox import Toolbox
from .._values import Tool

if TYPE_CHECKING:
    from anthropic.types import (
        ImageBlockParam,
        Message,
        MessageParam,
        TextBlockParam,
        ToolParam,
        ToolResultBlockParam,
        ToolUseBlock,
    )


class AnthropicTools:
    def __init__(
        self,
        session: Session,
        run: Run | None = None,
        approve: Approve | None = None,
        *,
        result_tokens: int | None = None,
    ) -> None:
        self._toolbox = Toolbox(
            session, run, approve, style="deferred", provider="anthropic", result_tokens=result_tokens
        )

    def tools(self) -> list[ToolParam]:
        """The `tools` of each request. They stay the same for the whole conversation."""
        return [_param(tool) for tool in self._toolbox.tools()]

    async def atools(self) -> list[ToolParam]:
        return [_param(tool) for tool in await self._toolbox.atools()]

    def answer(self, message: Message) -> MessageParam:
        """Makes the calls in the model's message, in order, and returns the message to send next."""
        return {
            "role": "user",
            "content": [self.result(block) for block in message.content if block.type == "tool_use"],
        }

    async def aanswer(self, message: Message) -> MessageParam:
        return {
            "role": "user",
            "content": [await self.aresult(block) for block in message.content if block.type == "tool_use"],
        }

    def result(self, call: ToolUseBlock) -> ToolResultBlockParam:
        """Makes one call, for a program that also has tools of its own."""
        return _result(call, self._toolbox.call(call.name, call.input))

    async def aresult(self, call: ToolUseBlock) -> ToolResultBlockParam:
        return _result(call, await self._toolbox.acall(call.name, call.input))


def _param(tool: Tool) -> ToolParam:
    param: ToolParam = {"name": tool.name, "description": tool.description, "input_schema": tool.input_schema}
    if tool.deferred:
        param["defer_loading"] = True
    return param


def _result(call: ToolUseBlock, reply: Reply) -> ToolResultBlockParam:
    result: ToolResultBlockParam = {
        "type": "tool_result",
        "tool_use_id": call.id,
        "content": reply.text,
        "is_error": reply.is_error,
    }
    if reply.tools:
        result["content"] = [{"type": "tool_reference", "tool_name": tool.name} for tool in reply.tools]
    elif reply.images and not reply.is_error:  # The API takes only text in an error.
        texts: list[TextBlockParam] = [{"type": "text", "text": reply.text}] if reply.text else []
        result["content"] = [*texts, *map(_image, reply.images)]
    return result


def _image(image: Image) -> ImageBlockParam:
    # The child lets through only the types that the API takes.
    return {"type": "image", "source": {"type": "base64", "media_type": cast(Any, image.mime_type), "data": image.data}}
