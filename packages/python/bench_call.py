"""Times a call through session.call beside one through FastMCP's proxy, to the same stdio server: python bench_call.py

It needs fastmcp installed. Each is set against the official client's own call of that server, and they take turns.
"""

import asyncio
import importlib
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable
from pathlib import Path

from mcp import Client, StdioServerParameters

import toolcrib

CALLS = 200
ARGUMENTS = {"order_id": "17"}

SERVER = """
import sys
from mcp.server.mcpserver import MCPServer
from mcp.types import ToolAnnotations

def order(order_id: str) -> str:
    "Works on one order."
    return "done"

server = MCPServer("shop", log_level="ERROR")
server.tool("note", annotations=ToolAnnotations(destructive_hint=False))(order)
for number in range(29):
    server.tool(f"get{number}", annotations=ToolAnnotations(read_only_hint=True))(order)
server.run()
"""

Call = Callable[[str], Awaitable[object]]


async def compare(calls: dict[str, Call]) -> None:
    for kind, tool in {"read": "get0", "write": "note"}.items():
        seconds: dict[str, list[float]] = {name: [] for name in calls}
        for _ in range(CALLS):
            for name, call in calls.items():
                started = time.perf_counter()
                result = await call(tool)
                seconds[name].append(time.perf_counter() - started)
                assert "done" in str(result), result
        direct = statistics.median(seconds["direct"])
        for name, taken in seconds.items():
            median = statistics.median(taken)
            print(f"{kind:6} {name:14} {median * 1000:5.2f} ms, adding {(median - direct) * 1000:5.2f}")


async def main() -> None:
    fastmcp = importlib.import_module("fastmcp")
    create_proxy = importlib.import_module("fastmcp.server").create_proxy
    Path("server.py").write_text(SERVER, encoding="utf-8")
    config = {"servers": {"shop": {"command": [sys.executable, "server.py"]}}}
    Path("toolcrib.yaml").write_text(json.dumps(config), encoding="utf-8")
    subprocess.run([sys.executable, "-m", "toolcrib", "pull"], check=True, capture_output=True)
    toolcrib.build("catalog")
    async with (
        Client(StdioServerParameters(command=sys.executable, args=["server.py"])) as direct,
        fastmcp.Client(create_proxy(Path("server.py"))) as through_proxy,
        await toolcrib.aopen("tools.crib", config="toolcrib.yaml") as crib,
    ):
        proxy, session = create_proxy(Path("server.py")), await crib.asession()
        await compare(
            {
                "direct": lambda tool: direct.call_tool(tool, ARGUMENTS),
                "session.call": lambda tool: session.acall(f"shop/{tool}", ARGUMENTS),
                # An agent reaches a proxy with a client, here one in the same process. The last row skips that.
                "FastMCP proxy": lambda tool: through_proxy.call_tool(tool, ARGUMENTS),
                "with no client": lambda tool: proxy.call_tool(tool, ARGUMENTS),
            }
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        asyncio.run(main())
