"""Hands each tool to the clients for Python. Usage: python ask.py SERVER.mjs TOOLS.jsonl

It prints a line of JSON for each refusal.
"""

import asyncio
import copy
import json
import sys
from pathlib import Path
from types import SimpleNamespace

from agents.strict_schema import ensure_strict_json_schema
from google.genai._mcp_utils import mcp_to_gemini_tool
from mcp import ClientSession, StdioServerParameters, stdio_client, types
from openai.lib._pydantic import _ensure_strict_json_schema


def report(client: str, index: int, error: Exception) -> None:
    print(json.dumps({"client": client, "index": index, "reason": str(error)}))


async def list_and_call(session: ClientSession, index: int) -> None:
    listed = (await session.list_tools(params=types.PaginatedRequestParams(cursor=str(index)))).tools
    if not listed:
        raise ValueError("the tool was dropped")
    try:
        await session.call_tool(listed[0].name, {})
    except RuntimeError as error:
        schema_compiled = "Invalid structured content" in str(error)
        if not schema_compiled:
            raise


async def ask_mcp(server: str, file: str, count: int) -> None:
    async with stdio_client(StdioServerParameters(command="node", args=[server, file])) as streams, ClientSession(*streams) as session:
        await session.initialize()
        for index in range(count):
            try:
                await list_and_call(session, index)
            except Exception as error:  # noqa: BLE001 - any failure is a refusal
                report("python", index, error)


CONVERTERS = {
    "google-genai": lambda schema: mcp_to_gemini_tool(SimpleNamespace(name="get_order", description="", input_schema=schema)),
    "openai-python": lambda schema: _ensure_strict_json_schema(schema, path=(), root=schema),
    "openai-agents": ensure_strict_json_schema,
}


def main(server: str, file: str) -> None:
    tools = [json.loads(line) for line in Path(file).read_text(encoding="utf-8").splitlines()]
    asyncio.run(ask_mcp(server, file, len(tools)))
    for client, convert in CONVERTERS.items():
        for index, tool in enumerate(tools):
            try:
                convert(copy.deepcopy(tool.get("inputSchema")))
            except Exception as error:  # noqa: BLE001 - any failure is a refusal
                report(client, index, error)


main(*sys.argv[1:])
