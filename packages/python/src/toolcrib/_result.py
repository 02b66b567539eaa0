"""What a call gives, and how the value of a program's function becomes that."""

from __future__ import annotations

import base64
import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from ._values import Tool, read_tool

_RESULT_KEYS = {"content", "structuredContent", "isError", "_meta", "resultType"}
#: The member that shows a mapping to be each of MCP's kinds of content.
_BLOCK_MEMBERS = {"text": "text", "image": "data", "audio": "data", "resource": "resource", "resource_link": "uri"}


class ToolError(Exception):
    """Raise it in a function to tell the model that the tool failed.

    Any other exception is logged as an unknown outcome, and goes on up.
    """


class Result(NamedTuple):
    """All that a call gave."""

    #: The blocks of text, a line apart, or else the structured content as JSON.
    text: str
    #: MCP's content blocks.
    content: list[dict[str, Any]]
    #: The structured content, or the value of a function that returned no text. It is None if there is none.
    structured: Any
    #: Whether the call was refused or failed, or the tool reported an error.
    is_error: bool
    #: How the call ended, as the audit log has it, such as "ok", "drift" or "timed_out".
    outcome: str
    #: The tool's ID, or "" if the caller has no such tool.
    id: str


class Image(NamedTuple):
    """An image for a model. A function may return one, or a list of images and text."""

    #: The image in base64.
    data: str
    mime_type: str

    @property
    def url(self) -> str:
        return f"data:{self.mime_type};base64,{self.data}"


class Reply(NamedTuple):
    """A tool's result, for the model."""

    text: str
    is_error: bool = False
    #: What a search found, in the styles in which the provider loads it.
    tools: tuple[Tool, ...] = ()
    images: tuple[Image, ...] = ()
    #: All of the result, however much of it the model gets. It is None for toolcrib's own tools.
    result: Result | None = None

    @property
    def content(self) -> list[dict[str, Any]]:
        """The text and the images as MCP's content blocks."""
        parts = [self.text, *self.images] if self.text or not self.images else self.images
        return [_block(part) or _text_block(part) for part in parts]


def read_result(result: Mapping[str, Any]) -> Result:
    structured = json.loads(result["structured"]) if result["structured"] else None
    return Result(result["text"], result["content"], structured, result["isError"], result["outcome"], result["id"])


def read_reply(step: Mapping[str, Any]) -> Reply:
    reply = step["reply"]
    tools = tuple(read_tool(tool) for tool in reply["tools"])
    images = tuple(Image(image["data"], image["mimeType"]) for image in reply["images"])
    result = read_result(step["result"]) if "result" in step else None
    return Reply(reply["text"], reply["isError"], tools, images, result)


def encode_value(value: object) -> tuple[str, bool]:
    """Returns a function's value as JSON, and whether that is in the form of MCP's result."""
    result = _as_result(value)
    chosen = value if result is None else result
    try:
        return json.dumps(chosen, ensure_ascii=False, allow_nan=False, default=_plain), result is not None
    except ValueError:
        # JSON has no NaN, which a model can read all the same.
        return json.dumps(json.dumps(chosen, ensure_ascii=False, default=_plain)), False


def _plain(value: Any) -> object:
    if hasattr(value, "model_dump"):
        return value.model_dump(mode="json", by_alias=True, exclude_none=True)
    if hasattr(value, "__dataclass_fields__"):
        return {name: getattr(value, name) for name in value.__dataclass_fields__}
    if isinstance(value, Mapping):
        return dict(value)
    return list(value) if isinstance(value, set | frozenset) else str(value)


def _as_result(value: Any) -> Mapping[str, Any] | None:
    """Returns None for a value that is only data."""
    if isinstance(value, ToolError):
        return {"content": [_text_block(str(value))], "isError": True}
    if isinstance(value, Reply):
        return {"content": value.content, "isError": value.is_error}
    if isinstance(value, Result):
        return {"content": value.content, "structuredContent": value.structured, "isError": value.is_error}
    if hasattr(value, "content") and hasattr(value, "structured_content"):  # The MCP SDK and FastMCP
        is_error = getattr(value, "is_error", False)
        return {"content": value.content, "structuredContent": value.structured_content, "isError": is_error}
    if hasattr(value, "return_value") and hasattr(value, "metadata"):  # pydantic-ai's ToolReturn
        extra = [value.content] if isinstance(value.content, str) else value.content or []
        return {"content": [_block(part) or _text_block(part) for part in [value.return_value, *extra]]}
    if hasattr(value, "model_dump"):
        value = _plain(value)
    if isinstance(value, Mapping) and _is_mcp_result(value):
        return value
    if isinstance(value, Mapping) and value.get("isError") is True:
        return {"content": [], "structuredContent": value, "isError": True}
    parts = value if isinstance(value, list) else [value]
    if any(_block(part) for part in parts):
        return {"content": [_block(part) or _text_block(part) for part in parts]}
    return None


def _is_mcp_result(value: Mapping[str, Any]) -> bool:
    content = value.get("content")
    return value.keys() <= _RESULT_KEYS and isinstance(content, list) and all(_block(part) for part in content)


def _text_block(value: object) -> dict[str, Any]:
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=_plain)
    return {"type": "text", "text": text}


def _block(part: Any) -> dict[str, Any] | None:
    """Returns a part of a value as one of MCP's content blocks, or None if it is only data."""
    if isinstance(part, Image):
        return {"type": "image", "data": part.data, "mimeType": part.mime_type}
    if isinstance(part, bytes):
        return _binary_block(part, "application/octet-stream")
    if hasattr(part, "media_type") and isinstance(getattr(part, "data", None), bytes):  # pydantic-ai
        return _binary_block(part.data, part.media_type)
    if hasattr(part, "to_image_content"):  # The MCP SDK and FastMCP
        part = part.to_image_content()
    if hasattr(part, "model_dump") and hasattr(part, "type"):
        part = _plain(part)
    if not isinstance(part, Mapping) or not isinstance(part.get("type"), str):
        return None
    if part["type"] == "image" and "base64" in part:  # LangChain
        return {"type": "image", "data": part["base64"], "mimeType": part.get("mime_type", "")}
    # A row of data may well have a type and a text, but then it has other members too.
    is_row = part["type"] == "text" and not part.keys() <= {"type", "text", "annotations", "_meta"}
    return dict(part) if _BLOCK_MEMBERS.get(part["type"]) in part and not is_row else None


def _binary_block(data: bytes, mime_type: str) -> dict[str, Any]:
    encoded = base64.b64encode(data).decode()
    if mime_type.startswith("image/"):
        return {"type": "image", "data": encoded, "mimeType": mime_type}
    return {"type": "resource", "resource": {"uri": "about:blank", "mimeType": mime_type, "blob": encoded}}
