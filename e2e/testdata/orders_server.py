"""A stdio MCP server whose tools are defined in its source, for tests that edit that source."""

import json
import sys

TOOLS = [
    {
        "name": "order_get",
        "description": "Get one order by its ID, with its lines and total.",
        "inputSchema": {
            "type": "object",
            "properties": {"order_id": {"type": "string", "description": "The order's ID."}},
            "required": ["order_id"],
        },
        "annotations": {"readOnlyHint": True},
    }
]
RESULTS = {
    "initialize": {
        "protocolVersion": "2025-06-18",
        "capabilities": {"tools": {}},
        "serverInfo": {"name": "orders-server", "version": "1"},
    },
    "tools/list": {"tools": TOOLS},
}

for line in sys.stdin:
    request = json.loads(line)
    if "id" in request:
        result = RESULTS.get(request["method"])
        reply = {"result": result} if result else {"error": {"code": -32601, "message": "no such method"}}
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **reply}), flush=True)
