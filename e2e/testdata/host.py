"""A host on the official Python client. Usage: python host.py REVISION PROGRAM ARG...

It reads a call a line, and writes what came back and what the user was asked.
"""

import asyncio
import json
import sys

from mcp import Client, StdioServerParameters, types


async def main(revision: str, command: str, args: list[str]) -> None:
    approve, asked = False, ""

    async def ask(_context: object, params: types.ElicitRequestParams) -> types.ElicitResult:
        nonlocal asked
        asked += params.message
        return types.ElicitResult(action="accept", content={"approve": True}) if approve else types.ElicitResult(action="decline")

    server = StdioServerParameters(command=command, args=args)
    async with Client(server, mode="auto" if revision >= "2026-07-28" else "legacy", elicitation_callback=ask) as client:
        tools = (await client.list_tools()).tools
        print(json.dumps({"text": " ".join([client.protocol_version, *(tool.name for tool in tools)])}), flush=True)
        while line := await asyncio.to_thread(sys.stdin.readline):
            call = json.loads(line)
            approve, asked = call["approve"], ""
            result = await client.call_tool(call["tool"], call["arguments"])
            reply = {"text": result.content[0].text, "failed": result.is_error, "structured": result.structured_content, "asked": asked}
            print(json.dumps(reply), flush=True)


asyncio.run(main(sys.argv[1], sys.argv[2], sys.argv[3:]))
