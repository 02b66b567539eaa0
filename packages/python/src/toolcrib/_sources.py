"""Turns the tools that a program has in memory into manifests. It goes by their shape, and imports no framework."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from typing import Any

from ._child import ToolcribError
from ._functions import Function, PlainFunction, function_of, in_own_loop, is_plain_function

_PROVIDERS_KEYS = ("toolConfig", "functionDeclarations", "function_declarations")
_MANIFEST_KEYS = ("name", "description", "type", "model", "openapi")


def sources_of(tools: object, name: str | None) -> dict[str, object]:
    """Takes a path, an MCP server, a toolset, a list of tools or of paths, a manifest, or those by server."""
    tools = _listed(tools)
    if isinstance(tools, Mapping) and not _is_manifest(tools):
        return {"servers": [_server(server, members) for server, members in tools.items()]}
    given: list[Any] = tools if isinstance(tools, list) else [tools]
    paths = [os.fspath(path) for path in given if _is_path(path)]
    if paths and len(paths) == len(given):
        return {"paths": paths}
    if paths:
        tools = [tool for tool in given if not _is_path(tool)]
    own_name = getattr(tools, "name", "") if _is_mcp_server(tools) else ""
    return {"paths": paths, "servers": [_server(name or own_name or "tools", tools)]}


def functions_of(tools: object) -> tuple[str, dict[str, Function]]:
    """Returns the manifest of one server's tools, just as `build` makes it, and what runs each of them by name."""
    members = list(_members(tools))
    functions = {}
    for tool in members:
        definition = json.loads(_as_json(tool))
        name = definition.get("function", definition).get("name", "") if isinstance(definition, dict) else repr(tool)
        if name in functions:
            raise ToolcribError(f"two functions are called {name}")
        functions[name] = function_of(tool, name, tools)
    return _as_json({"tools": members}), functions


def _listed(tools: object) -> object:
    """Turns a tuple, a set or a generator into a list."""
    is_collection = isinstance(tools, Iterable) and not isinstance(tools, str | Mapping)
    if is_collection and not hasattr(tools, "name") and not hasattr(tools, "tools"):
        return list(tools)  # type: ignore[call-overload]
    return tools


def _is_path(given: object) -> bool:
    return isinstance(given, str | os.PathLike)


def _names_a_file(value: object) -> bool:
    """Tells a server's path from a manifest's own text, such as its name or its model."""
    if not isinstance(value, str) or (any(character.isspace() for character in value) and not os.path.exists(value)):
        return False
    return value.lower().endswith((".json", ".jsonl", ".yaml", ".yml")) or os.path.exists(value)


def _is_manifest(given: Mapping[str, Any]) -> bool:
    """Tells it from a mapping of server names, whose only plain values are paths."""
    plain = {key: value for key, value in given.items() if isinstance(value, str | int | float)}
    has_own_text = any(key in _MANIFEST_KEYS or not _names_a_file(value) for key, value in plain.items())
    return has_own_text or isinstance(given.get("tools"), list) or any(key in given for key in _PROVIDERS_KEYS)


def _is_one_tool(given: Mapping[str, Any]) -> bool:
    return isinstance(given.get("name"), str) or given.get("type") == "function"


def _is_mcp_server(given: object) -> bool:
    return hasattr(given, "list_tools") or hasattr(given, "create_initialization_options")


def _server(name: str, tools: Any) -> dict[str, str]:
    if _is_path(tools):
        return {"name": name, "path": os.fspath(tools)}
    is_whole = isinstance(tools, Mapping) and ("tools" in tools or (_is_manifest(tools) and not _is_one_tool(tools)))
    manifest = tools if is_whole else {"tools": list(_members(tools))}
    return {"name": name, "text": _as_json(manifest)}


def _as_json(tools: object) -> str:
    return json.dumps(tools, indent=2, ensure_ascii=False, default=_definition)


def _members(tools: Any) -> Iterable[object]:
    if _is_mcp_server(tools):
        return list(in_own_loop(lambda: _listed_by(tools)))
    tools = _listed(getattr(tools, "tools", tools))
    if isinstance(tools, Mapping):
        return [tools] if _is_manifest(tools) else tools.values()
    return tools if isinstance(tools, list) else [tools]


async def _listed_by(server: Any) -> list[object]:
    if not hasattr(server, "create_initialization_options"):
        return list(await server.list_tools())
    # A low-level server has only handlers, so it is asked as a host would ask it.
    from mcp import Client

    async with Client(server) as client:
        page = await client.list_tools()
        tools: list[object] = list(page.tools)
        while page.next_cursor is not None:
            page = await client.list_tools(cursor=page.next_cursor)
            tools += page.tools
        return tools


def _definition(tool: Any) -> object:
    """Returns one tool in a shape that toolcrib reads: MCP's, or a model API's."""
    if isinstance(tool, Mapping):
        return dict(tool)
    if is_plain_function(tool):
        return PlainFunction(tool).definition()
    if hasattr(tool, "to_mcp_tool"):  # FastMCP
        return tool.to_mcp_tool()
    if hasattr(tool, "tool_call_schema"):  # LangChain
        from langchain_core.utils.function_calling import convert_to_openai_tool

        return convert_to_openai_tool(tool)
    described = getattr(tool, "tool_def", tool)  # pydantic-ai
    for attribute in ("parameters_json_schema", "params_json_schema"):  # pydantic-ai, and the OpenAI Agents SDK
        if hasattr(described, attribute):
            return {
                "name": described.name,
                "description": described.description,
                "input_schema": getattr(described, attribute),
            }
    if hasattr(tool, "to_dict"):  # the Anthropic SDK
        return tool.to_dict()
    if hasattr(tool, "model_dump"):  # the MCP SDK
        return tool.model_dump(mode="json", by_alias=True, exclude_none=True)
    raise ToolcribError(
        f"{tool!r} is not a tool that toolcrib knows; pass a function, or a dict with a name and an inputSchema"
    )
